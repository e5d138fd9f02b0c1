#include "ptx/compile/optimizer.h"

struct usage *usage_of(const struct optimizer *optimizer, value which)
{
    if (value_info(optimizer->program, which)->kind != VALUE_VIRTUAL)
        return NULL;
    return &optimizer->usages[which - optimizer->routine->first_value];
}

const struct op *origin_of(const struct optimizer *optimizer, value which)
{
    const struct usage *usage = usage_of(optimizer, which);

    if (!usage || !usage->written_at ||
        (usage->block != optimizer->block && usage->definitions > 1))
        return NULL;
    return &optimizer->routine->code.items[usage->written_at - 1].op;
}

static bool is_unchanged_since(const struct optimizer *optimizer, value input,
                               const struct usage *result)
{
    const struct usage *usage = usage_of(optimizer, input);

    if (!usage)
        return value_info(optimizer->program, input)->kind != VALUE_ARGUMENT;
    if (usage->written_at >= result->written_at)
        return false;
    if (result->block == optimizer->block)
        return true;
    /* A loop could write the input again and skip the result, unless they are written together. */
    return usage->definitions == 1 && usage->written_at &&
           (!usage->block->is_in_loop || usage->block == result->block);
}

const struct op *recipe_of(const struct optimizer *optimizer, value which)
{
    const struct op *op = origin_of(optimizer, which);

    if (!op || !is_lane_op(op))
        return NULL;
    for (u32 i = 0; i < op->input_count; i++) {
        if (!is_unchanged_since(optimizer, op->in[i], usage_of(optimizer, which)))
            return NULL;
    }
    return op;
}

const struct op *made_by(const struct optimizer *optimizer, value which, enum opcode code)
{
    const struct op *recipe = recipe_of(optimizer, which);

    return recipe && recipe->code == code ? recipe : NULL;
}

const struct op *made_only_for_this_by(const struct optimizer *optimizer, value which,
                                       enum opcode code)
{
    const struct usage *usage = usage_of(optimizer, which);

    return usage && usage->uses == 1 && usage->block == optimizer->block
               ? made_by(optimizer, which, code)
               : NULL;
}

bool is_constant(const struct optimizer *optimizer, value which, u64 *bits)
{
    const struct value_info *info = value_info(optimizer->program, which);

    *bits = info->bits;
    return info->kind == VALUE_CONSTANT;
}

bool is_exactly(const struct optimizer *optimizer, value which, u64 expected)
{
    u64 bits;

    return is_constant(optimizer, which, &bits) && bits == expected;
}

bool may_vary(const struct optimizer *optimizer, value which)
{
    const struct value_info *info = value_info(optimizer->program, which);

    if (info->kind == VALUE_VIRTUAL)
        return usage_of(optimizer, which)->may_vary;
    if (info->kind == VALUE_SPECIAL)
        return info->bits < SPECIAL_BLOCK || info->bits == SPECIAL_THREAD_INDEX;
    return info->kind == VALUE_ARGUMENT;
}

u32 largest_of(const struct optimizer *optimizer, value which)
{
    u64 bits;

    if (is_constant(optimizer, which, &bits))
        return (u32)bits;
    return origin_of(optimizer, which) ? usage_of(optimizer, which)->largest : UINT32_MAX;
}

u32 largest_result(const struct optimizer *optimizer, const struct op *op)
{
    const u64 a = largest_of(optimizer, op->in[0]), b = largest_of(optimizer, op->in[1]);
    u64 shift;

    switch (op->code) {
    case OP_load:
        return (u32)low_bits(op->memory.element_bytes * 8U);
    case OP_f16_from_f32:
        return UINT16_MAX;
    case OP_move32:
        return (u32)a;
    case OP_add32:
        return (u32)min_u64(a + b, UINT32_MAX);
    case OP_multiply32:
        return (u32)min_u64(a * b, UINT32_MAX);
    case OP_and32:
    case OP_min_u32:
        return (u32)min_u64(a, b);
    case OP_field_u32:
        return largest_of(optimizer, op->in[2]);
    case OP_shift_right_u32:
        return is_constant(optimizer, op->in[1], &shift) ? (u32)(a >> min_u64(shift, 32)) : (u32)a;
    default:
        return UINT32_MAX;
    }
}

value narrow_constant(struct optimizer *optimizer, u64 bits)
{
    return value_known(optimizer->program, VALUE_CONSTANT, false, bits);
}

void replace_input(struct optimizer *optimizer, struct op *op, u32 input, value replacement)
{
    struct usage *old = usage_of(optimizer, op->in[input]), *new = usage_of(optimizer, replacement);

    if (old)
        old->uses--;
    if (new)
        new->uses++;
    op->in[input] = replacement;
}

void become(struct optimizer *optimizer, struct op *op, enum opcode code, value a, value b, value c)
{
    const value inputs[] = {a, b, c, NO_VALUE};

    for (u32 i = 0; i < ARRAY_SIZE(inputs); i++)
        replace_input(optimizer, op, i, inputs[i]);
    op->code = (uint8_t)code;
    op->input_count = (uint8_t)(1 + (b != NO_VALUE) + (c != NO_VALUE));
}

void become_copy(struct optimizer *optimizer, struct op *op, value source)
{
    become(optimizer, op, value_info(optimizer->program, source)->is_wide ? OP_move64 : OP_move32,
           source, NO_VALUE, NO_VALUE);
}
