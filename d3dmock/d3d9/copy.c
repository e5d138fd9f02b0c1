/* Copies between surfaces. */
#include "d3d9/changes.h"
#include "d3d9/device_methods.h"
#include "d3d9/formats.h"
#include "d3d9/region.h"
#include "d3d9/surface.h"

/* One side of a copy between surfaces. */
struct side {
    struct resource9 *surface;
    struct subresource_ref ref;
    struct box box;
};

static HRESULT side_find(struct com_object *device, IDirect3DSurface9 *pointer, const RECT *rect,
                         D3DPOOL pool, const char *role, struct side *side)
{
    TRY_RESULT(surface9_find(device9_use(device), pointer, role, &side->surface));
    TRY_RESULT(resource9_check_pool(side->surface, pool, role));
    side->ref = resource9_ref(side->surface);
    if (side->ref.resource->subresources[side->ref.index].lock_count > 0)
        return INVALID_CALL("%s, %s, is locked", role, RESOURCE9_TEXT(side->surface));
    return box9_from_rect(side->ref, rect, &side->box);
}

static HRESULT sides_refuse(const struct side *from, const struct side *to, const char *why)
{
    return INVALID_CALL("%s cannot be copied to %s: %s", RESOURCE9_TEXT(from->surface),
                        RESOURCE9_TEXT(to->surface), why);
}

/* Unconverted, to the corner of `to->box`. */
static HRESULT sides_copy(const struct side *from, struct side *to)
{
    const uint32_t at[3] = {to->box.left, to->box.top, 0};

    if (from->surface->recipe.format != to->surface->recipe.format)
        return sides_refuse(from, to, "their formats differ");
    if (from->ref.resource->desc.samples > 1 || to->ref.resource->desc.samples > 1)
        return sides_refuse(from, to, "only StretchRect takes a multisampled surface");
    TRY_RESULT(result9_from_status(resource_copy(to->ref, at, from->ref, &from->box)));
    texture9_note_write(to->surface, to->ref.index, NULL);
    return D3D_OK;
}

HRESULT device9_UpdateSurface(struct com_object *self, IDirect3DSurface9 *source, const RECT *rect,
                              IDirect3DSurface9 *target, const POINT *point)
{
    struct side from, to;

    TRY_RESULT(side_find(self, source, rect, D3DPOOL_SYSTEMMEM, "the source", &from));
    TRY_RESULT(side_find(self, target, NULL, D3DPOOL_DEFAULT, "the destination", &to));
    if (format_is_depth(to.ref.resource->desc.format))
        return sides_refuse(&from, &to, "a depth format cannot be updated");
    if (point && (point->x < 0 || point->y < 0))
        return INVALID_CALL("the point (%d, %d) is outside the destination", point->x, point->y);
    if (point)
        to.box = (struct box){.left = (uint32_t)point->x, .top = (uint32_t)point->y};
    return sides_copy(&from, &to);
}

HRESULT device9_GetRenderTargetData(struct com_object *self, IDirect3DSurface9 *source,
                                    IDirect3DSurface9 *target)
{
    struct side from, to;

    TRY_RESULT(side_find(self, source, NULL, D3DPOOL_DEFAULT, "the source", &from));
    TRY_RESULT(side_find(self, target, NULL, D3DPOOL_SYSTEMMEM, "the destination", &to));
    if (!(from.surface->recipe.usage & D3DUSAGE_RENDERTARGET))
        return sides_refuse(&from, &to, "the source is not a render target");
    if (!box9_same_size(&from.box, &to.box))
        return sides_refuse(&from, &to, "their sizes differ");
    TRY_RESULT(device9_check_health(device9_use(self)));
    return sides_copy(&from, &to);
}

static bool side_is_whole(const struct side *side)
{
    const struct box whole = resource9_box(side->surface);

    return box9_same_size(&side->box, &whole);
}

/* Why StretchRect refuses this pair, or NULL. */
static const char *stretch_objection(const struct device9 *device, const struct side *from,
                                     const struct side *to)
{
    const struct recipe9 *source = &from->surface->recipe, *target = &to->surface->recipe;
    const bool scales = !box9_same_size(&from->box, &to->box);
    const bool is_plain_copy =
        !scales && source->format == target->format && side_is_whole(from) && side_is_whole(to);

    if (from->ref.resource == to->ref.resource && from->ref.index == to->ref.index)
        return "they are the same surface";
    if ((source->usage | target->usage) & D3DUSAGE_DEPTHSTENCIL) {
        if (device->is_in_scene)
            return "depth buffers cannot be copied inside a scene";
        return is_plain_copy ? NULL : "depth buffers are copied whole, at one size and format";
    }
    if ((target->usage & D3DUSAGE_RENDERTARGET) || (device->is_ex && is_plain_copy))
        return NULL;
    if (!surface9_is_plain(from->surface) || !surface9_is_plain(to->surface))
        return "the destination must be a render target, unless both are plain surfaces";
    return scales ? "only a render target can take a scaled copy" : NULL;
}

HRESULT device9_StretchRect(struct com_object *self, IDirect3DSurface9 *source,
                            const RECT *source_rect, IDirect3DSurface9 *target,
                            const RECT *target_rect, D3DTEXTUREFILTERTYPE filter)
{
    struct side from, to;

    TRY_RESULT(side_find(self, source, source_rect, D3DPOOL_DEFAULT, "the source", &from));
    TRY_RESULT(side_find(self, target, target_rect, D3DPOOL_DEFAULT, "the destination", &to));
    if (filter > D3DTEXF_LINEAR)
        return INVALID_CALL("filter %u is not none, point or linear", filter);

    const char *objection = stretch_objection(device9_use(self), &from, &to);
    if (objection)
        return sides_refuse(&from, &to, objection);
    if (FAILED(format9_check_conversion(from.surface->recipe.format, to.surface->recipe.format)))
        return D3DERR_INVALIDCALL;
    TRY_RESULT(result9_from_status(
        resource_stretch(to.ref, &to.box, from.ref, &from.box, NULL,
                         filter == D3DTEXF_LINEAR ? FILTER_LINEAR : FILTER_POINT)));
    texture9_note_write(to.surface, to.ref.index, &to.box);
    return D3D_OK;
}
