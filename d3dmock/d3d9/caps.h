/* The simulated driver's limits: those of a shader model 3 card. */
#pragma once

#include "d3d9/result.h"

enum {
    LARGEST_TEXTURE = 16384,
    LARGEST_VOLUME = 2048,
    RENDER_TARGET_COUNT = 4,
    STREAM_COUNT = 16,
    STAGE_COUNT = 8,
    CLIP_PLANE_COUNT = 8,
    VERTEX_FLOAT_CONSTANT_COUNT = 256,
    PIXEL_FLOAT_CONSTANT_COUNT = 224,
};

D3DCAPS9 caps9_describe(UINT adapter, D3DDEVTYPE type, bool is_ex);
