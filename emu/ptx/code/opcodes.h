/* The executor's operations. Every PTX instruction is lowered to a few of them. */
#pragma once

/*
 * Operations that work lane by lane and are vectorised: name, result type, input types. The
 * meaning of NAME is the function lane_NAME in the lane headers. A predicate is a u32 of all ones
 * or zeros.
 */
/* clang-format off */
#define SIMPLE_LANE_OPS(X1, X2, X3, X4)               \
    X1(move32, u32, u32)                              \
    X2(add32, u32, u32, u32)                          \
    X3(add_three32, u32, u32, u32, u32)               \
    X2(subtract32, u32, u32, u32)                     \
    X2(multiply32, u32, u32, u32)                     \
    X3(multiply_add32, u32, u32, u32, u32)            \
    X2(multiply_high_u32, u32, u32, u32)              \
    X2(multiply_high_s32, s32, s32, s32)              \
    X2(divide_u32, u32, u32, u32)                     \
    X2(divide_s32, s32, s32, s32)                     \
    X2(remainder_u32, u32, u32, u32)                  \
    X2(remainder_s32, u32, s32, s32)                  \
    X2(min_u32, u32, u32, u32)                        \
    X2(min_s32, s32, s32, s32)                        \
    X2(max_u32, u32, u32, u32)                        \
    X2(max_s32, s32, s32, s32)                        \
    X1(abs32, u32, s32)                               \
    X2(and32, u32, u32, u32)                          \
    X2(or32, u32, u32, u32)                           \
    X2(xor32, u32, u32, u32)                          \
    X2(shift_left32, u32, u32, u32)                   \
    X3(shift_left_or32, u32, u32, u32, u32)           \
    X2(shift_right_u32, u32, u32, u32)                \
    X2(shift_right_s32, s32, s32, u32)                \
    X3(field_u32, u32, u32, u32, u32)                 \
    X3(field_s32, s32, u32, u32, u32)                 \
    X1(count_ones32, u32, u32)                        \
    X4(pack_bytes, u32, u32, u32, u32, u32)           \
    X2(pack_halves, u32, u32, u32)                    \
    X3(select32, u32, u32, u32, u32)                  \
    X2(equal32, u32, u32, u32)                        \
    X2(unequal32, u32, u32, u32)                      \
    X2(less_u32, u32, u32, u32)                       \
    X2(less_s32, u32, s32, s32)                       \
    X2(at_most_u32, u32, u32, u32)                    \
    X2(at_most_s32, u32, s32, s32)                    \
    X1(move64, u64, u64)                              \
    X2(add64, u64, u64, u64)                          \
    X2(subtract64, u64, u64, u64)                     \
    X2(multiply64, u64, u64, u64)                     \
    X2(multiply_wide_u32, u64, u32, u32)              \
    X2(multiply_wide_s32, s64, s32, s32)              \
    X2(and64, u64, u64, u64)                          \
    X2(or64, u64, u64, u64)                           \
    X2(xor64, u64, u64, u64)                          \
    X2(shift_left64, u64, u64, u32)                   \
    X2(shift_right_u64, u64, u64, u32)                \
    X2(shift_right_s64, u64, u64, u32)                \
    X3(select64, u64, u64, u64, s32)                  \
    X2(equal64, u32, u64, u64)                        \
    X2(less_u64, u32, u64, u64)                       \
    X2(less_s64, u32, s64, s64)                       \
    X1(widen_u32, u64, u32)                           \
    X1(widen_s32, s64, s32)                           \
    X1(low_word, u32, u64)                            \
    X1(high_word, u32, u64)                           \
    X2(pack_words, u64, u32, u32)                     \
    X2(add_f32, f32, f32, f32)                        \
    X2(subtract_f32, f32, f32, f32)                   \
    X2(multiply_f32, f32, f32, f32)                   \
    X3(fma_f32, f32, f32, f32, f32)                   \
    X2(divide_f32, f32, f32, f32)                     \
    X1(sqrt_f32, f32, f32)                            \
    X2(min_f32, f32, f32, f32)                        \
    X2(max_f32, f32, f32, f32)                        \
    X1(abs_f32, f32, f32)                             \
    X1(negate_f32, f32, f32)                          \
    X1(flush_f32, u32, u32)                           \
    X2(flushed_multiply_f32, f32, f32, f32)           \
    X3(flushed_fma_f32, f32, f32, f32, f32)           \
    X2(flushed_divide_f32, f32, f32, f32)             \
    X1(flushed_f32_from_f64, f32, f64)                \
    X3(product_minus_f32, f32, f32, f32, f32)         \
    X3(minus_product_f32, f32, f32, f32, f32)         \
    X3(flushed_product_minus_f32, f32, f32, f32, f32) \
    X3(flushed_minus_product_f32, f32, f32, f32, f32) \
    X2(raise_f32, f32, f32, f32)                      \
    X2(lower_f32, f32, f32, f32)                      \
    X3(s32_from_clamped_f32, s32, f32, f32, f32)      \
    X1(saturate_f32, f32, f32)                        \
    X1(nearest_f32, f32, f32)                         \
    X1(truncate_f32, f32, f32)                        \
    X1(floor_f32, f32, f32)                           \
    X1(ceiling_f32, f32, f32)                         \
    X2(quick_divide_f32, f32, f32, f32)               \
    X1(rsqrt_f32, f32, f32)                           \
    X1(sin_f32, f32, f32)                             \
    X1(cos_f32, f32, f32)                             \
    X1(exp2_f32, f32, f32)                            \
    X1(log2_f32, f32, f32)                            \
    X2(equal_f32, u32, f32, f32)                      \
    X2(less_f32, u32, f32, f32)                       \
    X2(at_most_f32, u32, f32, f32)                    \
    X2(unordered_f32, u32, f32, f32)                  \
    X2(divide_f64, f64, f64, f64)                     \
    X1(sqrt_f64, f64, f64)                            \
    X2(min_f64, f64, f64, f64)                        \
    X2(max_f64, f64, f64, f64)                        \
    X1(abs_f64, f64, f64)                             \
    X1(saturate_f64, f64, f64)                        \
    X1(nearest_f64, f64, f64)                         \
    X1(truncate_f64, f64, f64)                        \
    X1(floor_f64, f64, f64)                           \
    X1(ceiling_f64, f64, f64)                         \
    X2(equal_f64, u32, f64, f64)                      \
    X2(less_f64, u32, f64, f64)                       \
    X2(at_most_f64, u32, f64, f64)                    \
    X2(unordered_f64, u32, f64, f64)                  \
    X1(f32_from_u32, f32, u32)                        \
    X1(f32_from_s32, f32, s32)                        \
    X1(f64_from_u32, f64, u32)                        \
    X1(f64_from_s32, f64, s32)                        \
    X1(u32_from_f32, u32, f32)                        \
    X1(s32_from_f32, s32, f32)                        \
    X1(s32_from_f64, s32, f64)                        \
    X1(f64_from_f32, f64, f32)                        \
    X1(f32_from_f64, f32, f64)                        \
    X1(f32_from_f16, u32, u32)                        \
    X1(f16_from_f32, u32, u32)

/* Choosing a NaN costs more than these do, so host_NAME is tried first. */
#define DOUBLE_LANE_OPS(X1, X2, X3)                   \
    X1(negate_f64, f64, f64)                          \
    X2(add_f64, f64, f64, f64)                        \
    X2(subtract_f64, f64, f64, f64)                   \
    X2(multiply_f64, f64, f64, f64)                   \
    X3(fma_f64, f64, f64, f64, f64)                   \
    X3(product_minus_f64, f64, f64, f64, f64)         \
    X3(minus_product_f64, f64, f64, f64, f64)

#define LANE_OPS(X1, X2, X3, X4) SIMPLE_LANE_OPS(X1, X2, X3, X4) DOUBLE_LANE_OPS(X1, X2, X3)

/* The rest, each run by the function run_NAME. The first group has no effect but its results. */
#define PURE_OPS(X) \
    X(scalar) X(math) X(position) X(return_address) X(clock) X(active_mask) X(barrier_result) \
    X(texture_query)

#define EFFECT_OPS(X)                                                               \
    X(load) X(store) X(atomic) X(fence) X(texture) X(formatted_store) X(rounding)   \
    X(jump) X(branch) X(call) X(call_indirect) X(return) X(exit) X(trap)            \
    X(grow_stack) X(push) X(pop) X(barrier) X(warp) X(print) X(assert) X(malloc) X(free) \
    X(bessel)
/* clang-format on */

#define OPCODE_OF_LANE_OP(name, ...) OP_##name,
#define OPCODE_OF(name) OP_##name,

enum opcode {
    LANE_OPS(OPCODE_OF_LANE_OP, OPCODE_OF_LANE_OP, OPCODE_OF_LANE_OP, OPCODE_OF_LANE_OP)
        PURE_OPS(OPCODE_OF) EFFECT_OPS(OPCODE_OF) OPCODE_COUNT,
    OP_label, /* these two exist only while compiling */
    OP_deleted,
    FIRST_PURE_OP = OP_scalar,
    FIRST_EFFECT_OP = OP_load,
};
