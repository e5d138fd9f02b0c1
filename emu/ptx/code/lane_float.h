/*
 * What each floating-point operation does in one lane, written so that compilers can vectorise it.
 * Every NaN is chosen here, because the host's choice differs from a GPU's and between compilers.
 */
#pragma once

#include "ptx/code/lane_integer.h"

#include <math.h>

ALWAYS_INLINE f32 canonical_f32(f32 result)
{
    return isunordered(result, result) ? f32_from_bits(F32_NAN) : result;
}

ALWAYS_INLINE f64 quiet(f64 nan)
{
    return f64_from_bits(bits_from_f64(nan) | F64_QUIET);
}

/* Double precision passes on the payload of a NaN input, that of `first` before the others'. */
ALWAYS_INLINE f64 propagate(f64 result, f64 first, f64 second, f64 third)
{
    f64 nan = isunordered(third, third) ? third : f64_from_bits(F64_NAN);

    nan = isunordered(second, second) ? second : nan;
    nan = isunordered(first, first) ? first : nan;
    return isunordered(result, result) ? quiet(nan) : result;
}

/* clang-format off */
ALWAYS_INLINE f32 lane_add_f32(f32 a, f32 b) { return canonical_f32(a + b); }
ALWAYS_INLINE f32 lane_subtract_f32(f32 a, f32 b) { return canonical_f32(a - b); }
ALWAYS_INLINE f32 lane_multiply_f32(f32 a, f32 b) { return canonical_f32(a * b); }
ALWAYS_INLINE f32 lane_fma_f32(f32 a, f32 b, f32 c) { return canonical_f32(fmaf(a, b, c)); }
ALWAYS_INLINE f32 lane_divide_f32(f32 a, f32 b) { return canonical_f32(a / b); }
ALWAYS_INLINE f32 lane_sqrt_f32(f32 a) { return canonical_f32(sqrtf(a)); }
ALWAYS_INLINE f32 lane_rsqrt_f32(f32 a) { return canonical_f32(1 / sqrtf(a)); }
ALWAYS_INLINE f32 lane_abs_f32(f32 a) { return canonical_f32(fabsf(a)); }
ALWAYS_INLINE f32 lane_negate_f32(f32 a) { return canonical_f32(-a); }
ALWAYS_INLINE u32 lane_flush_f32(u32 a) { return a & F32_INFINITY ? a : a & F32_SIGN; }
ALWAYS_INLINE f32 lane_saturate_f32(f32 a) { return a > 0 ? (a < 1 ? a : 1) : 0; }
ALWAYS_INLINE f32 lane_nearest_f32(f32 a) { return canonical_f32(rintf(a)); }
ALWAYS_INLINE f32 lane_truncate_f32(f32 a) { return canonical_f32(truncf(a)); }
ALWAYS_INLINE f32 lane_floor_f32(f32 a) { return canonical_f32(floorf(a)); }
ALWAYS_INLINE f32 lane_ceiling_f32(f32 a) { return canonical_f32(ceilf(a)); }
ALWAYS_INLINE u32 lane_equal_f32(f32 a, f32 b) { return predicate(a == b); }
ALWAYS_INLINE u32 lane_less_f32(f32 a, f32 b) { return predicate(a < b); }
ALWAYS_INLINE u32 lane_at_most_f32(f32 a, f32 b) { return predicate(a <= b); }
ALWAYS_INLINE u32 lane_unordered_f32(f32 a, f32 b) { return predicate(isunordered(a, b)); }

ALWAYS_INLINE f64 host_add_f64(f64 a, f64 b) { return a + b; }
ALWAYS_INLINE f64 host_subtract_f64(f64 a, f64 b) { return a - b; }
ALWAYS_INLINE f64 host_multiply_f64(f64 a, f64 b) { return a * b; }
ALWAYS_INLINE f64 host_fma_f64(f64 a, f64 b, f64 c) { return fma(a, b, c); }
ALWAYS_INLINE f64 host_product_minus_f64(f64 a, f64 b, f64 c) { return fma(a, b, -c); }
ALWAYS_INLINE f64 host_minus_product_f64(f64 a, f64 b, f64 c) { return fma(-a, b, c); }
ALWAYS_INLINE f64 host_negate_f64(f64 a) { return -a; }

ALWAYS_INLINE f64 lane_add_f64(f64 a, f64 b) { return propagate(host_add_f64(a, b), b, a, 0); }
ALWAYS_INLINE f64 lane_subtract_f64(f64 a, f64 b) { return propagate(host_subtract_f64(a, b), b, a, 0); }
ALWAYS_INLINE f64 lane_multiply_f64(f64 a, f64 b) { return propagate(host_multiply_f64(a, b), b, a, 0); }
ALWAYS_INLINE f64 lane_fma_f64(f64 a, f64 b, f64 c) { return propagate(host_fma_f64(a, b, c), b, c, a); }
ALWAYS_INLINE f64 lane_product_minus_f64(f64 a, f64 b, f64 c) { return propagate(host_product_minus_f64(a, b, c), b, c, a); }
ALWAYS_INLINE f64 lane_minus_product_f64(f64 a, f64 b, f64 c) { return propagate(host_minus_product_f64(a, b, c), b, c, a); }
ALWAYS_INLINE f64 lane_negate_f64(f64 a) { return propagate(host_negate_f64(a), a, 0, 0); }
ALWAYS_INLINE f64 lane_divide_f64(f64 a, f64 b) { return propagate(a / b, a, b, 0); }
ALWAYS_INLINE f64 lane_sqrt_f64(f64 a) { return propagate(sqrt(a), a, 0, 0); }
ALWAYS_INLINE f64 lane_abs_f64(f64 a) { return propagate(fabs(a), a, 0, 0); }
ALWAYS_INLINE f64 lane_saturate_f64(f64 a) { return a > 0 ? (a < 1 ? a : 1) : 0; }
ALWAYS_INLINE f64 lane_nearest_f64(f64 a) { return propagate(rint(a), a, 0, 0); }
ALWAYS_INLINE f64 lane_truncate_f64(f64 a) { return propagate(trunc(a), a, 0, 0); }
ALWAYS_INLINE f64 lane_floor_f64(f64 a) { return propagate(floor(a), a, 0, 0); }
ALWAYS_INLINE f64 lane_ceiling_f64(f64 a) { return propagate(ceil(a), a, 0, 0); }
ALWAYS_INLINE u32 lane_equal_f64(f64 a, f64 b) { return predicate(a == b); }
ALWAYS_INLINE u32 lane_less_f64(f64 a, f64 b) { return predicate(a < b); }
ALWAYS_INLINE u32 lane_at_most_f64(f64 a, f64 b) { return predicate(a <= b); }
ALWAYS_INLINE u32 lane_unordered_f64(f64 a, f64 b) { return predicate(isunordered(a, b)); }

ALWAYS_INLINE f32 lane_f32_from_s32(s32 a) { return (f32)a; }
ALWAYS_INLINE f64 lane_f64_from_s32(s32 a) { return a; }
ALWAYS_INLINE f64 lane_f64_from_u32(u32 a) { return (s32)(a ^ F32_SIGN) + 0x1p31; }
ALWAYS_INLINE f64 lane_f64_from_f32(f32 a) { return a; }
ALWAYS_INLINE f32 lane_f32_from_f64(f64 a) { return (f32)a; }
/* clang-format on */

/*
 * A result is flushed if it is subnormal when rounded with no limit on the exponent. Some of those
 * would otherwise round up to the least normal number; twice the result shows which.
 */
ALWAYS_INLINE f32 flush_by_double(f32 result, f32 doubled)
{
    const u32 bits = bits_from_f32(canonical_f32(result));

    return f32_from_bits(fabsf(doubled) < 0x1p-125F ? bits & F32_SIGN : bits);
}

ALWAYS_INLINE f32 lane_flushed_multiply_f32(f32 a, f32 b)
{
    return flush_by_double(a * b, (a + a) * b);
}

ALWAYS_INLINE f32 lane_flushed_fma_f32(f32 a, f32 b, f32 c)
{
    return flush_by_double(fmaf(a, b, c), fmaf(a + a, b, c + c));
}

ALWAYS_INLINE f32 lane_flushed_divide_f32(f32 a, f32 b)
{
    return flush_by_double(a / b, (a + a) / b);
}

ALWAYS_INLINE f32 lane_flushed_f32_from_f64(f64 a)
{
    return isunordered(a, a) ? (f32)a : flush_by_double((f32)a, (f32)(a + a));
}

/* clang-format off */
ALWAYS_INLINE f32 lane_product_minus_f32(f32 a, f32 b, f32 c) { return lane_fma_f32(a, b, -c); }
ALWAYS_INLINE f32 lane_minus_product_f32(f32 a, f32 b, f32 c) { return lane_fma_f32(-a, b, c); }
ALWAYS_INLINE f32 lane_flushed_product_minus_f32(f32 a, f32 b, f32 c) { return lane_flushed_fma_f32(a, b, -c); }
ALWAYS_INLINE f32 lane_flushed_minus_product_f32(f32 a, f32 b, f32 c) { return lane_flushed_fma_f32(-a, b, c); }

ALWAYS_INLINE f32 lane_raise_f32(f32 a, f32 least) { return a > least ? a : least; }
ALWAYS_INLINE f32 lane_lower_f32(f32 a, f32 greatest) { return a < greatest ? a : greatest; }
/* clang-format on */

ALWAYS_INLINE s32 lane_s32_from_clamped_f32(f32 a, f32 least, f32 greatest)
{
    return (s32)lane_lower_f32(lane_raise_f32(a, least), greatest);
}

/* Minimum and maximum ignore a NaN, and take -0 to be less than +0. */
ALWAYS_INLINE f32 lane_min_f32(f32 a, f32 b)
{
    const f32 less = a < b || isunordered(b, b) ? a : b;

    return canonical_f32(a == b ? f32_from_bits(bits_from_f32(a) | bits_from_f32(b)) : less);
}

ALWAYS_INLINE f32 lane_max_f32(f32 a, f32 b)
{
    const f32 greater = a > b || isunordered(b, b) ? a : b;

    return canonical_f32(a == b ? f32_from_bits(bits_from_f32(a) & bits_from_f32(b)) : greater);
}

ALWAYS_INLINE f64 lane_min_f64(f64 a, f64 b)
{
    const f64 less = a < b || isunordered(b, b) ? a : b;

    return propagate(a == b ? f64_from_bits(bits_from_f64(a) | bits_from_f64(b)) : less, b, 0, 0);
}

ALWAYS_INLINE f64 lane_max_f64(f64 a, f64 b)
{
    const f64 greater = a > b || isunordered(b, b) ? a : b;

    return propagate(a == b ? f64_from_bits(bits_from_f64(a) & bits_from_f64(b)) : greater, b, 0,
                     0);
}

/* Both parts are exact, so the sum rounds once, in any rounding mode. */
ALWAYS_INLINE f32 lane_f32_from_u32(u32 a)
{
    return (f32)(s32)(a >> 16) * 65536 + (f32)(s32)(a & 0xffff);
}

ALWAYS_INLINE s32 lane_s32_from_f32(f32 a)
{
    const f32 inside = fabsf(a) < 0x1p31F ? a : 0;

    return (s32)((u32)(s32)inside | (predicate(a >= 0x1p31F) >> 1) |
                 (predicate(a <= -0x1p31F) << 31));
}

ALWAYS_INLINE u32 lane_u32_from_f32(f32 a)
{
    const f32 rest = a >= 0x1p31F ? a - 0x1p31F : a;
    const f32 inside = ((rest > 0) & (rest < 0x1p31F)) ? rest : 0;

    return (u32)(s32)inside | predicate(a >= 0x1p31F) << 31 | predicate(a >= 0x1p32F);
}

ALWAYS_INLINE s32 lane_s32_from_f64(f64 a)
{
    const f64 raised = a > INT32_MIN ? a : INT32_MIN;

    return (s32)(raised < INT32_MAX ? raised : INT32_MAX);
}

ALWAYS_INLINE u32 lane_f32_from_f16(u32 a)
{
    const u32 magnitude = a & 0x7fff;
    const u32 subnormal = bits_from_f32((f32)(s32)magnitude * 0x1p-24F);
    u32 bits =
        lane_select32(subnormal, (magnitude << 13) + (112U << 23), predicate(magnitude < 0x400));

    bits = lane_select32(F32_INFINITY, bits, predicate(magnitude == 0x7c00)) | (a & 0x8000) << 16;
    return lane_select32(F32_NAN, bits, predicate(magnitude > 0x7c00));
}

/* Adding a half lines a subnormal result up with the low bits, and rounds it. */
ALWAYS_INLINE u32 lane_f16_from_f32(u32 a)
{
    const u32 magnitude = a & ~F32_SIGN;
    const u32 subnormal = bits_from_f32(f32_from_bits(magnitude) + 0.5F) - bits_from_f32(0.5F);
    const u32 normal = (magnitude - (112U << 23) + 0xfff + (magnitude >> 13 & 1)) >> 13;
    const u32 bits =
        lane_select32(subnormal, lane_min_u32(normal, 0x7c00), predicate(magnitude < 113U << 23));

    return lane_select32(0x7fff, bits | (a >> 16 & 0x8000), predicate(magnitude > F32_INFINITY));
}

/* ---- Approximations, within the bounds that PTX documents but not the hardware's bits ---- */

/* A divisor so large that its reciprocal is subnormal gives zero. */
ALWAYS_INLINE f32 lane_quick_divide_f32(f32 a, f32 b)
{
    return canonical_f32(a / (fabsf(b) > 0x1p126F ? b * INFINITY : b));
}

/* sin(2 pi t) for |t| <= 1/4, by its Taylor series. */
ALWAYS_INLINE f32 sine_of_turns(f32 t)
{
    const f32 s = t * t;

    return canonical_f32(
        t * (6.28318531F +
             s * (-41.3417022F +
                  s * (81.6052493F + s * (-76.7058598F + s * (42.0586939F + s * -15.0946426F))))));
}

/* The hardware rounds this product toward zero, which decides the phase of a large angle. */
ALWAYS_INLINE f32 turns_from_radians(f32 a)
{
    const f32 nearest = a * 0.159154943F, error = fmaf(a, 0.159154943F, -nearest);
    const f32 turns = f32_from_bits(bits_from_f32(nearest) + predicate(error * nearest < 0));
    const f32 whole = rintf(turns);

    return whole == 0 ? turns : turns - whole;
}

ALWAYS_INLINE f32 lane_sin_f32(f32 a)
{
    const f32 t = turns_from_radians(a);

    return sine_of_turns(fabsf(t) > 0.25F ? copysignf(0.5F, t) - t : t);
}

ALWAYS_INLINE f32 lane_cos_f32(f32 a)
{
    const f32 t = fabsf(turns_from_radians(a));

    return t < 0x1p-16F ? 1 : sine_of_turns(0.25F - t);
}

/* The power of two is applied in two steps, to reach subnormals and infinity. */
ALWAYS_INLINE f32 lane_exp2_f32(f32 a)
{
    const f32 raised = a > -200 ? a : -200, bounded = raised < 200 ? raised : 200;
    const f32 whole = rintf(bounded), f = bounded - whole;
    const s32 first = (s32)whole >> 1, second = (s32)whole - first;
    const f32 tail =
        9.61812911e-3F + f * (1.33335581e-3F + f * (1.54035304e-4F + f * 1.52527338e-5F));
    const f32 power = 1 + f * (0.693147181F + f * (0.240226507F + f * (5.55041087e-2F + f * tail)));
    const f32 result =
        power * f32_from_bits((u32)(first + 127) << 23) * f32_from_bits((u32)(second + 127) << 23);

    return isunordered(a, a) ? f32_from_bits(F32_NAN) : result;
}

/* The fraction is brought between sqrt(1/2) and sqrt(2), where the series of atanh is short. */
ALWAYS_INLINE f32 lane_log2_f32(f32 a)
{
    const u32 bits = bits_from_f32(a < 0x1p-126F ? a * 0x1p24F : a);
    const s32 exponent = (s32)(bits - 0x3f3504f3) >> 23;
    const f32 fraction = f32_from_bits(bits - ((u32)exponent << 23));
    const f32 r = (fraction - 1) / (fraction + 1), s = r * r;
    const f32 series =
        r * (2.88539008F +
             s * (0.961796694F + s * (0.577078016F + s * (0.412198583F + s * 0.320598898F))));
    f32 result = ((f32)exponent - (a < 0x1p-126F ? 24.0F : 0)) + series;

    result = a == INFINITY ? a : result;
    result = a == 0 ? -INFINITY : result;
    return a >= 0 ? result : f32_from_bits(F32_NAN);
}
