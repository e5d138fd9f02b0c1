/* Finds the texture or surface that a lane names. */
#pragma once

#include "ptx/run/worker.h"

static inline u32 texel_bytes(const struct texture_image *image)
{
    return (u32)image->channel_count * image->channel_bytes;
}

const struct texture *texture_of_lane(struct batch *batch, const struct op *op, u32 lane,
                                      bool is_surface);
/* The row of a surface that a lane names, after its boundary mode. */
void surface_find_row(struct batch *batch, const struct op *op, u32 lane, struct window *window);
