/* Parts of a subresource, and copying between rows of bytes. */
#pragma once

#include "resource/state.h"

/* In texels as Direct3D counts them (bytes for a buffer). Each end is one past the last. */
struct box {
    uint32_t left, top, front, right, bottom, back;
};

/* In bytes across, rows of blocks down, and slices. */
struct byte_box {
    size_t x, y, z, width, height, depth;
};

struct rows {
    uint8_t *first;
    size_t pitch, slice_pitch;
};

struct box box_whole(const struct resource *resource, uint32_t index);
struct byte_box byte_box_whole(const struct subresource *part);

/*
 * NULL is the whole subresource. Fails on a bad index, or a box that is empty, outside, or not
 * made of whole blocks.
 */
enum status byte_box_from_box(const struct resource *resource, uint32_t index,
                              const struct box *box, struct byte_box *bytes);

bool byte_box_is_whole(const struct byte_box *box, const struct subresource *part);

/* The rows of `box`, given the subresource's first byte. */
struct rows rows_at(uint8_t *bytes, const struct subresource *part, const struct byte_box *box);

static inline uint8_t *rows_row(struct rows rows, size_t y, size_t z)
{
    return rows.first + y * rows.pitch + z * rows.slice_pitch;
}

/* Both use only the width, height and depth of `extent`. */
void rows_copy(struct rows to, struct rows from, const struct byte_box *extent);
void rows_fill(struct rows to, const struct byte_box *extent, const void *pattern, size_t size);
