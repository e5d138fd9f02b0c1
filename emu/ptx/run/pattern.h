/* How the addresses of a batch's lanes lie relative to one another. */
#pragma once

#include "ptx/code/kernel.h"

enum { VECTOR_ALIGNMENT = 64 };

struct lanes {
    u32 warps[WARPS];
};

/*
 * Stencils and tiles use one index register for many accesses, with different uniform parts. So
 * the pattern of a register is kept until that register is written.
 */
struct pattern {
    _Alignas(VECTOR_ALIGNMENT) s32 offsets[LANES]; /* from the first lane; unset if contiguous */
    _Alignas(VECTOR_ALIGNMENT) u32 within[LANES];  /* from the first lane of each vector */
    struct lanes lanes;                            /* those that it describes */
    u64 key;
    u32 row, first_lane, size;
    s32 lowest, highest;
    bool is_contiguous;
    /* A bit for each whole warp that is one run, a run in each vector, or close in each vector. */
    u32 runs, short_runs, clusters;
};

ALWAYS_INLINE s32 pattern_offset(const struct pattern *pattern, u32 lane)
{
    if (pattern->is_contiguous)
        return (s32)((lane - pattern->first_lane) * pattern->size);
    return pattern->offsets[lane];
}
