#include "ptx/lower/emit.h"

#define WIDE(type, bit) (sizeof(type) / sizeof(u64) << (bit))
#define WIDTHS_1(name, result, a) WIDE(result, 7) | WIDE(a, 0),
#define WIDTHS_2(name, result, a, b) WIDE(b, 1) | WIDTHS_1(name, result, a)
#define WIDTHS_3(name, result, a, b, c) WIDE(c, 2) | WIDTHS_2(name, result, a, b)
#define WIDTHS_4(name, result, a, b, c, d) WIDE(d, 3) | WIDTHS_3(name, result, a, b, c)

/* For each lane operation, a bit for each wide input, and the top bit for a wide result. */
static const uint8_t widths[] = {LANE_OPS(WIDTHS_1, WIDTHS_2, WIDTHS_3, WIDTHS_4)};

value new_register(struct body *body, bool wide)
{
    return value_new(body->program, VALUE_VIRTUAL, wide);
}

value constant(struct body *body, u64 bits)
{
    return value_known(body->program, VALUE_CONSTANT, false, bits);
}

value wide_constant(struct body *body, u64 bits)
{
    return value_known(body->program, VALUE_CONSTANT, true, bits);
}

value constant_like(struct body *body, value model, u64 bits)
{
    return value_known(body->program, VALUE_CONSTANT, is_wide(body, model), bits);
}

value argument_register(struct body *body, u32 number)
{
    return value_known(body->program, VALUE_ARGUMENT, false, number);
}

struct op *emit_op(struct body *body, enum opcode code, const value *inputs, size_t count)
{
    program_check_op_count(body->program, ++body->program->op_count);

    struct instruction *instruction = APPEND(body->program->arena, body->routine->code);

    *instruction =
        (struct instruction){{.code = (uint8_t)code, .input_count = (uint8_t)count}, body->line};
    for (size_t i = 0; i < count; i++)
        instruction->op.in[i] = inputs[i];
    return &instruction->op;
}

struct op *last_op(const struct body *body)
{
    return &body->routine->code.items[body->routine->code.count - 1].op;
}

value add_output(struct body *body, struct op *op, bool wide)
{
    op->out[op->output_count] = new_register(body, wide);
    return op->out[op->output_count++];
}

value emit_lane_op(struct body *body, enum opcode code, const value *inputs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (is_wide(body, inputs[i]) != (widths[code] >> i & 1))
            reject(body, "is not supported with operands of these sizes");
    }
    return add_output(body, emit_op(body, code, inputs, count), widths[code] >> 7);
}

value emit_sized(struct body *body, enum opcode narrow, enum opcode wide, const value *inputs,
                 size_t count)
{
    return emit_lane_op(body, is_wide(body, inputs[0]) ? wide : narrow, inputs, count);
}

value emit_scalar(struct body *body, scalar_function *function, u32 mode, bool wide,
                  const value *inputs, size_t count)
{
    struct op *op = emit_op(body, OP_scalar, inputs, count);

    op->scalar.function = function;
    op->scalar.mode = mode;
    return add_output(body, op, wide);
}

void emit_move(struct body *body, value to, value from)
{
    if (is_wide(body, to) != is_wide(body, from))
        reject(body, "is not supported with a result of this size");

    struct op *op = emit_op(body, is_wide(body, to) ? OP_move64 : OP_move32, &from, 1);

    op->out[op->output_count++] = to;
}

u32 new_label(struct body *body)
{
    return body->routine->label_count++;
}

void emit_label(struct body *body, u32 label)
{
    emit_op(body, OP_label, NULL, 0)->branch.target = label;
}

void emit_jump(struct body *body, u32 label)
{
    emit_op(body, OP_jump, NULL, 0)->branch.target = label;
}

void emit_branch(struct body *body, value condition, bool negated, u32 label)
{
    struct op *op = emit_op(body, OP_branch, VALUES(condition, constant(body, 0)));

    op->branch.target = label;
    op->branch.test = TEST_EITHER;
    op->branch.negated = negated;
}

value emit_not(struct body *body, value a)
{
    return EMIT_SIZED(body, xor, a, constant_like(body, a, UINT64_MAX));
}

value emit_resize(struct body *body, value a, bool wide, bool with_sign)
{
    if (is_wide(body, a) == wide)
        return a;
    return EMIT(body, !wide ? OP_low_word : with_sign ? OP_widen_s32 : OP_widen_u32, a);
}

value emit_extend(struct body *body, value a, struct type type)
{
    if (type.bits >= 32 || type.kind == TYPE_PREDICATE)
        return a;
    return emit_unpack(body, a, 0, type);
}

value emit_unpack(struct body *body, value packed, u32 index, struct type type)
{
    u32 position = index * type.bits;

    if (type.bits == 64)
        return packed;
    if (is_wide(body, packed))
        packed = EMIT(body, position < 32 ? OP_low_word : OP_high_word, packed);
    position %= 32;
    if (type.bits == 32)
        return packed;
    if (is_signed(type))
        return EMIT(body, OP_field_s32, packed, constant(body, 32 - type.bits - position),
                    constant(body, 32U - type.bits));
    if (position == 0)
        return EMIT(body, OP_and32, packed, constant(body, low_bits(type.bits)));
    return EMIT(body, OP_field_u32, packed, constant(body, position),
                constant(body, low_bits(type.bits)));
}

value emit_pack(struct body *body, const value *parts, u32 count, u32 part_bits)
{
    if (count == 1)
        return parts[0];
    if (count * part_bits == 64) {
        const value low = emit_pack(body, parts, count / 2, part_bits);

        return EMIT(body, OP_pack_words, low,
                    emit_pack(body, parts + count / 2, count / 2, part_bits));
    }
    if (part_bits == 16)
        return EMIT(body, OP_pack_halves, parts[0], parts[1]);
    if (count == 2)
        return EMIT(body, OP_pack_bytes, parts[0], parts[1], constant(body, 0), constant(body, 0));
    return emit_lane_op(body, OP_pack_bytes, parts, 4);
}

value emit_less(struct body *body, value a, value b, bool with_sign)
{
    return with_sign ? EMIT_SIZED(body, less_s, a, b) : EMIT_SIZED(body, less_u, a, b);
}

value emit_min(struct body *body, value a, value b, bool with_sign)
{
    if (is_wide(body, a))
        return EMIT(body, OP_select64, a, b, emit_less(body, a, b, with_sign));
    return EMIT(body, with_sign ? OP_min_s32 : OP_min_u32, a, b);
}

value emit_max(struct body *body, value a, value b, bool with_sign)
{
    if (is_wide(body, a))
        return EMIT(body, OP_select64, b, a, emit_less(body, a, b, with_sign));
    return EMIT(body, with_sign ? OP_max_s32 : OP_max_u32, a, b);
}

value emit_abs(struct body *body, value a)
{
    if (!is_wide(body, a))
        return EMIT(body, OP_abs32, a);
    return emit_max(body, a, EMIT(body, OP_subtract64, wide_constant(body, 0), a), true);
}

value emit_clamp(struct body *body, value a, bool with_sign, struct type type)
{
    const unsigned have = (is_wide(body, a) ? 64U : 32U) - with_sign,
                   want = (unsigned)type.bits - is_signed(type);

    if (with_sign && (!is_signed(type) || want < have))
        a = emit_max(body, a, constant_like(body, a, is_signed(type) ? ~low_bits(want) : 0), true);
    if (want < have)
        a = emit_min(body, a, constant_like(body, a, low_bits(want)), with_sign);
    return a;
}

void emit_warp_sync(struct body *body, value members)
{
    emit_op(body, OP_warp, VALUES(members, constant(body, 0)))->warp =
        (struct warp_form){.action = WARP_SYNC, .waits = true};
}
