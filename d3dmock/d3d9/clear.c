/* Filling surfaces with one value: ColorFill and Clear. */
#include "d3d9/changes.h"
#include "d3d9/device_methods.h"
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

    TRY_RESULT(surface9_find(device9_use(self), pointer, "the surface", &surface));
    TRY_RESULT(resource9_check_pool(surface, D3DPOOL_DEFAULT, "the surface"));
    if (!(surface->recipe.usage & D3DUSAGE_RENDERTARGET) && !surface9_is_plain(surface))
        return INVALID_CALL("%s is neither a render target nor a plain surface",
                            RESOURCE9_TEXT(surface));
    if (!format9_is_color(resource9_storage(surface)->desc.format))
        return INVALID_CALL("%s cannot be filled with a colour", RESOURCE9_TEXT(surface));
    TRY_RESULT(box9_from_rect(resource9_ref(surface), rect, &box));
    return result9_from_status(color_fill(surface, &box, color, false));
}

/* The part of a bound surface that the viewport, the scissor test and `rect` leave. */
static struct box clear_area(const struct device9 *device, const struct com_object *surface,
                             const D3DRECT *rect)
{
    const struct values9 *values = &device->state.values;
    const D3DVIEWPORT9 *view = &values->viewport;
    const RECT *scissor = &values->scissor;
    struct box box = box9_clip(resource9_box((const struct resource9 *)surface), view->X, view->Y,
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

/* Storage is made at its first use, which must not fail once another surface is cleared. */
static enum status surfaces_commit(const struct device9 *device, DWORD flags)
{
    for (size_t i = 0; i < RENDER_TARGET_COUNT && (flags & D3DCLEAR_TARGET); i++) {
        if (device->targets[i])
            TRY(storage_commit(&device->targets[i]->graphics.resource->storage));
    }
    if (flags & (D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL))
        TRY(storage_commit(&device->depth->graphics.resource->storage));
    return STATUS_OK;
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
    TRY_RESULT(result9_from_status(surfaces_commit(device, flags)));
    if (!rects)
        return result9_from_status(rect_clear(device, &clearing, NULL));
    for (DWORD i = 0; i < count; i++)
        TRY_RESULT(result9_from_status(rect_clear(device, &clearing, &rects[i])));
    return D3D_OK;
}
