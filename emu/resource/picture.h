/* A subresource as an 8-bit RGBA picture. */
#pragma once

#include "resource/resource.h"

struct picture {
    uint32_t width, height;
    uint8_t *rgba; /* the caller frees it */
};

enum status picture_allocate(uint64_t width, uint64_t height, struct picture *picture);

/*
 * Slices are stacked downwards. Floats are clamped to [0, 1]; integers span their range. Buffers,
 * in rows of 1024, and formats with no values show each byte as a grey.
 */
enum status picture_from_subresource(struct resource *resource, uint32_t index,
                                     struct picture *picture);
/*
 * Fills `picture`, which comes with its room and its largest size, with evenly spread texels of
 * subresource 0, or of the padding after its rows. Padding that is zero is transparent, and all
 * else opaque. A buffer is folded into rows.
 */
void picture_sample(struct resource *resource, bool is_padding, struct picture *picture);
