/* __half. Part of cuda_fp16.h. */
#pragma once

#include "../device_types.h"

#include <math.h>

#ifdef __CUDA__
#include "../cuda_runtime.h"
#define CUEMU_HALF_INLINE __host__ __device__ CUEMU_INLINE
#else
#define CUEMU_HALF_INLINE inline
#endif

#define CUEMU_HALF_FORMULA(type, name, parameters, ...) \
    CUEMU_HALF_INLINE type name parameters              \
    {                                                   \
        return __VA_ARGS__;                             \
    }

namespace __cuemu
{

#ifdef __CUDA_ARCH__
#define CUEMU_HALF_FROM(type)                                                                \
    CUEMU_INSTRUCTION_1(half_nearest, "cvt.rn.f16." #type, u16, type)                        \
    CUEMU_INSTRUCTION_1(half_toward_zero, "cvt.rz.f16." #type, u16, type)                    \
    CUEMU_INSTRUCTION_1(half_up, "cvt.rp.f16." #type, u16, type)                             \
    CUEMU_INSTRUCTION_1(half_down, "cvt.rm.f16." #type, u16, type)                           \
    CUEMU_HALF_FORMULA(unsigned short, half_bits, (CUEMU_TYPE_##type x, cudaRoundMode mode), \
                       mode == cudaRoundNearest  ? half_nearest(x)                           \
                       : mode == cudaRoundZero   ? half_toward_zero(x)                       \
                       : mode == cudaRoundPosInf ? half_up(x)                                \
                                                 : half_down(x))

CUEMU_HALF_FROM(f32)
CUEMU_HALF_FROM(f64)
CUEMU_INSTRUCTION_1(half_value, "cvt.f32.f16", f32, u16)

#undef CUEMU_HALF_FROM
#else
CUEMU_HALF_INLINE unsigned short half_bits(double x, cudaRoundMode mode)
{
    const bool negative = __builtin_signbit(x);
    const bool outward = mode == (negative ? cudaRoundMinInf : cudaRoundPosInf);
    const double size = fabs(x);
    int exponent = -13, bits;

    if (x != x)
        return 0x7fff;
    if (size >= 65536) {
        bits = outward || mode == cudaRoundNearest || __builtin_isinf(x) ? 0x7c00 : 0x7bff;
    } else {
        if (size >= 1.0 / 16384)
            frexp(size, &exponent);
        /* Counted in last places. A carry out of the fraction lands in the exponent. */
        const double units = ldexp(size, 11 - exponent), rest = units - floor(units);

        bits = (exponent + 13) * 1024 + (int)units;
        bits += mode == cudaRoundNearest ? rest > 0.5 || (rest == 0.5 && bits % 2)
                                         : outward && rest > 0;
    }
    return (unsigned short)(negative ? bits | 0x8000 : bits);
}

CUEMU_HALF_INLINE float half_value(unsigned short bits)
{
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    const float size = exponent == 31  ? __builtin_inff()
                       : exponent == 0 ? ldexpf((float)fraction, -24)
                                       : ldexpf((float)(fraction + 1024), exponent - 25);

    if (exponent == 31 && fraction)
        return __builtin_nanf("0x3fffff");
    return bits & 0x8000 ? -size : size;
}
#endif

/* Saturates, and gives NaN the value that the GPU does. */
template <class Integer> CUEMU_HALF_INLINE Integer integer_from_whole(float whole)
{
    const Integer top_bit = (Integer)(1ull << (8 * sizeof(Integer) - 1));
    const Integer lowest = top_bit > 0 ? 0 : top_bit, highest = (Integer)~lowest;

    if (whole != whole)
        return sizeof(Integer) == 8 ? top_bit : 0;
    return whole <= (float)lowest ? lowest : whole >= (float)highest ? highest : (Integer)whole;
}

} // namespace __cuemu

#define CUEMU_HALF_INTEGERS(EACH) \
    EACH(short, short)            \
    EACH(ushort, unsigned short)  \
    EACH(int, int)                \
    EACH(uint, unsigned int)      \
    EACH(ll, long long)           \
    EACH(ull, unsigned long long)

struct __align__(2) __half
{
    __half() = default;

    CUEMU_HALF_INLINE constexpr __half(const __half_raw &raw) : __x(raw.x)
    {
    }

    CUEMU_HALF_INLINE operator __half_raw() const
    {
        return __half_raw{__x};
    }

#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define CUEMU_CONSTRUCTOR(type, through)                                                     \
    CUEMU_HALF_INLINE __half(type x) : __x(__cuemu::half_bits((through)x, cudaRoundNearest)) \
    {                                                                                        \
    }

#define CUEMU_CASTS(name, type)                                             \
    CUEMU_CONSTRUCTOR(type, float)                                          \
    CUEMU_HALF_INLINE operator type() const                                 \
    {                                                                       \
        return __cuemu::integer_from_whole<type>(__cuemu::half_value(__x)); \
    }

    CUEMU_CONSTRUCTOR(float, float)
    CUEMU_CONSTRUCTOR(double, double)
    CUEMU_HALF_INTEGERS(CUEMU_CASTS)
    CUEMU_CASTS(, char)
    CUEMU_CASTS(, signed char)
    CUEMU_CASTS(, unsigned char)
    CUEMU_CASTS(, long)
    CUEMU_CASTS(, unsigned long)

#undef CUEMU_CONSTRUCTOR
#undef CUEMU_CASTS

    CUEMU_HALF_INLINE operator float() const
    {
        return __cuemu::half_value(__x);
    }

    CUEMU_HALF_INLINE constexpr operator bool() const
    {
        return (__x & 0x7fff) != 0;
    }
#endif

protected:
    unsigned short __x;
};

#ifndef CUDA_NO_HALF
typedef __half half;
#endif
typedef __half __nv_half;

CUEMU_HALF_FORMULA(__half, __ushort_as_half, (unsigned short bits), __half_raw{bits})
CUEMU_HALF_FORMULA(__half, __short_as_half, (short bits), __half_raw{(unsigned short)bits})
CUEMU_HALF_FORMULA(unsigned short, __half_as_ushort, (__half a), __half_raw(a).x)
CUEMU_HALF_FORMULA(short, __half_as_short, (__half a), (short)__half_as_ushort(a))
CUEMU_HALF_FORMULA(float, __half2float, (__half a), __cuemu::half_value(__half_as_ushort(a)))

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

/* Every integer that rounds to a finite half is exact in a float, so going through one is safe. */
#define CUEMU_TO_HALF(name, type, through, mode) \
    CUEMU_HALF_FORMULA(__half, name, (type x),   \
                       __ushort_as_half(__cuemu::half_bits((through)x, mode)))

#define CUEMU_TO_HALF_ROUNDED(name, type)                            \
    CUEMU_TO_HALF(__##name##2half_rn, type, float, cudaRoundNearest) \
    CUEMU_TO_HALF(__##name##2half_rz, type, float, cudaRoundZero)    \
    CUEMU_TO_HALF(__##name##2half_ru, type, float, cudaRoundPosInf)  \
    CUEMU_TO_HALF(__##name##2half_rd, type, float, cudaRoundMinInf)

#define CUEMU_FROM_HALF(name, type, rounding)  \
    CUEMU_HALF_FORMULA(type, name, (__half a), \
                       __cuemu::integer_from_whole<type>(rounding(__half2float(a))))

#define CUEMU_FROM_HALF_ROUNDED(name, type)           \
    CUEMU_FROM_HALF(__half2##name##_rn, type, rintf)  \
    CUEMU_FROM_HALF(__half2##name##_rz, type, truncf) \
    CUEMU_FROM_HALF(__half2##name##_ru, type, ceilf)  \
    CUEMU_FROM_HALF(__half2##name##_rd, type, floorf)

CUEMU_TO_HALF(__float2half, float, float, cudaRoundNearest)
CUEMU_TO_HALF(__double2half, double, double, cudaRoundNearest)
CUEMU_TO_HALF_ROUNDED(float, float)
CUEMU_HALF_INTEGERS(CUEMU_TO_HALF_ROUNDED)
CUEMU_HALF_INTEGERS(CUEMU_FROM_HALF_ROUNDED)
CUEMU_FROM_HALF(__half2char_rz, signed char, truncf)
CUEMU_FROM_HALF(__half2uchar_rz, unsigned char, truncf)

#undef CUEMU_HALF_INTEGERS
#undef CUEMU_TO_HALF
#undef CUEMU_TO_HALF_ROUNDED
#undef CUEMU_FROM_HALF
#undef CUEMU_FROM_HALF_ROUNDED

/* A float has more than twice a half's digits, so rounding first to one changes no result. */
#define CUEMU_THROUGH_FLOAT(name, operation)               \
    CUEMU_HALF_FORMULA(__half, name, (__half a, __half b), \
                       __float2half(__half2float(a) operation __half2float(b)))

CUEMU_THROUGH_FLOAT(__hadd_rn, +)
CUEMU_THROUGH_FLOAT(__hsub_rn, -)
CUEMU_THROUGH_FLOAT(__hmul_rn, *)
CUEMU_THROUGH_FLOAT(__hdiv, /)

/* On the device these are the instructions that nvcc gives, which a GPU is free to fuse. */
#ifdef __CUDA_ARCH__
#define CUEMU_FUSIBLE(name, operation)                               \
    CUEMU_INSTRUCTION_2(__cuemu_half_##name, #name ".f16", u16, u16) \
    CUEMU_HALF_FORMULA(                                              \
        __half, __h##name, (__half a, __half b),                     \
        __ushort_as_half(__cuemu_half_##name(__half_as_ushort(a), __half_as_ushort(b))))
#else
#define CUEMU_FUSIBLE(name, operation) CUEMU_THROUGH_FLOAT(__h##name, operation)
#endif

CUEMU_FUSIBLE(add, +)
CUEMU_FUSIBLE(sub, -)
CUEMU_FUSIBLE(mul, *)

#undef CUEMU_THROUGH_FLOAT
#undef CUEMU_FUSIBLE

#define CUEMU_HALF_RELATIONS(EACH) \
    EACH(eq, ==) EACH(ne, !=) EACH(lt, <) EACH(le, <=) EACH(gt, >) EACH(ge, >=)

#define CUEMU_RELATION(name, relation)                                                         \
    CUEMU_HALF_FORMULA(bool, __h##name##u, (__half a, __half b),                               \
                       __hisnan(a) || __hisnan(b) || __half2float(a) relation __half2float(b)) \
    CUEMU_HALF_FORMULA(bool, __h##name, (__half a, __half b),                                  \
                       !__hisnan(a) && !__hisnan(b) && __half2float(a) relation __half2float(b))

CUEMU_HALF_FORMULA(bool, __hisnan, (__half a), (__half_as_ushort(a) & 0x7fff) > 0x7c00)
CUEMU_HALF_FORMULA(int, __hisinf, (__half a),
                   (__half_as_ushort(a) == 0x7c00) - (__half_as_ushort(a) == 0xfc00))
CUEMU_HALF_RELATIONS(CUEMU_RELATION)

#undef CUEMU_RELATION

namespace __cuemu
{
CUEMU_HALF_FORMULA(__half, half_saturate, (__half a),
                   __hgt(a, CUDART_ONE_FP16)    ? CUDART_ONE_FP16
                   : __hgt(a, CUDART_ZERO_FP16) ? a
                                                : CUDART_ZERO_FP16)

/* NaN gives way to a number, and -0 is below +0. */
CUEMU_HALF_FORMULA(__half, half_pick, (__half a, __half b, bool larger),
                   __hisnan(a)   ? (__hisnan(b) ? CUDART_NAN_FP16 : b)
                   : __hisnan(b) ? a
                   : (__hgt(a, b) || (__heq(a, b) && __half_as_short(b) < 0)) == larger ? a
                                                                                        : b)
} // namespace __cuemu

CUEMU_HALF_FORMULA(__half, __hneg, (__half a), __float2half(-__half2float(a)))
CUEMU_HALF_FORMULA(__half, __habs, (__half a), __float2half(fabsf(__half2float(a))))
CUEMU_HALF_FORMULA(__half, __hmax, (__half a, __half b), __cuemu::half_pick(a, b, true))
CUEMU_HALF_FORMULA(__half, __hmin, (__half a, __half b), __cuemu::half_pick(a, b, false))
CUEMU_HALF_FORMULA(__half, __hmax_nan, (__half a, __half b),
                   __hisnan(a) || __hisnan(b) ? CUDART_NAN_FP16 : __hmax(a, b))
CUEMU_HALF_FORMULA(__half, __hmin_nan, (__half a, __half b),
                   __hisnan(a) || __hisnan(b) ? CUDART_NAN_FP16 : __hmin(a, b))
CUEMU_HALF_FORMULA(__half, __hadd_sat, (__half a, __half b), __cuemu::half_saturate(__hadd(a, b)))
CUEMU_HALF_FORMULA(__half, __hsub_sat, (__half a, __half b), __cuemu::half_saturate(__hsub(a, b)))
CUEMU_HALF_FORMULA(__half, __hmul_sat, (__half a, __half b), __cuemu::half_saturate(__hmul(a, b)))

#define CUEMU_HALF_OPERATOR(type, symbol, function)                                           \
    CUEMU_HALF_FORMULA(type, operator symbol, (const type &a, const type &b), function(a, b)) \
    CUEMU_HALF_FORMULA(type &, operator symbol##=, (type & a, const type &b), a = function(a, b))

#define CUEMU_HALF_STEP(type, symbol, change)                         \
    CUEMU_HALF_FORMULA(type &, operator symbol, (type & a), a change) \
    CUEMU_HALF_INLINE type operator symbol(type &a, int)              \
    {                                                                 \
        const type old = a;                                           \
        a change;                                                     \
        return old;                                                   \
    }

/* `compare` starts the names of the comparisons, and `suffix` ends every name. */
#define CUEMU_HALF_OPERATORS(type, compare, suffix, divide, one)                                   \
    CUEMU_HALF_OPERATOR(type, +, __hadd##suffix)                                                   \
    CUEMU_HALF_OPERATOR(type, -, __hsub##suffix)                                                   \
    CUEMU_HALF_OPERATOR(type, *, __hmul##suffix)                                                   \
    CUEMU_HALF_OPERATOR(type, /, divide)                                                           \
    CUEMU_HALF_STEP(type, ++, += one)                                                              \
    CUEMU_HALF_STEP(type, --, -= one)                                                              \
    CUEMU_HALF_FORMULA(type, operator+, (const type &a), a)                                        \
    CUEMU_HALF_FORMULA(type, operator-, (const type &a), __hneg##suffix(a))                        \
    CUEMU_HALF_FORMULA(bool, operator==, (const type &a, const type &b),                           \
                       compare##eq##suffix(a, b))                                                  \
    CUEMU_HALF_FORMULA(bool, operator!=, (const type &a, const type &b),                           \
                       compare##neu##suffix(a, b))                                                 \
    CUEMU_HALF_FORMULA(bool, operator<, (const type &a, const type &b), compare##lt##suffix(a, b)) \
    CUEMU_HALF_FORMULA(bool, operator<=, (const type &a, const type &b),                           \
                       compare##le##suffix(a, b))                                                  \
    CUEMU_HALF_FORMULA(bool, operator>, (const type &a, const type &b), compare##gt##suffix(a, b)) \
    CUEMU_HALF_FORMULA(bool, operator>=, (const type &a, const type &b), compare##ge##suffix(a, b))

#ifndef __CUDA_NO_HALF_OPERATORS__
CUEMU_HALF_OPERATORS(__half, __h, , __hdiv, CUDART_ONE_FP16)
#endif
