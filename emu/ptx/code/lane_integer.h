/* What each integer operation does in one lane, written so that compilers can vectorise it. */
#pragma once

#include "ptx/code/bits.h"

#include <stdbool.h>

ALWAYS_INLINE u32 predicate(bool condition)
{
    return condition ? UINT32_MAX : 0;
}

/* clang-format off */
ALWAYS_INLINE u32 lane_move32(u32 a) { return a; }
ALWAYS_INLINE u32 lane_add32(u32 a, u32 b) { return a + b; }
ALWAYS_INLINE u32 lane_add_three32(u32 a, u32 b, u32 c) { return a + b + c; }
ALWAYS_INLINE u32 lane_subtract32(u32 a, u32 b) { return a - b; }
ALWAYS_INLINE u32 lane_multiply32(u32 a, u32 b) { return a * b; }
ALWAYS_INLINE u32 lane_multiply_add32(u32 a, u32 b, u32 c) { return a * b + c; }
ALWAYS_INLINE u32 lane_multiply_high_u32(u32 a, u32 b) { return (u32)((u64)a * b >> 32); }
ALWAYS_INLINE s32 lane_multiply_high_s32(s32 a, s32 b) { return (s32)((u64)((s64)a * b) >> 32); }
ALWAYS_INLINE u32 lane_min_u32(u32 a, u32 b) { return a < b ? a : b; }
ALWAYS_INLINE s32 lane_min_s32(s32 a, s32 b) { return a < b ? a : b; }
ALWAYS_INLINE u32 lane_max_u32(u32 a, u32 b) { return a > b ? a : b; }
ALWAYS_INLINE s32 lane_max_s32(s32 a, s32 b) { return a > b ? a : b; }
ALWAYS_INLINE u32 lane_abs32(s32 a) { return a < 0 ? -(u32)a : (u32)a; }
ALWAYS_INLINE u32 lane_and32(u32 a, u32 b) { return a & b; }
ALWAYS_INLINE u32 lane_or32(u32 a, u32 b) { return a | b; }
ALWAYS_INLINE u32 lane_xor32(u32 a, u32 b) { return a ^ b; }
ALWAYS_INLINE u32 lane_shift_left32(u32 a, u32 b) { return a << (b & 31) & predicate(b < 32); }
ALWAYS_INLINE u32 lane_shift_left_or32(u32 a, u32 b, u32 c) { return a << (b & 31) | c; }
ALWAYS_INLINE u32 lane_shift_right_u32(u32 a, u32 b) { return a >> (b & 31) & predicate(b < 32); }
ALWAYS_INLINE s32 lane_shift_right_s32(s32 a, u32 b) { return a >> lane_min_u32(b, 31); }
ALWAYS_INLINE u32 lane_field_u32(u32 a, u32 right, u32 mask) { return a >> (right & 31) & mask; }
ALWAYS_INLINE u32 lane_pack_halves(u32 low, u32 high) { return (low & 0xffff) | high << 16; }
ALWAYS_INLINE u32 lane_select32(u32 a, u32 b, u32 choice) { return (a & choice) | (b & ~choice); }
ALWAYS_INLINE u32 lane_equal32(u32 a, u32 b) { return predicate(a == b); }
ALWAYS_INLINE u32 lane_unequal32(u32 a, u32 b) { return predicate(a != b); }
ALWAYS_INLINE u32 lane_less_u32(u32 a, u32 b) { return predicate(a < b); }
ALWAYS_INLINE u32 lane_less_s32(s32 a, s32 b) { return predicate(a < b); }
ALWAYS_INLINE u32 lane_at_most_u32(u32 a, u32 b) { return predicate(a <= b); }
ALWAYS_INLINE u32 lane_at_most_s32(s32 a, s32 b) { return predicate(a <= b); }

ALWAYS_INLINE u64 lane_move64(u64 a) { return a; }
ALWAYS_INLINE u64 lane_add64(u64 a, u64 b) { return a + b; }
ALWAYS_INLINE u64 lane_subtract64(u64 a, u64 b) { return a - b; }
ALWAYS_INLINE u64 lane_multiply64(u64 a, u64 b) { return a * b; }
ALWAYS_INLINE u64 lane_multiply_wide_u32(u32 a, u32 b) { return (u64)a * b; }
ALWAYS_INLINE s64 lane_multiply_wide_s32(s32 a, s32 b) { return (s64)a * b; }
ALWAYS_INLINE u64 lane_and64(u64 a, u64 b) { return a & b; }
ALWAYS_INLINE u64 lane_or64(u64 a, u64 b) { return a | b; }
ALWAYS_INLINE u64 lane_xor64(u64 a, u64 b) { return a ^ b; }
ALWAYS_INLINE u64 lane_shift_left64(u64 a, u64 b) { return a << (b & 63) & -(u64)(b < 64); }
ALWAYS_INLINE u64 lane_shift_right_u64(u64 a, u64 b) { return a >> (b & 63) & -(u64)(b < 64); }
ALWAYS_INLINE u64 lane_select64(u64 a, u64 b, s64 choice) { return b ^ ((a ^ b) & (u64)choice); }
ALWAYS_INLINE u32 lane_equal64(u64 a, u64 b) { return predicate(a == b); }
ALWAYS_INLINE u32 lane_less_u64(u64 a, u64 b) { return predicate(a < b); }
ALWAYS_INLINE u32 lane_less_s64(s64 a, s64 b) { return predicate(a < b); }
ALWAYS_INLINE u64 lane_widen_u32(u32 a) { return a; }
ALWAYS_INLINE s64 lane_widen_s32(s32 a) { return a; }
ALWAYS_INLINE u32 lane_low_word(u64 a) { return (u32)a; }
ALWAYS_INLINE u32 lane_high_word(u64 a) { return (u32)(a >> 32); }
ALWAYS_INLINE u64 lane_pack_words(u32 low, u32 high) { return (u64)high << 32 | low; }
/* clang-format on */

ALWAYS_INLINE u64 lane_shift_right_s64(u64 a, u64 b)
{
    const u64 sign = -(a >> 63);

    return lane_shift_right_u64(a ^ sign, b) ^ sign;
}

ALWAYS_INLINE s32 lane_field_s32(u32 a, u32 left, u32 right)
{
    return (s32)(a << (left & 31)) >> (right & 31);
}

ALWAYS_INLINE u32 lane_pack_bytes(u32 a, u32 b, u32 c, u32 d)
{
    return (a & 0xff) | (b & 0xff) << 8 | (c & 0xff) << 16 | d << 24;
}

ALWAYS_INLINE u32 lane_count_ones32(u32 a)
{
    a -= a >> 1 & 0x55555555;
    a = (a & 0x33333333) + (a >> 2 & 0x33333333);
    a = (a + (a >> 4)) & 0x0f0f0f0f;
    a += a >> 8;
    return (a + (a >> 16)) & 0x3f;
}

/* A double holds every 32-bit quotient closely enough, and there is a vector divide for doubles. */
ALWAYS_INLINE u32 lane_divide_u32(u32 a, u32 b)
{
    const f64 dividend = (s32)(a ^ F32_SIGN) + 0x1p31;
    const f64 divisor = (s32)(lane_max_u32(b, 2) ^ F32_SIGN) + 0x1p31;

    return lane_select32(a, (u32)(s32)(dividend / divisor), predicate(b == 1)) | predicate(b == 0);
}

ALWAYS_INLINE s32 lane_divide_s32(s32 a, s32 b)
{
    const u32 sign = predicate((a ^ b) < 0);

    return (s32)(((lane_divide_u32(lane_abs32(a), lane_abs32(b)) ^ sign) - sign) |
                 predicate(b == 0));
}

ALWAYS_INLINE u32 lane_remainder_u32(u32 a, u32 b)
{
    return (a - lane_divide_u32(a, b) * b) | predicate(b == 0);
}

ALWAYS_INLINE u32 lane_remainder_s32(s32 a, s32 b)
{
    return ((u32)a - (u32)lane_divide_s32(a, b) * (u32)b) | predicate(b == 0);
}
