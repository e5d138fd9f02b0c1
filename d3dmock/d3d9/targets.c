#include "d3d9/targets.h"

#include "d3d9/device_methods.h"
#include "d3d9/resources.h"

void device9_bind_target(struct device9 *device, DWORD index, struct com_object *surface)
{
    com_assign(&device->targets[index], surface);
    if (index > 0)
        return;

    const struct box whole = resource9_box((struct resource9 *)surface);
    device->state.values.viewport = (D3DVIEWPORT9){0, 0, whole.right, whole.bottom, 0, 1};
    device->state.values.scissor = (RECT){0, 0, (LONG)whole.right, (LONG)whole.bottom};
}

static HRESULT target_find(struct device9 *device, IDirect3DSurface9 *pointer, DWORD usage,
                           const char *usage_name, struct com_object **found)
{
    TRY_RESULT(
        device9_find_optional(device, pointer, &IID_IDirect3DSurface9, "the surface", found));

    struct resource9 *surface = (struct resource9 *)*found;
    if (surface && !(surface->recipe.usage & usage))
        return INVALID_CALL("%s was not created with %s", RESOURCE9_TEXT(surface), usage_name);
    return D3D_OK;
}

static HRESULT target_give(struct com_object *target, IDirect3DSurface9 **surface)
{
    TRY_RESULT(GIVE(surface, COM_SHARE(IDirect3DSurface9, target)));
    return target ? D3D_OK : com_fail(D3DERR_NOTFOUND, "no surface is bound there");
}

HRESULT device9_SetRenderTarget(struct com_object *self, DWORD index, IDirect3DSurface9 *pointer)
{
    struct device9 *device = device9_use(self);
    struct com_object *surface;

    TRY_RESULT(result9_in_range(index, RENDER_TARGET_COUNT, "render target"));
    if (index == 0)
        TRY_RESULT(result9_given(pointer, "render target 0"));
    TRY_RESULT(
        target_find(device, pointer, D3DUSAGE_RENDERTARGET, "D3DUSAGE_RENDERTARGET", &surface));
    device9_bind_target(device, index, surface);
    return D3D_OK;
}

HRESULT device9_GetRenderTarget(struct com_object *self, DWORD index, IDirect3DSurface9 **surface)
{
    TRY_RESULT(result9_in_range(index, RENDER_TARGET_COUNT, "render target"));
    return target_give(device9_use(self)->targets[index], surface);
}

HRESULT device9_SetDepthStencilSurface(struct com_object *self, IDirect3DSurface9 *pointer)
{
    struct device9 *device = device9_use(self);
    struct com_object *surface;

    TRY_RESULT(
        target_find(device, pointer, D3DUSAGE_DEPTHSTENCIL, "D3DUSAGE_DEPTHSTENCIL", &surface));
    com_assign(&device->depth, surface);
    return D3D_OK;
}

HRESULT device9_GetDepthStencilSurface(struct com_object *self, IDirect3DSurface9 **surface)
{
    return target_give(device9_use(self)->depth, surface);
}
