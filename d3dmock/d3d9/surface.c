#include "d3d9/surface.h"

#include "d3d9/device_methods.h"
#include "d3d9/lock.h"

D3DSURFACE_DESC surface9_describe(const struct resource9 *resource, uint32_t index)
{
    const struct recipe9 *recipe = &resource->recipe;
    const struct box whole = box_whole(resource9_storage(resource), index);

    return (D3DSURFACE_DESC){recipe->format,        D3DRTYPE_SURFACE, recipe->usage, recipe->pool,
                             recipe->multisampling, recipe->quality,  whole.right,   whole.bottom};
}

D3DVOLUME_DESC volume9_describe(const struct resource9 *resource, uint32_t index)
{
    const struct recipe9 *recipe = &resource->recipe;
    const struct box whole = box_whole(resource9_storage(resource), index);

    return (D3DVOLUME_DESC){recipe->format, D3DRTYPE_VOLUME, recipe->usage, recipe->pool,
                            whole.right,    whole.bottom,    whole.back};
}

bool surface9_depth_is_lockable(D3DFORMAT format)
{
    return format == D3DFMT_D16_LOCKABLE || format == D3DFMT_D32_LOCKABLE ||
           format == D3DFMT_D32F_LOCKABLE || format == D3DFMT_S8_LOCKABLE;
}

bool surface9_is_plain(const struct resource9 *surface)
{
    return !surface->object.container &&
           !(surface->recipe.usage & (D3DUSAGE_RENDERTARGET | D3DUSAGE_DEPTHSTENCIL));
}

HRESULT surface9_find(struct device9 *device, IDirect3DSurface9 *pointer, const char *role,
                      struct resource9 **surface)
{
    *surface = device9_find_child(device, pointer, &IID_IDirect3DSurface9, role);
    return *surface ? D3D_OK : D3DERR_INVALIDCALL;
}

static HRESULT surface_GetDesc(struct com_object *self, D3DSURFACE_DESC *desc)
{
    return GIVE(desc, surface9_describe((struct resource9 *)self, self->graphics.subresource));
}

static HRESULT volume_GetDesc(struct com_object *self, D3DVOLUME_DESC *desc)
{
    return GIVE(desc, volume9_describe((struct resource9 *)self, self->graphics.subresource));
}

static HRESULT surface_LockRect(struct com_object *self, D3DLOCKED_RECT *locked, const RECT *rect,
                                DWORD flags)
{
    return lock9_rect((struct resource9 *)self, self->graphics.subresource, locked, rect, flags);
}

static HRESULT volume_LockBox(struct com_object *self, D3DLOCKED_BOX *locked, const D3DBOX *box,
                              DWORD flags)
{
    return lock9_box((struct resource9 *)self, self->graphics.subresource, locked, box, flags);
}

static HRESULT subresource_Unlock(struct com_object *self)
{
    return lock9_release((struct resource9 *)self, self->graphics.subresource);
}

static const struct IDirect3DSurface9_methods surface_methods = {
    RESOURCE9_SLOTS,
    .GetContainer = resource9_GetContainer,
    .GetDesc = surface_GetDesc,
    .LockRect = surface_LockRect,
    .UnlockRect = subresource_Unlock,
};

static const struct IDirect3DVolume9_methods volume_methods = {
    COM9_PRIVATE_DATA_SLOTS,
    .GetDevice = child9_GetDevice,
    .GetContainer = resource9_GetContainer,
    .GetDesc = volume_GetDesc,
    .LockBox = volume_LockBox,
    .UnlockBox = subresource_Unlock,
};

COM_CLASS(surface9_class) = {
    .name = "surface",
    .size = sizeof(struct resource9),
    .faces = {COM_FACE(IDirect3DSurface9, &surface_methods)},
    .destroy = resource9_destroy,
};

COM_CLASS(volume9_class) = {
    .name = "volume",
    .size = sizeof(struct resource9),
    .faces = {COM_FACE(IDirect3DVolume9, &volume_methods)},
};

struct recipe9 surface9_recipe(UINT width, UINT height, D3DFORMAT format, DWORD usage,
                               D3DMULTISAMPLE_TYPE multisampling, DWORD quality)
{
    return (struct recipe9){.type = D3DRTYPE_SURFACE,
                            .width = width,
                            .height = height,
                            .depth = 1,
                            .levels = 1,
                            .usage = usage,
                            .format = format,
                            .multisampling = multisampling,
                            .quality = quality};
}

static HRESULT surface_create(struct com_object *device, struct recipe9 *recipe, DWORD ex_usage,
                              HANDLE *shared, IDirect3DSurface9 **surface)
{
    const DWORD allowed = D3DUSAGE_RESTRICTED_CONTENT | D3DUSAGE_RESTRICT_SHARED_RESOURCE |
                          D3DUSAGE_RESTRICT_SHARED_RESOURCE_DRIVER | D3DUSAGE_NONSECURE;
    struct com_object *created;

    if (ex_usage & ~allowed)
        return INVALID_CALL("the usage is %#x, but may only have flags for content protection",
                            ex_usage);
    recipe->usage |= ex_usage;
    TRY_RESULT(GIVE(surface, NULL));
    TRY_RESULT(resource9_create(device9_use(device), &surface9_class, recipe, shared, &created));
    return GIVE(surface, COM_POINTER(IDirect3DSurface9, created));
}

HRESULT device9_CreateRenderTargetEx(struct com_object *self, UINT width, UINT height,
                                     D3DFORMAT format, D3DMULTISAMPLE_TYPE multisampling,
                                     DWORD quality, BOOL is_lockable, IDirect3DSurface9 **surface,
                                     HANDLE *shared, DWORD usage)
{
    struct recipe9 recipe =
        surface9_recipe(width, height, format, D3DUSAGE_RENDERTARGET, multisampling, quality);

    recipe.is_lockable = is_lockable;
    return surface_create(self, &recipe, usage, shared, surface);
}

HRESULT device9_CreateRenderTarget(struct com_object *self, UINT width, UINT height,
                                   D3DFORMAT format, D3DMULTISAMPLE_TYPE multisampling,
                                   DWORD quality, BOOL is_lockable, IDirect3DSurface9 **surface,
                                   HANDLE *shared)
{
    return device9_CreateRenderTargetEx(self, width, height, format, multisampling, quality,
                                        is_lockable, surface, shared, 0);
}

HRESULT device9_CreateDepthStencilSurfaceEx(struct com_object *self, UINT width, UINT height,
                                            D3DFORMAT format, D3DMULTISAMPLE_TYPE multisampling,
                                            DWORD quality, UNUSED BOOL may_discard,
                                            IDirect3DSurface9 **surface, HANDLE *shared,
                                            DWORD usage)
{
    struct recipe9 recipe =
        surface9_recipe(width, height, format, D3DUSAGE_DEPTHSTENCIL, multisampling, quality);

    recipe.is_lockable = surface9_depth_is_lockable(format);
    return surface_create(self, &recipe, usage, shared, surface);
}

HRESULT device9_CreateDepthStencilSurface(struct com_object *self, UINT width, UINT height,
                                          D3DFORMAT format, D3DMULTISAMPLE_TYPE multisampling,
                                          DWORD quality, BOOL may_discard,
                                          IDirect3DSurface9 **surface, HANDLE *shared)
{
    return device9_CreateDepthStencilSurfaceEx(self, width, height, format, multisampling, quality,
                                               may_discard, surface, shared, 0);
}

HRESULT device9_CreateOffscreenPlainSurfaceEx(struct com_object *self, UINT width, UINT height,
                                              D3DFORMAT format, D3DPOOL pool,
                                              IDirect3DSurface9 **surface, HANDLE *shared,
                                              DWORD usage)
{
    struct recipe9 recipe = surface9_recipe(width, height, format, 0, D3DMULTISAMPLE_NONE, 0);

    recipe.pool = pool;
    recipe.is_lockable = true;
    return surface_create(self, &recipe, usage, shared, surface);
}

HRESULT device9_CreateOffscreenPlainSurface(struct com_object *self, UINT width, UINT height,
                                            D3DFORMAT format, D3DPOOL pool,
                                            IDirect3DSurface9 **surface, HANDLE *shared)
{
    return device9_CreateOffscreenPlainSurfaceEx(self, width, height, format, pool, surface, shared,
                                                 0);
}
