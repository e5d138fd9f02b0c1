/* CUDA arrays and mipmapped arrays. A handle is the address of its region. */
#pragma once

#include "gpu/region.h"

/* What the runtime checks of a shape before it looks at the channels. */
enum status array_check_outline(const struct array_shape *shape);
enum status array_create(const struct array_shape *shape, uint64_t *handle);
/* The level count is clamped to a full chain. */
enum status mipmap_create(const struct array_shape *shape, unsigned levels, uint64_t *handle);
enum status mipmap_level(uint64_t handle, unsigned level, uint64_t *array);

/* `kind` is REGION_ARRAY or REGION_MIPMAP. */
enum status array_find(uint64_t handle, enum region_kind kind, struct region **found);
enum status array_destroy(uint64_t handle, enum region_kind kind);

/* The UINT, SINT or FLOAT kind that CUDA reports for a format's channels. */
enum format_type array_channel_type(const struct format *format);

/* An array over `layer_count` layers of one level, or a mipmap over all of the resource. */
enum status array_region_create(enum region_kind kind, struct resource *resource, uint32_t index,
                                uint32_t layer_count, unsigned flags, struct region **created);
/* The distance between the slices, or the layers, of an array. */
size_t array_slice_pitch(const struct region *array);
size_t array_slice_count(const struct region *array);
