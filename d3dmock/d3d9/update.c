/* UpdateTexture, which copies a texture's dirty regions to its twin in the default pool. */
#include "d3d9/changes.h"
#include "d3d9/device_methods.h"
#include "d3d9/region.h"
#include "resource/access.h"

static HRESULT texture_find(struct com_object *device, IDirect3DBaseTexture9 *pointer, D3DPOOL pool,
                            const char *role, struct texture9 **texture)
{
    *texture = device9_find_child(device9_use(device), pointer, &IID_IDirect3DBaseTexture9, role);
    return *texture ? resource9_check_pool(&(*texture)->resource, pool, role) : D3DERR_INVALIDCALL;
}

/* The same bytes serve with and without their alpha. */
static D3DFORMAT format_without_alpha(D3DFORMAT format)
{
    return format == D3DFMT_A8R8G8B8 ? D3DFMT_X8R8G8B8 : format;
}

static HRESULT kinds_check(struct resource9 *from, struct resource9 *to)
{
    if (from->recipe.type != to->recipe.type)
        return INVALID_CALL("%s and %s are different types of texture", RESOURCE9_TEXT(from),
                            RESOURCE9_TEXT(to));
    if (format_without_alpha(from->recipe.format) != format_without_alpha(to->recipe.format))
        return INVALID_CALL("%s and %s have different formats", RESOURCE9_TEXT(from),
                            RESOURCE9_TEXT(to));
    return D3D_OK;
}

/* The source may have larger levels than the destination; they are passed over. */
static HRESULT first_level_find(const struct texture9 *from, const struct texture9 *to,
                                uint32_t *first)
{
    const struct resource *source = resource9_storage(&from->resource);
    const struct resource *target = resource9_storage(&to->resource);
    const struct box top = box_whole(target, 0);

    for (*first = 0; *first < source->desc.levels; ++*first) {
        const struct box level = box_whole(source, *first);

        if (box9_same_size(&level, &top))
            return D3D_OK;
    }
    return INVALID_CALL("no level of %s has the size of %s", SUBJECT(&source->subject),
                        SUBJECT(&target->subject));
}

/* The texels of a level that a region of the top level covers. */
static struct box box_at_level(struct subresource_ref ref, struct box top, uint32_t level)
{
    const struct box whole = box_whole(ref.resource, ref.index);
    const uint32_t scale = 1u << level;

    return box9_to_blocks(ref, (struct box){(uint32_t)min_u64(top.left / scale, whole.right - 1),
                                            (uint32_t)min_u64(top.top / scale, whole.bottom - 1),
                                            (uint32_t)min_u64(top.front / scale, whole.back - 1),
                                            (uint32_t)divide_up(top.right, scale),
                                            (uint32_t)divide_up(top.bottom, scale),
                                            (uint32_t)divide_up(top.back, scale)});
}

static enum status region_update(const struct texture9 *from, struct texture9 *to, uint32_t face,
                                 struct box region, uint32_t first)
{
    struct resource *source = resource9_storage(&from->resource);
    struct resource *target = resource9_storage(&to->resource);
    const uint64_t count = min_u64(texture9_level_count(to), source->desc.levels - first);

    for (uint32_t level = 0; level < count; level++) {
        const struct subresource_ref in = {source, resource_index(source, face, first + level)};
        const struct subresource_ref out = {target, resource_index(target, face, level)};
        const struct box box = box_at_level(in, region, first + level);

        TRY(resource_copy(out, (uint32_t[]){box.left, box.top, box.front}, in, &box));
        texture9_note_write(&to->resource, out.index, &box);
    }
    return STATUS_OK;
}

HRESULT device9_UpdateTexture(struct com_object *self, IDirect3DBaseTexture9 *source,
                              IDirect3DBaseTexture9 *target)
{
    struct texture9 *from, *to;
    uint32_t first = 0;

    TRY_RESULT(texture_find(self, source, D3DPOOL_SYSTEMMEM, "the source", &from));
    TRY_RESULT(texture_find(self, target, D3DPOOL_DEFAULT, "the destination", &to));
    TRY_RESULT(kinds_check(&from->resource, &to->resource));
    TRY_RESULT(first_level_find(from, to, &first));

    struct resource *storage = resource9_storage(&to->resource);
    bool has_copied = false;
    for (uint32_t face = 0; face < storage->desc.layers; face++) {
        struct dirt9 *dirt = &from->dirt[face];

        for (uint32_t i = 0; i < dirt->count; i++)
            TRY_RESULT(result9_from_status(region_update(from, to, face, dirt->regions[i], first)));
        has_copied |= dirt->count > 0;
        dirt->count = 0;
    }
    if (!has_copied)
        resource_touch(storage);
    return D3D_OK;
}
