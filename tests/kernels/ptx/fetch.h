/* One texture case: an image, a sampler and an instruction, tried at many coordinates. */
#pragma once

#include "images.h"

enum shape_id {
    ROW,
    PLANE,
    VOLUME,
    ROWS,
    PLANES,
    PITCHED,
    CUBE,
    CUBES,
    LINEAR,
    GATHERED,
    MIP_ROW,
    MIP_PLANE,
    MIP_VOLUME,
    MIP_ROWS,
    MIP_PLANES,
    MIP_CUBE,
    MIP_CUBES,
    SHAPE_COUNT
};

enum format_id { U8, S8, U16, S16, F16, F32, U32, S32, FORMAT_COUNT };

enum {
    AS_INTEGER = CU_TRSF_READ_AS_INTEGER,
    NORMALIZED = CU_TRSF_NORMALIZED_COORDINATES,
    SEAMLESS = CU_TRSF_SEAMLESS_CUBEMAP,
    EXACT_TRILINEAR = CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION,
};

struct fetch {
    enum shape_id shape;
    enum format_id format;
    unsigned channels, flags;
    CUaddress_mode address;
    bool mixed_addresses; /* each axis has the next mode */
    bool linear, linear_mip;
    bool clamps_level, integer_coordinates, has_offsets, by_reference, special_texels;
    unsigned anisotropy;
    const char *opcode; /* "tex" if NULL */
    const char *code;   /* in place of the generated instruction */
};

extern const struct shape texture_shapes[SHAPE_COUNT];

void fetch_run(struct fetch fetch);
