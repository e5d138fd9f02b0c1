#include "ptx/code/scalar.h"

static unsigned width_of(u32 mode)
{
    return mode & MODE_LOW_BYTE;
}

static s64 extend(u64 bits, unsigned width, bool is_signed)
{
    return is_signed ? sign_extend(bits, width) : (s64)(bits & low_bits(width));
}

u64 scalar_multiply_high64(const u64 *in, u32 mode)
{
    const u64 a = in[0], b = in[1];
    const u64 middle = (a >> 32) * (u32)b + ((u64)(u32)a * (u32)b >> 32);
    const u64 high =
        (a >> 32) * (b >> 32) + (middle >> 32) + (((u32)a * (b >> 32) + (u32)middle) >> 32);

    if (!(mode & MODE_SIGNED))
        return high;
    return high - ((s64)a < 0 ? b : 0) - ((s64)b < 0 ? a : 0);
}

u64 scalar_divide64(const u64 *in, u32 mode)
{
    if (in[1] == 0)
        return UINT64_MAX;
    if (!(mode & MODE_SIGNED))
        return in[0] / in[1];
    return (s64)in[1] == -1 ? -in[0] : (u64)((s64)in[0] / (s64)in[1]);
}

u64 scalar_remainder64(const u64 *in, u32 mode)
{
    return in[1] ? in[0] - scalar_divide64(in, mode) * in[1] : UINT64_MAX;
}

static unsigned significant_bits(u64 bits)
{
    return bits ? 64 - (unsigned)__builtin_clzll(bits) : 0;
}

u64 scalar_leading_zeros(const u64 *in, u32 mode)
{
    return width_of(mode) - significant_bits(in[0]);
}

u64 scalar_find_bit(const u64 *in, u32 mode)
{
    const s64 number = extend(in[0], width_of(mode), mode & MODE_SIGNED);
    const unsigned count =
        significant_bits((u64)(mode & MODE_SIGNED && number < 0 ? ~number : number));

    if (count == 0)
        return UINT32_MAX;
    return mode & MODE_SHIFT_AMOUNT ? width_of(mode) - count : count - 1;
}

u64 scalar_find_nth_bit(const u64 *in, u32 mode UNUSED)
{
    const s64 offset = (s32)in[2], step = offset < 0 ? -1 : 1;
    s64 left = offset * step;

    if (offset == 0)
        return in[1] < 32 && in[0] >> in[1] & 1 ? in[1] : UINT32_MAX;
    for (s64 position = (s64)in[1]; position >= 0 && position < 32; position += step) {
        if (in[0] >> position & 1 && --left == 0)
            return (u64)position;
    }
    return UINT32_MAX;
}

u64 scalar_reverse_bits(const u64 *in, u32 mode)
{
    u64 bits = __builtin_bswap64(in[0]);

    bits = (bits & 0x0f0f0f0f0f0f0f0fU) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0fU);
    bits = (bits & 0x3333333333333333U) << 2 | (bits >> 2 & 0x3333333333333333U);
    bits = (bits & 0x5555555555555555U) << 1 | (bits >> 1 & 0x5555555555555555U);
    return bits >> (64 - width_of(mode));
}

/* PTX says that only the low byte counts, but the hardware's 64-bit forms use the whole word. */
static unsigned field_bound(u64 operand, u32 mode)
{
    return (unsigned)(width_of(mode) == 64 ? min_u64(operand, 0xff) : operand & 0xff);
}

u64 scalar_extract_field(const u64 *in, u32 mode)
{
    const unsigned width = width_of(mode), position = field_bound(in[1], mode),
                   length = field_bound(in[2], mode);

    if (length == 0)
        return 0;
    if (position >= width)
        return mode & MODE_SIGNED && in[0] >> (width - 1) ? UINT64_MAX : 0;
    return (u64)extend(in[0] >> position, (unsigned)min_u64(length, width - position),
                       mode & MODE_SIGNED);
}

u64 scalar_insert_field(const u64 *in, u32 mode)
{
    const unsigned position = field_bound(in[2], mode), length = field_bound(in[3], mode);

    if (position >= width_of(mode))
        return in[1];

    const u64 mask = low_bits(length) << position;

    return (in[1] & ~mask) | (in[0] << position & mask);
}

static unsigned shift_amount(u64 amount, u32 mode)
{
    return (unsigned)(mode & MODE_WRAP ? amount & 31 : min_u64(amount, 32));
}

u64 scalar_field_mask(const u64 *in, u32 mode)
{
    return low_bits(shift_amount(in[1], mode)) << shift_amount(in[0], mode);
}

u64 scalar_extend(const u64 *in, u32 mode)
{
    const unsigned width = shift_amount(in[1], mode);

    return width ? (u64)extend(in[0], width, mode & MODE_SIGNED) : 0;
}

/* The third input is 1 to add and -1 to subtract. */
u64 scalar_add_saturated(const u64 *in, u32 mode UNUSED)
{
    const s64 sum = (s32)in[0] + (s64)(s32)in[1] * (s32)in[2];

    return (u64)(sum < INT32_MIN ? INT32_MIN : sum > INT32_MAX ? INT32_MAX : sum);
}

u64 scalar_dot_product(const u64 *in, u32 mode)
{
    const unsigned count = mode & MODE_LOW_BYTE, width = 32 / count;
    const u64 bytes = mode & MODE_HIGH ? in[1] >> 16 : in[1];
    u64 sum = in[2];

    for (unsigned i = 0; i < count; i++) {
        sum += (u64)(extend(in[0] >> i * width, width, mode & MODE_SIGNED) *
                     extend(bytes >> i * 8, 8, mode & MODE_SECOND_SIGNED));
    }
    return sum;
}

u64 scalar_permute(const u64 *in, u32 mode)
{
    static const uint16_t patterns[][4] = {
        [PERMUTE_FORWARD] = {0x3210, 0x4321, 0x5432, 0x6543},
        [PERMUTE_BACKWARD] = {0x5670, 0x6701, 0x7012, 0x0123},
        [PERMUTE_REPLICATE8] = {0x0000, 0x1111, 0x2222, 0x3333},
        [PERMUTE_CLAMP_LEFT] = {0x3210, 0x3211, 0x3222, 0x3333},
        [PERMUTE_CLAMP_RIGHT] = {0x0000, 0x1110, 0x2210, 0x3210},
        [PERMUTE_REPLICATE16] = {0x1010, 0x3232, 0x1010, 0x3232},
    };
    const u64 both = in[1] << 32 | in[0];
    const u64 selectors = mode == PERMUTE_GENERAL ? in[2] : patterns[mode][in[2] & 3];
    u64 result = 0;

    for (unsigned i = 0; i < 4; i++) {
        const u64 selector = selectors >> 4 * i, byte = both >> 8 * (selector & 7) & 0xff;

        result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
    }
    return result;
}
