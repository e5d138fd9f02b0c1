/*
 * A request is worked off in strips of lanes. Each step is a loop of constant length over arrays,
 * which the compiler vectorises. The arithmetic in this room is an H100's, as measured.
 */
#pragma once

#include "base/float_bits.h"
#include "texture/texture.h"

#include <math.h>
#include <string.h>

/* Inlined so that it is compiled for the instruction set of each caller. */
#define STEP static inline __attribute__((always_inline))
#define EACH_LANE for (unsigned lane = 0; lane < STRIP_LANES; lane++)

enum {
    STRIP_LANES = 64,
    FRACTION_BITS = 8, /* of positions between texels or levels, and of weights */
    WHOLE = 1 << FRACTION_BITS,
    MAX_TEXEL_BYTES = 16,
    FLOAT_FRACTION_BITS = 23,
    FLOAT_BIAS = 127,
};

/* What is the same for all lanes of a request. */
struct plan {
    const struct texture_image *image;
    const struct texture_sampler *sampler;
    const struct texture_request *request;
    enum texture_address_mode address_modes[3];
    unsigned texel_bytes;
    bool is_cube, is_volume, is_normalized, is_seamless, is_anisotropic;
    bool blends_texels, blends_levels, has_border;
    _Alignas(MAX_TEXEL_BYTES) uint8_t border[MAX_TEXEL_BYTES]; /* in the image's format */
};

/* Where each lane samples. */
struct strip {
    union {
        float real[STRIP_LANES];
        int32_t integer[STRIP_LANES];
    } coordinates[3];
    int32_t offsets[3][STRIP_LANES];
    uint32_t layer[STRIP_LANES];
    int32_t level[STRIP_LANES]; /* fixed point, within the image's levels */
};

/* Four neighbouring texels of one slice for each lane, in the order (0,0), (1,0), (0,1), (1,1). */
struct quad {
    uintptr_t addresses[4][STRIP_LANES]; /* of a texel, or of the plan's border */
    int32_t weights[4][STRIP_LANES];
    /* A bit for each corner that had any weight before rounding. Set only for floats and sRGB. */
    uint32_t touched[STRIP_LANES];
};

STEP bool plan_has_corners(const struct plan *plan)
{
    return plan->blends_texels || plan->blends_levels;
}

/* Compilers make memset a string instruction, which is slow to start for so few bytes. */
STEP void row_clear(void *row)
{
    extern const uint32_t texture_zero_row[STRIP_LANES];

    memcpy(row, texture_zero_row, sizeof texture_zero_row);
}

STEP int32_t max_integer(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

STEP int32_t clamp_integer(int32_t value, int32_t low, int32_t high)
{
    value = max_integer(value, low);
    return value > high ? high : value;
}

/* NaN gives zero. */
STEP float clamp_real(float value, float low, float high)
{
    value = isnan(value) ? 0 : value;
    value = value < low ? low : value;
    return value > high ? high : value;
}

STEP int32_t weight_share(int32_t weight, int32_t fraction)
{
    return (weight * fraction + WHOLE / 2) >> FRACTION_BITS;
}
