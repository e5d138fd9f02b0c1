#include "d3d9/targets.h"

#include "d3d9/changes.h"
#include "d3d9/formats.h"
#include "d3d9/region.h"
#include "d3d9/surface.h"
#include "resource/pixel.h"

/* The arguments of Clear. */
struct clearing {
    DWORD flags;
    D3DCOLOR color;
    float depth;
    uint8_t stencil;
};

static struct box surface_box(const struct com_object *surface)
{
    return box_whole(surface->graphics.resource, surface->graphics.subresource);
}

void device9_bind_target(struct device9 *device, DWORD index, struct com_object *surface)
{
    com_assign(&device->targets[index], surface);
    if (index > 0)
        return;

    const struct box whole = surface_box(surface);
    device->state.values.viewport = (D3DVIEWPORT9){0, 0, whole.right, whole.bottom, 0, 1};
    device->state.values.scissor = (RECT){0, 0, (LONG)whole.right, (LONG)whole.bottom};
}

static HRESULT target_find(struct device9 *device, IDirect3DSurface9 *pointer, DWORD usage,
                           const char *usage_name, struct com_object **found)
{
    REQUIRE(device9_find_optional(device, pointer, &IID_IDirect3DSurface9, "the surface", found));

    struct resource9 *surface = (struct resource9 *)*found;
    if (surface && !(surface->recipe.usage & usage))
        return INVALID_CALL("%s was not created with %s", RESOURCE9_TEXT(surface), usage_name);
    return D3D_OK;
}

static HRESULT target_give(struct com_object *target, IDirect3DSurface9 **surface)
{
    REQUIRE(GIVE(surface, COM_SHARE(IDirect3DSurface9, target)));
    return target ? D3D_OK : com_fail(D3DERR_NOTFOUND, "no surface is bound there");
}

HRESULT device9_SetRenderTarget(struct com_object *self, DWORD index, IDirect3DSurface9 *pointer)
{
    struct device9 *device = device9_use(self);
    struct com_object *surface;

    REQUIRE(result9_in_range(index, RENDER_TARGET_COUNT, "render target"));
    if (index == 0)
        REQUIRE(result9_given(pointer, "render target 0"));
    REQUIRE(target_find(device, pointer, D3DUSAGE_RENDERTARGET, "D3DUSAGE_RENDERTARGET", &surface));
    device9_bind_target(device, index, surface);
    return D3D_OK;
}

HRESULT device9_GetRenderTarget(struct com_object *self, DWORD index, IDirect3DSurface9 **surface)
{
    REQUIRE(result9_in_range(index, RENDER_TARGET_COUNT, "render target"));
    return target_give(device9_use(self)->targets[index], surface);
}

HRESULT device9_SetDepthStencilSurface(struct com_object *self, IDirect3DSurface9 *pointer)
{
    struct device9 *device = device9_use(self);
    struct com_object *surface;

    REQUIRE(target_find(device, pointer, D3DUSAGE_DEPTHSTENCIL, "D3DUSAGE_DEPTHSTENCIL", &surface));
    com_assign(&device->depth, surface);
    return D3D_OK;
}

HRESULT device9_GetDepthStencilSurface(struct com_object *self, IDirect3DSurface9 **surface)
{
    return target_give(device9_use(self)->depth, surface);
}

static enum status color_fill(struct resource9 *surface, const struct box *box, D3DCOLOR color,
                              bool writes_srgb)
{
    const struct subresource_ref ref = resource9_ref(surface);
    const float channels[4] = {(float)(color >> 16 & 0xff) / 255, (float)(color >> 8 & 0xff) / 255,
                               (float)(color & 0xff) / 255, (float)(color >> 24) / 255};
    struct format format = *ref.resource->desc.format;
    uint8_t texel[LARGEST_TEXEL];

    if (writes_srgb && format.type == FORMAT_UNORM && format.channels[0].bits == 8)
        format.type = FORMAT_SRGB;
    texel_from_color(&format, channels, texel);
    TRY(resource_fill(ref, box, texel, NULL, format.block_bytes));
    texture9_note_write(surface, ref.index, box);
    return STATUS_OK;
}

HRESULT device9_ColorFill(struct com_object *self, IDirect3DSurface9 *pointer, const RECT *rect,
                          D3DCOLOR color)
{
    struct resource9 *surface;
    struct box box;

    REQUIRE(surface9_find(device9_use(self), pointer, "the surface", &surface));
    REQUIRE(resource9_check_pool(surface, D3DPOOL_DEFAULT, "the surface"));
    if (!(surface->recipe.usage & D3DUSAGE_RENDERTARGET) && !surface9_is_plain(surface))
        return INVALID_CALL("%s is neither a render target nor a plain surface",
                            RESOURCE9_TEXT(surface));
    if (!format9_is_color(resource9_storage(surface)->desc.format))
        return INVALID_CALL("%s cannot be filled with a colour", RESOURCE9_TEXT(surface));
    REQUIRE(box9_from_rect(resource9_ref(surface), rect, &box));
    return result9_from_status(color_fill(surface, &box, color, false));
}

/* The part of a bound surface that the viewport, the scissor test and `rect` leave. */
static struct box clear_area(const struct device9 *device, const struct com_object *surface,
                             const D3DRECT *rect)
{
    const struct values9 *values = &device->state.values;
    const D3DVIEWPORT9 *view = &values->viewport;
    const RECT *scissor = &values->scissor;
    struct box box = box9_clip(surface_box(surface), view->X, view->Y,
                               (int64_t)view->X + view->Width, (int64_t)view->Y + view->Height);

    if (values->render[D3DRS_SCISSORTESTENABLE])
        box = box9_clip(box, scissor->left, scissor->top, scissor->right, scissor->bottom);
    return rect ? box9_clip(box, rect->x1, rect->y1, rect->x2, rect->y2) : box;
}

static enum status rect_clear(struct device9 *device, const struct clearing *clearing,
                              const D3DRECT *rect)
{
    for (size_t i = 0; i < RENDER_TARGET_COUNT && (clearing->flags & D3DCLEAR_TARGET); i++) {
        if (!device->targets[i])
            continue;

        const struct box box = clear_area(device, device->targets[i], rect);
        if (!box9_is_empty(&box))
            TRY(color_fill((struct resource9 *)device->targets[i], &box, clearing->color,
                           device->state.values.render[D3DRS_SRGBWRITEENABLE]));
    }
    if (!(clearing->flags & (D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL)))
        return STATUS_OK;

    const struct subresource_ref depth = resource9_ref((struct resource9 *)device->depth);
    const struct box box = clear_area(device, device->depth, rect);
    if (box9_is_empty(&box))
        return STATUS_OK;
    return resource_fill_depth(depth, &box, depth.resource->desc.format,
                               clearing->flags & D3DCLEAR_ZBUFFER ? &clearing->depth : NULL,
                               clearing->flags & D3DCLEAR_STENCIL ? &clearing->stencil : NULL);
}

HRESULT device9_Clear(struct com_object *self, DWORD count, const D3DRECT *rects, DWORD flags,
                      D3DCOLOR color, float depth, DWORD stencil)
{
    struct device9 *device = device9_use(self);
    const struct clearing clearing = {flags, color, depth, (uint8_t)stencil};

    if ((flags & (D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL)) && !device->depth)
        return INVALID_CALL("depth or stencil is to be cleared, but no depth buffer is bound");
    if ((flags & D3DCLEAR_STENCIL) &&
        !format9_has_stencil(device->depth->graphics.resource->desc.format))
        return INVALID_CALL("stencil is to be cleared, but %s has none",
                            RESOURCE9_TEXT((struct resource9 *)device->depth));
    if (!rects)
        return result9_from_status(rect_clear(device, &clearing, NULL));
    for (DWORD i = 0; i < count; i++)
        REQUIRE(result9_from_status(rect_clear(device, &clearing, &rects[i])));
    return D3D_OK;
}
