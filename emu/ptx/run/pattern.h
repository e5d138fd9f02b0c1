/* How the addresses of a batch's lanes lie relative to one another. */
#pragma once

#include "ptx/run/lanes.h"

enum { KEPT_SPANS = 32 };

/*
 * Finding a pattern costs more than the access. But stencils use one register for many accesses,
 * and an instruction meets the same pattern in block after block, so patterns are kept.
 */
struct pattern {
    struct lanes lanes; /* those that it describes */
    u64 key;            /* of the accesses that it suits, or 0 */
    u32 row;            /* of the register that last had it */
    u32 first_lane, size;
    s32 least, greatest; /* steps */
    s32 lowest, highest; /* offsets */
    bool is_contiguous;
    /* A bit for each whole warp whose lanes are back to back, or within each vector 4 bytes apart,
     * or near. */
    u32 runs, word_runs, clusters;
    /* What an observer was last told, counted from the first lane, unless that was too long. */
    u32 span_count;
    struct ptx_span spans[KEPT_SPANS];
    /* From the first lane, as differences of the register and in bytes. Unset if contiguous. */
    _Alignas(VECTOR_ALIGNMENT) s32 steps[LANES], offsets[LANES];
};

ALWAYS_INLINE s32 pattern_offset(const struct pattern *pattern, u32 lane)
{
    if (pattern->is_contiguous)
        return (s32)((lane - pattern->first_lane) * pattern->size);
    return pattern->offsets[lane];
}
