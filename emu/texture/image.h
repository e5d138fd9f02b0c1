/* What a kernel sees of a texture or surface. The owner of the memory fills these in. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TEXTURE_MAX_LEVELS = 17 };

/* Which accesses the owner wants to observe, and its own name for the memory. */
struct texture_watch {
    void *cookie;
    bool reads, writes;
};

enum texture_channel_kind {
    TEXTURE_CHANNEL_UNSIGNED,
    TEXTURE_CHANNEL_SIGNED,
    TEXTURE_CHANNEL_FLOAT
};
enum texture_address_mode { TEXTURE_WRAP, TEXTURE_CLAMP, TEXTURE_MIRROR, TEXTURE_BORDER };

/* Texel (x, y, z) of a layer is at layer * layer_pitch + z * slice_pitch + y * pitch + x * size. */
struct texture_level {
    uint8_t *bytes;
    uint32_t width, height, depth; /* each at least 1 */
    size_t pitch, slice_pitch, layer_pitch;
};

struct texture_image {
    enum texture_channel_kind kind;
    uint8_t channel_count, channel_bytes;
    uint8_t dimensions; /* 1 to 3 */
    bool is_linear;     /* one row of linear memory, fetched by index */
    bool is_cube, is_layered;
    uint32_t layer_count; /* at least 1; a cube has six layers */
    uint32_t level_count;
    struct texture_level levels[TEXTURE_MAX_LEVELS];
    struct texture_watch watch; /* spans count from levels[0].bytes */
};

struct texture_sampler {
    enum texture_address_mode address_modes[3];
    bool linear_filter, linear_mip_filter;
    bool normalized_coordinates;
    bool normalized_read; /* 8- and 16-bit integers read as floats in [0, 1] or [-1, 1] */
    bool srgb, seamless_cube, exact_trilinear;
    float border[4];
    float level_bias, min_level, max_level;
    uint32_t max_anisotropy;
};

struct texture {
    struct texture_image image;
    struct texture_sampler sampler;
};
