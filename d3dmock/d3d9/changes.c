#include "d3d9/changes.h"

#include "d3d9/region.h"

UINT texture9_level_count(const struct texture9 *texture)
{
    if (texture->resource.recipe.usage & D3DUSAGE_AUTOGENMIPMAP)
        return 1;
    return resource9_storage(&texture->resource)->desc.levels;
}

static void dirt_add(struct dirt9 *dirt, const struct box *region, const struct box *whole)
{
    for (uint32_t i = 0; i < dirt->count; i++) {
        if (box9_holds(&dirt->regions[i], region))
            return;
    }
    if (dirt->count == MOST_DIRTY_REGIONS)
        region = whole;
    if (box9_holds(region, whole))
        dirt->count = 0;
    dirt->regions[dirt->count++] = *region;
}

void texture9_note_write(struct resource9 *written, uint32_t index, const struct box *box)
{
    struct com_object *container = written->object.container;
    struct texture9 *texture = container ? (void *)container : (void *)written;
    const struct resource *storage = resource9_storage(written);

    if ((!container && written->recipe.type == D3DRTYPE_SURFACE) ||
        index % storage->desc.levels != 0)
        return;

    const struct box whole = box_whole(storage, index);
    dirt_add(&texture->dirt[index / storage->desc.levels], box ? box : &whole, &whole);
    texture->has_stale_mips = true;
}

enum status texture9_generate_mips(struct texture9 *texture)
{
    struct resource *storage = resource9_storage(&texture->resource);
    const enum filter filter = texture->mip_filter == D3DTEXF_POINT ? FILTER_POINT : FILTER_LINEAR;

    if (!(texture->resource.recipe.usage & D3DUSAGE_AUTOGENMIPMAP))
        return STATUS_OK;
    for (uint32_t i = 0; i < storage->subresource_count; i++) {
        if (i % storage->desc.levels != 0)
            TRY(resource_stretch((struct subresource_ref){storage, i}, NULL,
                                 (struct subresource_ref){storage, i - 1}, NULL, NULL, filter));
    }
    texture->has_stale_mips = false;
    return STATUS_OK;
}
