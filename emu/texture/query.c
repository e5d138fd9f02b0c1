#include "texture/cube.h"

uint32_t texture_query(const struct texture *texture, bool is_surface, unsigned axis,
                       uint32_t level)
{
    if (!texture || level >= texture->image.level_count)
        return 0;

    const struct texture_image *image = &texture->image;
    const uint32_t sizes[] = {image->levels[level].width, image->levels[level].height,
                              image->levels[level].depth};
    unsigned dimensions = image->is_cube ? 2 : image->dimensions;

    if (axis < dimensions)
        return sizes[axis];
    if (axis > dimensions || image->is_linear)
        return 0;
    /* A surface has no cubes, only their faces. */
    if (is_surface)
        return image->is_layered || image->is_cube ? image->layer_count : 0;
    if (image->is_layered)
        return image->layer_count / (image->is_cube ? CUBE_FACES : 1);
    /* As a texture, a 1D array is 2D. */
    return axis == 1;
}
