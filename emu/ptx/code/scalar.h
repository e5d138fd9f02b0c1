/* The meanings of the rarer operations, which run one lane at a time. */
#pragma once

#include "ptx/code/kernel.h"

enum small_format { FORMAT_F16, FORMAT_BF16, FORMAT_TF32, FORMAT_E4M3, FORMAT_E5M2 };

/* Flags in a mode. Its low byte is a width in bits, or whatever the function's comment says. */
enum {
    MODE_LOW_BYTE = 0xff,
    MODE_SIGNED = 1 << 8,
    MODE_SECOND_SIGNED = 1 << 9,
    MODE_SATURATE = 1 << 10,
    MODE_SHIFT_AMOUNT = 1 << 11,
    MODE_WRAP = 1 << 12,
    MODE_KEEP_NAN = 1 << 13,
    MODE_HIGH = 1 << 14,
    MODE_ROUNDING_SHIFT = 16,
};

scalar_function scalar_multiply_high64, scalar_divide64, scalar_remainder64;
scalar_function scalar_leading_zeros, scalar_find_bit, scalar_find_nth_bit, scalar_reverse_bits;
scalar_function scalar_extract_field, scalar_insert_field, scalar_field_mask, scalar_extend;
scalar_function scalar_add_saturated;
scalar_function scalar_dot_product; /* low byte: the number of products */

enum permute_mode {
    PERMUTE_GENERAL,
    PERMUTE_FORWARD,
    PERMUTE_BACKWARD,
    PERMUTE_REPLICATE8,
    PERMUTE_CLAMP_LEFT,
    PERMUTE_CLAMP_RIGHT,
    PERMUTE_REPLICATE16,
};
scalar_function scalar_permute;

u64 combine(enum combiner combiner, enum number_kind number, unsigned bytes, u64 old, u64 operand);

scalar_function scalar_f32_from_integer, scalar_f64_from_integer;
scalar_function scalar_integer_from_f64;                      /* low byte: the result's width */
scalar_function scalar_small_from_f64, scalar_f32_from_small; /* low byte: a small_format */
scalar_function scalar_f64_from_f16;
scalar_function scalar_small_fma; /* f32 inputs; an f64 that rounds correctly to a small float */
scalar_function scalar_tanh, scalar_rsqrt_f64, scalar_coarse_rcp_f64, scalar_coarse_rsqrt_f64;

u32 small_float_from_f64(f64 number, enum small_format format, enum rounding rounding);
f64 f64_from_small_float(u32 bits, enum small_format format);
