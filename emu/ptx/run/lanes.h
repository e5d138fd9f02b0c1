/* Sets of lanes. */
#pragma once

#include "ptx/code/kernel.h"

#if defined(__AVX2__)
#include <immintrin.h>
#endif

enum { VECTOR_ALIGNMENT = 64 };

struct lanes {
    /* Spelt out, as compilers otherwise align a vector by what the target CPU has. */
    _Alignas(WARPS * sizeof(u32)) u32 warps __attribute__((vector_size(WARPS * sizeof(u32))));
};

ALWAYS_INLINE void lanes_add(struct lanes *lanes, const struct lanes *more)
{
    lanes->warps |= more->warps;
}

ALWAYS_INLINE void lanes_remove(struct lanes *lanes, const struct lanes *fewer)
{
    lanes->warps &= ~fewer->warps;
}

/* A bit for each warp whose lanes are exactly `mask`. */
ALWAYS_INLINE u32 warps_equal_to(const struct lanes *lanes, u32 mask)
{
    u32 warps = 0;

#if defined(__AVX2__)
    for (u32 i = 0; i < WARPS / 8; i++)
        warps |= (u32)_mm256_movemask_ps((__m256)_mm256_cmpeq_epi32(((const __m256i *)lanes)[i],
                                                                    _mm256_set1_epi32((int)mask)))
                 << 8 * i;
#else
    for (u32 warp = 0; warp < WARPS; warp++)
        warps |= (u32)(lanes->warps[warp] == mask) << warp;
#endif
    return warps;
}

ALWAYS_INLINE bool lanes_any(const struct lanes *lanes)
{
#if defined(__AVX2__)
    return warps_equal_to(lanes, 0) != low_bits(WARPS);
#else
    u32 any = 0;

    for (u32 warp = 0; warp < WARPS; warp++)
        any |= lanes->warps[warp];
    return any;
#endif
}

ALWAYS_INLINE bool lanes_within(const struct lanes *lanes, const struct lanes *others)
{
    return !lanes_any(&(struct lanes){lanes->warps & ~others->warps});
}

/* The first lane of the set at or after `lane`, or LANES. */
ALWAYS_INLINE u32 lanes_from(const struct lanes *lanes, u32 lane)
{
    for (; lane < LANES; lane = (lane | (WARP_SIZE - 1)) + 1) {
        const u32 rest = lanes->warps[lane / WARP_SIZE] >> lane % WARP_SIZE;

        if (rest)
            return lane + lowest_bit(rest);
    }
    return LANES;
}

#define FOR_EACH_LANE(lane, lanes) \
    for (u32 lane = lanes_from(lanes, 0); lane < LANES; lane = lanes_from(lanes, lane + 1))

/* Counting, not scanning for bits, lets the CPU know every address early: a third faster. */
#define FOR_EACH_WARP(warp, bits)                                               \
    for (u32 warps_left = bits, warp = 0; warps_left; warps_left >>= 1, warp++) \
        if (warps_left & 1)
