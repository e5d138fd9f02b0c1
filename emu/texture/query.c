#include "texture/texture.h"

uint32_t texture_query(const struct texture *texture, enum texture_property property,
                       uint32_t level)
{
    if (!texture || level >= texture->image.level_count)
        return 0;

    const struct texture_image *image = &texture->image;

    switch (property) {
    case TEXTURE_WIDTH:
        return image->levels[level].width;
    case TEXTURE_HEIGHT:
        return image->levels[level].height;
    case TEXTURE_DEPTH:
        return image->levels[level].depth;
    case TEXTURE_ARRAY_SIZE:
        return image->is_layered ? image->layer_count / (image->is_cube ? 6 : 1) : 0;
    case TEXTURE_LEVEL_COUNT:
        return image->level_count;
    case TEXTURE_NORMALIZED_COORDINATES:
        return texture->sampler.normalized_coordinates;
    case TEXTURE_FILTER_MODE:
        return texture->sampler.linear_filter;
    default:
        return 0;
    }
}
