/* __half2: each operation is that of __half, on both halves. Part of cuda_fp16.h. */
#pragma once

#include "half.h"

struct __align__(4) __half2
{
    __half x, y;

    __half2() = default;

    CUEMU_HALF_INLINE constexpr __half2(const __half &low, const __half &high) : x(low), y(high)
    {
    }

    CUEMU_HALF_INLINE __half2(const __half2_raw &raw) : x(__half_raw{raw.x}), y(__half_raw{raw.y})
    {
    }

    CUEMU_HALF_INLINE operator __half2_raw() const
    {
        return __half2_raw{__half_as_ushort(x), __half_as_ushort(y)};
    }
};

typedef __half2 half2;
typedef __half2 __nv_half2;

#define CUEMU_PAIR(name, parameters, low, high) \
    CUEMU_HALF_FORMULA(__half2, name, parameters, __half2(low, high))

CUEMU_PAIR(make_half2, (__half low, __half high), low, high)
CUEMU_PAIR(__halves2half2, (__half low, __half high), low, high)
CUEMU_PAIR(__half2half2, (__half a), a, a)
CUEMU_PAIR(__low2half2, (__half2 a), a.x, a.x)
CUEMU_PAIR(__high2half2, (__half2 a), a.y, a.y)
CUEMU_PAIR(__lowhigh2highlow, (__half2 a), a.y, a.x)
CUEMU_PAIR(__lows2half2, (__half2 a, __half2 b), a.x, b.x)
CUEMU_PAIR(__highs2half2, (__half2 a, __half2 b), a.y, b.y)
CUEMU_PAIR(__float2half2_rn, (float a), __float2half(a), __float2half(a))
CUEMU_PAIR(__floats2half2_rn, (float low, float high), __float2half(low), __float2half(high))
CUEMU_PAIR(__float22half2_rn, (float2 a), __float2half(a.x), __float2half(a.y))
CUEMU_HALF_FORMULA(__half, __low2half, (__half2 a), a.x)
CUEMU_HALF_FORMULA(__half, __high2half, (__half2 a), a.y)
CUEMU_HALF_FORMULA(float, __low2float, (__half2 a), __half2float(a.x))
CUEMU_HALF_FORMULA(float, __high2float, (__half2 a), __half2float(a.y))
CUEMU_HALF_FORMULA(float2, __half22float2, (__half2 a), float2{__low2float(a), __high2float(a)})

#define CUEMU_PAIR_1(name, each) CUEMU_PAIR(name, (__half2 a), each(a.x), each(a.y))
#define CUEMU_PAIR_2(name, each) \
    CUEMU_PAIR(name, (__half2 a, __half2 b), each(a.x, b.x), each(a.y, b.y))

#define CUEMU_PAIR_ARITHMETIC(name)     \
    CUEMU_PAIR_2(name##2, name)         \
    CUEMU_PAIR_2(name##2_rn, name##_rn) \
    CUEMU_PAIR_2(name##2_sat, name##_sat)

CUEMU_PAIR_ARITHMETIC(__hadd)
CUEMU_PAIR_ARITHMETIC(__hsub)
CUEMU_PAIR_ARITHMETIC(__hmul)
CUEMU_PAIR_2(__h2div, __hdiv)
CUEMU_PAIR_2(__hmax2, __hmax)
CUEMU_PAIR_2(__hmin2, __hmin)
CUEMU_PAIR_2(__hmax2_nan, __hmax_nan)
CUEMU_PAIR_2(__hmin2_nan, __hmin_nan)
CUEMU_PAIR_1(__hneg2, __hneg)
CUEMU_PAIR_1(__habs2, __habs)
CUEMU_PAIR(__hisnan2, (__half2 a), __int2half_rn(__hisnan(a.x)), __int2half_rn(__hisnan(a.y)))

#define CUEMU_PAIR_COMPARISON(name)                                                      \
    CUEMU_PAIR(__h##name##2, (__half2 a, __half2 b), __int2half_rn(__h##name(a.x, b.x)), \
               __int2half_rn(__h##name(a.y, b.y)))                                       \
    CUEMU_HALF_FORMULA(unsigned, __h##name##2_mask, (__half2 a, __half2 b),              \
                       (__h##name(a.x, b.x) ? 0xffffu : 0) |                             \
                           (__h##name(a.y, b.y) ? 0xffff0000u : 0))                      \
    CUEMU_HALF_FORMULA(bool, __hb##name##2, (__half2 a, __half2 b),                      \
                       __h##name(a.x, b.x) && __h##name(a.y, b.y))

#define CUEMU_PAIR_RELATION(name, relation) \
    CUEMU_PAIR_COMPARISON(name) CUEMU_PAIR_COMPARISON(name##u)

CUEMU_HALF_RELATIONS(CUEMU_PAIR_RELATION)

#ifndef __CUDA_NO_HALF2_OPERATORS__
CUEMU_HALF_OPERATORS(__half2, __hb, 2, __h2div, __float2half2_rn(1))
#endif

#undef CUEMU_PAIR_ARITHMETIC
#undef CUEMU_PAIR_COMPARISON
#undef CUEMU_PAIR_RELATION
