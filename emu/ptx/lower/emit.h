/* Builds operations. */
#pragma once

#include "ptx/lower/body.h"

static inline bool is_wide(const struct body *body, value which)
{
    return value_info(body->program, which)->is_wide;
}

value new_register(struct body *body, bool wide);
value constant(struct body *body, u64 bits);
value constant_like(struct body *body, value model, u64 bits);
value wide_constant(struct body *body, u64 bits);
value argument_register(struct body *body, u32 number);

/* The operation stays where it is only until the next one is emitted. */
struct op *emit_op(struct body *body, enum opcode code, const value *inputs, size_t count);
struct op *last_op(const struct body *body);
value add_output(struct body *body, struct op *op, bool wide);
value emit_lane_op(struct body *body, enum opcode code, const value *inputs, size_t count);
value emit_scalar(struct body *body, scalar_function *function, u32 mode, bool wide,
                  const value *inputs, size_t count);
void emit_move(struct body *body, value to, value from);

/* An array and its length. The arguments are evaluated once, as sizeof evaluates nothing. */
#define VALUES(...) (const value[]){__VA_ARGS__}, ARRAY_SIZE(((const value[]){__VA_ARGS__}))
#define EMIT(body, code, ...) emit_lane_op(body, code, VALUES(__VA_ARGS__))
#define EMIT_SCALAR(body, function, mode, wide, ...) \
    emit_scalar(body, function, mode, wide, VALUES(__VA_ARGS__))
/* The 32- or 64-bit form of an operation, to suit its first input. */
value emit_sized(struct body *body, enum opcode narrow, enum opcode wide, const value *inputs,
                 size_t count);
#define EMIT_SIZED(body, name, ...) \
    emit_sized(body, OP_##name##32, OP_##name##64, VALUES(__VA_ARGS__))

u32 new_label(struct body *body);
void emit_label(struct body *body, u32 label);
void emit_jump(struct body *body, u32 label);
void emit_branch(struct body *body, value condition, bool negated, u32 label);
void emit_warp_sync(struct body *body, value members);

value emit_not(struct body *body, value a);
value emit_resize(struct body *body, value a, bool wide, bool with_sign);
value emit_extend(struct body *body, value a, struct type type);
/* Element `index` of a value that packs several of `type`. */
value emit_unpack(struct body *body, value packed, u32 index, struct type type);
value emit_pack(struct body *body, const value *parts, u32 count, u32 part_bits);
value emit_less(struct body *body, value a, value b, bool with_sign);
value emit_min(struct body *body, value a, value b, bool with_sign);
value emit_max(struct body *body, value a, value b, bool with_sign);
value emit_abs(struct body *body, value a);
/* Limits a signed or unsigned value to the range of `type`. */
value emit_clamp(struct body *body, value a, bool with_sign, struct type type);
