/* The only part of the executor that knows how wide the CPU's vectors are. */
#pragma once

#include "ptx/run/batch.h"

#if defined(__SSE2__)
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
enum { VECTOR_LANES = 16 };
#elif defined(__AVX2__)
enum { VECTOR_LANES = 8 };
#else
enum { VECTOR_LANES = 4 };
#endif

enum { WARP_VECTORS = WARP_SIZE / VECTOR_LANES };

typedef u32 vector __attribute__((vector_size(VECTOR_LANES * sizeof(u32))));
typedef s32 signed_vector __attribute__((vector_size(sizeof(vector))));
typedef u64 long_vector __attribute__((vector_size(sizeof(vector))));
typedef vector unaligned_vector __attribute__((aligned(1)));

/* A loop whose turns do not depend on one another, though an output may be an input. */
#define FOR_WARP_LANES(lane) _Pragma("omp simd") for (size_t lane = 0; lane < WARP_SIZE; lane++)
#define FOR_WARP_VECTORS(i) UNROLLED for (u32 i = 0; i < WARP_VECTORS; i++)

/* The top bit of each lane. */
ALWAYS_INLINE u32 vector_signs(vector lanes)
{
#if defined(__AVX512F__)
    return _mm512_movepi32_mask((__m512i)lanes);
#elif defined(__AVX2__)
    return (u32)_mm256_movemask_ps((__m256)lanes);
#elif defined(__SSE2__)
    return (u32)_mm_movemask_ps((__m128)lanes);
#else
    return lanes[0] >> 31 | lanes[1] >> 31 << 1 | lanes[2] >> 31 << 2 | lanes[3] >> 31 << 3;
#endif
}

/* A bit for each of a warp's predicates. */
ALWAYS_INLINE u32 warp_predicates(const vector *lanes)
{
#if defined(__AVX2__) && !defined(__AVX512F__)
    const __m256i bytes =
        _mm256_packs_epi16(_mm256_packs_epi32((__m256i)lanes[0], (__m256i)lanes[1]),
                           _mm256_packs_epi32((__m256i)lanes[2], (__m256i)lanes[3]));

    return (u32)_mm256_movemask_epi8(
        _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
#else
    u32 signs = 0;

    FOR_WARP_VECTORS (i)
        signs |= vector_signs(lanes[i]) << i * VECTOR_LANES;
    return signs;
#endif
}

#define EIGHT_FROM(each, first)                                                      \
    each(first), each(first + 1), each(first + 2), each(first + 3), each(first + 4), \
        each(first + 5), each(first + 6), each(first + 7)
#define EVERY_LANE(each) \
    EIGHT_FROM(each, 0), EIGHT_FROM(each, 8), EIGHT_FROM(each, 16), EIGHT_FROM(each, 24)
#define LANE_BIT(lane) 1U << (lane)

static const _Alignas(VECTOR_ALIGNMENT) u32 lane_numbers[WARP_SIZE] = {EVERY_LANE()};
static const _Alignas(VECTOR_ALIGNMENT) u32 lane_bits[WARP_SIZE] = {EVERY_LANE(LANE_BIT)};

ALWAYS_INLINE vector vector_of_idle_lanes(u32 mask, u32 i)
{
    return (vector)((((const vector *)lane_bits)[i] & mask) == 0);
}

/* Copies the lanes of one warp that `mask` names. */
ALWAYS_INLINE void warp_blend(void *to, const void *from, u32 mask, bool is_wide)
{
    if (mask == UINT32_MAX) {
        UNROLLED
        for (u32 i = 0; i < (u32)WARP_VECTORS << is_wide; i++)
            ((vector *)to)[i] = ((const vector *)from)[i];
    } else if (is_wide) {
        FOR_WARP_LANES (lane) {
            const u64 old = ((u64 *)to)[lane], choice = (u64)(s64)(mask & lane_bits[lane] ? -1 : 0);

            ((u64 *)to)[lane] = old ^ ((old ^ ((const u64 *)from)[lane]) & choice);
        }
    } else {
        FOR_WARP_VECTORS (i) {
            const vector choice = vector_of_idle_lanes(mask, i);

            ((vector *)to)[i] =
                (((vector *)to)[i] & choice) | (((const vector *)from)[i] & ~choice);
        }
    }
}

ALWAYS_INLINE bool vector_any(vector lanes)
{
#if defined(__AVX512F__)
    return _mm512_test_epi32_mask((__m512i)lanes, (__m512i)lanes);
#elif defined(__AVX2__)
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
#else
    return vector_signs((vector)(lanes != 0));
#endif
}

/* These two are signed. */
ALWAYS_INLINE vector vector_min(vector a, vector b)
{
#if defined(__AVX2__) && !defined(__AVX512F__)
    return (vector)_mm256_min_epi32((__m256i)a, (__m256i)b);
#else
    return b ^ ((a ^ b) & (vector)((signed_vector)a < (signed_vector)b));
#endif
}

ALWAYS_INLINE vector vector_max(vector a, vector b)
{
#if defined(__AVX2__) && !defined(__AVX512F__)
    return (vector)_mm256_max_epi32((__m256i)a, (__m256i)b);
#else
    return a ^ b ^ vector_min(a, b);
#endif
}

/* Lane n of the result is lane choices[n] of `lanes`. Only the low bits of a choice count. */
ALWAYS_INLINE vector vector_permute(vector lanes, vector choices)
{
#if defined(__AVX512F__)
    return (vector)_mm512_permutexvar_epi32((__m512i)choices, (__m512i)lanes);
#elif defined(__AVX2__)
    return (vector)_mm256_permutevar8x32_epi32((__m256i)lanes, (__m256i)choices);
#else
    return (vector){lanes[choices[0] % 4], lanes[choices[1] % 4], lanes[choices[2] % 4],
                    lanes[choices[3] % 4]};
#endif
}

/* The low or high words of two vectors of 64-bit values. */
ALWAYS_INLINE vector vector_words(vector a, vector b, bool high)
{
#if defined(__AVX512F__)
    return (vector)_mm512_permutex2var_epi32(
        (__m512i)a, (__m512i)(*(const vector *)lane_numbers * 2 + (u32)high), (__m512i)b);
#elif defined(__AVX2__)
    const __m256 mixed = high ? _mm256_shuffle_ps((__m256)a, (__m256)b, 0xdd)
                              : _mm256_shuffle_ps((__m256)a, (__m256)b, 0x88);

    return (vector)_mm256_permute4x64_epi64((__m256i)mixed, 0xd8);
#else
    return (vector){a[high], a[2 + high], b[high], b[2 + high]};
#endif
}
