/* Everything that a state block can capture. A device has one set, and each block another. */
#pragma once

#include "base/hash.h"
#include "d3d9/caps.h"

enum {
    PIXEL_SAMPLER_COUNT = 16,
    SAMPLER_COUNT = PIXEL_SAMPLER_COUNT + 5, /* the displacement map's, and four for vertices */
    RENDER_STATE_COUNT = 256,
    SAMPLER_STATE_COUNT = D3DSAMP_DMAPOFFSET + 1,
    STAGE_STATE_COUNT = D3DTSS_CONSTANT + 1,
    NAMED_TRANSFORM_COUNT = D3DTS_TEXTURE7 + 1,
    WORLD_MATRIX_COUNT = 256,
    SMALL_CONSTANT_COUNT = 16,
};

/* Where each bound object is kept. */
enum slot9 {
    SLOT_FIRST_TEXTURE,
    SLOT_FIRST_STREAM = SLOT_FIRST_TEXTURE + SAMPLER_COUNT,
    SLOT_INDICES = SLOT_FIRST_STREAM + STREAM_COUNT,
    SLOT_DECLARATION,
    SLOT_VERTEX_SHADER,
    SLOT_PIXEL_SHADER,
    SLOT_COUNT,
};

struct constants9 {
    float floats[VERTEX_FLOAT_CONSTANT_COUNT][4];
    int integers[SMALL_CONSTANT_COUNT][4];
    BOOL booleans[SMALL_CONSTANT_COUNT];
};

struct stream9 {
    UINT offset, stride;
};

/* Nothing but 32-bit words, so that a block can choose any of them. */
struct values9 {
    DWORD render[RENDER_STATE_COUNT];
    DWORD samplers[SAMPLER_COUNT][SAMPLER_STATE_COUNT];
    DWORD stages[STAGE_COUNT][STAGE_STATE_COUNT];
    D3DMATRIX transforms[NAMED_TRANSFORM_COUNT + WORLD_MATRIX_COUNT];
    D3DVIEWPORT9 viewport;
    RECT scissor;
    D3DMATERIAL9 material;
    float clip_planes[CLIP_PLANE_COUNT][4];
    struct stream9 streams[STREAM_COUNT];
    UINT frequencies[STREAM_COUNT];
    struct constants9 vertex_constants, pixel_constants;
    float patch_segments;
    UINT palette;
};

struct light9 {
    DWORD index;
    D3DLIGHT9 light;
    BOOL is_enabled;
    bool light_is_chosen, switch_is_chosen; /* by a state block */
    UT_hash_handle hh;
};

struct state9 {
    struct com_object *objects[SLOT_COUNT]; /* held */
    struct light9 *lights;
    struct values9 values;
};

struct state_block9 {
    struct com_object object;
    struct state9 state;
    bool slot_is_chosen[SLOT_COUNT];
    bool word_is_chosen[sizeof(struct values9) / sizeof(DWORD)];
};

/* Drops the objects and the lights. */
void state9_clear(struct state9 *state);

/* Drops all but the oldest `count`. */
void state9_keep_lights(struct state9 *state, size_t count);
struct light9 *state9_find_light(const struct state9 *state, DWORD index);
/* Adds Direct3D's default light if there is none at `index`. NULL when out of memory. */
struct light9 *state9_ensure_light(struct state9 *state, DWORD index);

/* Chooses `size` bytes at `field`, which points into the block's own values. */
void state_block9_choose(struct state_block9 *block, const void *field, size_t size);
/* The same for a field of another state's values. Returns the block's own. */
void *state_block9_choose_like(struct state_block9 *block, const struct state9 *state,
                               const void *field, size_t size);

/* Turns the number that names a sampler into its place in the arrays. */
HRESULT sampler9_find(DWORD number, unsigned *place);
