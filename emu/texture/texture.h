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

/* Whether the instruction is one for an image of this shape. Any other reads zero. */
bool texture_request_suits(const struct texture_request *request,
                           const struct texture_image *image);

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

/* txq, txq.level and suq: the size along an axis, where layers count as the next axis. */
uint32_t texture_query(const struct texture *texture, bool is_surface, unsigned axis,
                       uint32_t level);
