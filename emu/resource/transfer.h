/*
 * Direct3D operations that move real bytes. Each checks its indices and boxes, and changes nothing
 * when it fails. A NULL box is the whole subresource.
 */
#pragma once

#include "resource/box.h"
#include "resource/resource.h"

struct subresource_ref {
    struct resource *resource;
    uint32_t index;
};

/* Copies bytes unconverted; the formats must have blocks of one size. `at` is x, y and z. */
enum status resource_copy(struct subresource_ref to, const uint32_t at[3],
                          struct subresource_ref from, const struct box *box);

enum status resource_upload(struct subresource_ref to, const struct box *box, const void *data,
                            size_t pitch, size_t slice_pitch);

/* Repeats one texel, made by pixel.h. With a `mask` of the same size, only its set bits change. */
enum status resource_fill(struct subresource_ref to, const struct box *box, const uint8_t *texel,
                          const uint8_t *mask, size_t size);

/* Clears the chosen parts of a depth format. `format` is the view's. */
enum status resource_fill_depth(struct subresource_ref to, const struct box *box,
                                const struct format *format, const float *depth,
                                const uint8_t *stencil);

/* Trades the contents of two resources of one shape, each with one subresource and no locks. */
void resource_exchange(struct resource *a, struct resource *b);

enum filter { FILTER_POINT, FILTER_LINEAR };

/*
 * Scales and converts, which also resolves samples and makes mip levels. `view` is the format in
 * which both sides are read, or NULL for each one's own. Samples are averaged under any filter.
 */
enum status resource_stretch(struct subresource_ref to, const struct box *to_box,
                             struct subresource_ref from, const struct box *from_box,
                             const struct format *view, enum filter filter);

/* Fills the `level_count` - 1 levels after `first` from it, each from the one before. */
enum status resource_generate_mips(struct subresource_ref first, uint32_t level_count,
                                   const struct format *view);
