/* The texture unit: pure functions over a batch of lanes, safe to call from any thread. */
#pragma once

#include "texture/image.h"

enum { TEXTURE_MAX_LANES = 256 };

enum texture_geometry {
    TEXTURE_1D,
    TEXTURE_2D,
    TEXTURE_3D,
    TEXTURE_LAYERED_1D,
    TEXTURE_LAYERED_2D,
    TEXTURE_CUBE,
    TEXTURE_LAYERED_CUBE,
};

/*
 * One tex or tld4 instruction. Each pointer is to `count` 32-bit registers, floats as their bits,
 * or is NULL where the instruction has no such operand. Any value is safe, so idle lanes may hold
 * anything. Outputs may be the same arrays as inputs.
 */
struct texture_request {
    enum texture_geometry geometry;
    bool integer_coordinates; /* .s32: the coordinates and the level are integers */
    bool is_gather;           /* tld4: one channel of the four texels that filtering would blend */
    bool half_results;        /* .f16 and .f16x2: each result is a half in the low 16 bits */
    uint8_t gather_channel;
    unsigned count; /* at most TEXTURE_MAX_LANES */
    const uint32_t *coordinates[3];
    const uint32_t *layer;
    const uint32_t *level;
    const uint32_t *gradients[2][3]; /* dPdx, dPdy */
    const uint32_t *offsets[3];
    uint32_t *results[4]; /* written for all `count` lanes; NULL skips a channel */
};

/* A NULL texture is an unbound one, and reads as zero. */
void texture_fetch(const struct texture *texture, const struct texture_request *request);

/* `offset` counts from levels[0].bytes. */
typedef void texture_visitor(void *context, uint64_t offset, uint32_t size);

/*
 * Visits the bytes on which the results of lanes [first, first + count) depend. Neighbouring texels
 * are joined into runs, which may overlap. Call it before a fetch that overwrites its inputs.
 */
void texture_footprint(const struct texture *texture, const struct texture_request *request,
                       unsigned first, unsigned count, texture_visitor *visit, void *context);

enum texture_property {
    TEXTURE_WIDTH,
    TEXTURE_HEIGHT,
    TEXTURE_DEPTH,
    TEXTURE_ARRAY_SIZE,
    TEXTURE_LEVEL_COUNT,
    TEXTURE_SAMPLE_COUNT,
    TEXTURE_CHANNEL_DATA_TYPE,
    TEXTURE_CHANNEL_ORDER,
    TEXTURE_NORMALIZED_COORDINATES,
    TEXTURE_FILTER_MODE,
    TEXTURE_ADDRESS_MODE_0,
    TEXTURE_ADDRESS_MODE_1,
    TEXTURE_ADDRESS_MODE_2,
    TEXTURE_MEMORY_LAYOUT,
};

/* txq, txq.level and suq. `level` is 0 where the instruction has none. */
uint32_t texture_query(const struct texture *texture, enum texture_property property,
                       uint32_t level);
