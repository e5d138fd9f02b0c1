#include "ptx/code/lane_float.h"
#include "ptx/code/scalar.h"

struct layout {
    int fraction_bits, exponent_bits;
    u32 largest, overflow, nan;
};

static const struct layout layouts[] = {
    [FORMAT_F16] = {10, 5, 0x7bff, 0x7c00, 0x7fff},
    [FORMAT_BF16] = {7, 8, 0x7f7f, 0x7f80, 0x7fff},
    [FORMAT_TF32] = {10, 8, 0x3fbff, 0x3fc00, 0x3ffff},
    [FORMAT_E4M3] = {3, 4, 0x7e, 0x7f, 0x7f}, /* has no infinity */
    [FORMAT_E5M2] = {2, 5, 0x7b, 0x7c, 0x7f},
};

static int least_exponent(const struct layout *layout)
{
    return 2 - (1 << (layout->exponent_bits - 1));
}

static u32 sign_bit(const struct layout *layout)
{
    return 1U << (layout->fraction_bits + layout->exponent_bits);
}

u32 small_float_from_f64(f64 number, enum small_format format, enum rounding rounding)
{
    const struct layout *layout = &layouts[format];
    const u32 sign = signbit(number) ? sign_bit(layout) : 0;
    const bool is_inward = rounding == ROUND_ZERO || rounding == (sign ? ROUND_UP : ROUND_DOWN);

    if (isnan(number))
        return layout->nan;
    if (isinf(number))
        return sign | layout->overflow;

    const int least = least_exponent(layout);
    const int exponent = number == 0 || ilogb(number) < least ? least : ilogb(number);
    const f64 units = ldexp(fabs(number), layout->fraction_bits - exponent);
    const f64 rounded = rounding == ROUND_NEAREST ? rint(units)
                        : is_inward               ? floor(units)
                                                  : ceil(units);
    const u32 bits = ((u32)(exponent - least) << layout->fraction_bits) + (u32)rounded;

    if (bits > layout->largest)
        return sign | (is_inward ? layout->largest : layout->overflow);
    return sign | bits;
}

f64 f64_from_small_float(u32 bits, enum small_format format)
{
    const struct layout *layout = &layouts[format];
    const u32 magnitude = bits & (sign_bit(layout) - 1);
    const int steps = (int)max_u64(magnitude >> layout->fraction_bits, 1) - 1;
    f64 number = ldexp(magnitude - ((u32)steps << layout->fraction_bits),
                       least_exponent(layout) + steps - layout->fraction_bits);

    if (magnitude > layout->largest)
        number = magnitude == layout->overflow && magnitude != layout->nan ? INFINITY : NAN;
    return bits & sign_bit(layout) ? -number : number;
}

u64 scalar_small_from_f64(const u64 *in, u32 mode)
{
    const enum small_format format = mode & MODE_LOW_BYTE;
    const struct layout *layout = &layouts[format];
    const f64 number = f64_from_bits(in[0]);
    const u32 bits = small_float_from_f64(number, format, mode >> MODE_ROUNDING_SHIFT);
    const u32 sign = bits & sign_bit(layout);

    if (mode & MODE_KEEP_NAN && isnan(number))
        return (signbit(number) ? sign_bit(layout) : 0) | layout->overflow |
               (bits_from_f64(quiet(number)) >> (52 - layout->fraction_bits) &
                low_bits((unsigned)layout->fraction_bits));
    if (mode & MODE_SATURATE && !isnan(number) && (bits ^ sign) > layout->largest)
        return sign | layout->largest;
    return bits;
}

u64 scalar_f32_from_small(const u64 *in, u32 mode)
{
    return bits_from_f32(
        canonical_f32((f32)f64_from_small_float((u32)in[0], mode & MODE_LOW_BYTE)));
}

u64 scalar_f64_from_f16(const u64 *in, u32 mode UNUSED)
{
    const f64 number = f64_from_small_float((u32)in[0] & 0xffff, FORMAT_F16);

    return bits_from_f64(number) | (isnan(number) ? (in[0] & 0x3ff) << 42 : 0);
}

/* An inexact sum is rounded to odd, so that rounding it again does no harm. */
u64 scalar_small_fma(const u64 *in, u32 mode UNUSED)
{
    const f64 product = (f64)f32_from_bits((u32)in[0]) * f32_from_bits((u32)in[1]);
    const f64 addend = f32_from_bits((u32)in[2]), sum = product + addend, moved = sum - product;
    const f64 error = (product - (sum - moved)) + (addend - moved);
    const u64 bits = bits_from_f64(sum);

    if (!isfinite(sum) || error == 0 || bits & 1)
        return bits;
    return (error > 0) == (sum > 0) ? bits + 1 : bits - 1;
}

/* Zero is set apart because some compilers' conversions give -0 when rounding down. */
u64 scalar_f32_from_integer(const u64 *in, u32 mode)
{
    return in[0] ? bits_from_f32(mode & MODE_SIGNED ? (f32)(s64)in[0] : (f32)in[0]) : 0;
}

u64 scalar_f64_from_integer(const u64 *in, u32 mode)
{
    return in[0] ? bits_from_f64(mode & MODE_SIGNED ? (f64)(s64)in[0] : (f64)in[0]) : 0;
}

u64 scalar_integer_from_f64(const u64 *in, u32 mode)
{
    const f64 number = f64_from_bits(in[0]);
    const unsigned width = mode & MODE_LOW_BYTE;
    const u64 top_bit = (u64)1 << (width - 1);

    if (isnan(number))
        return top_bit;
    if (!(mode & MODE_SIGNED))
        return number <= 0 ? 0 : number >= 2 * (f64)top_bit ? low_bits(width) : (u64)number;
    if (number >= (f64)top_bit)
        return top_bit - 1;
    return number <= -(f64)top_bit ? -top_bit : (u64)(s64)number;
}

u64 scalar_tanh(const u64 *in, u32 mode UNUSED)
{
    return bits_from_f32(canonical_f32(tanhf(f32_from_bits((u32)in[0]))));
}

u64 scalar_rsqrt_f64(const u64 *in, u32 mode UNUSED)
{
    return bits_from_f64(lane_divide_f64(1, lane_sqrt_f64(f64_from_bits(in[0]))));
}

/* The coarse approximations see and give only the upper word, with subnormals flushed. */
static u64 upper_word(u64 bits)
{
    return bits & F64_INFINITY ? bits & ~(u64)UINT32_MAX : bits & F64_SIGN;
}

static u64 coarse_result(f64 result)
{
    if (isnan(result))
        return (u64)F32_NAN << 32;
    return upper_word(bits_from_f64(result));
}

u64 scalar_coarse_rcp_f64(const u64 *in, u32 mode UNUSED)
{
    return coarse_result(1 / f64_from_bits(upper_word(in[0])));
}

u64 scalar_coarse_rsqrt_f64(const u64 *in, u32 mode UNUSED)
{
    return coarse_result(1 / sqrt(f64_from_bits(upper_word(in[0]))));
}
