/* Integer arithmetic. */
#include "ptx/lower/family.h"

enum { ADD, SUBTRACT, WITH_CARRY = 2 };
enum { MULTIPLY_ONLY, AND_ADD, ONLY_24_BITS = 4 };
enum half { LOW, HIGH, WIDE };

static value emit_sum(struct body *body, bool subtracts, value a, value b)
{
    return subtracts ? EMIT_SIZED(body, subtract, a, b) : EMIT_SIZED(body, add, a, b);
}

/* The carry, or borrow, is kept as a predicate: -1 when it is set. */
static value emit_sum_with_flags(struct body *body, unsigned variant, value a, value b)
{
    const bool subtracts = variant & SUBTRACT, sets_carry = take(body, "cc");

    if (take(body, "sat"))
        return EMIT_SCALAR(body, scalar_add_saturated, 0, false, a, b,
                           constant(body, subtracts ? UINT32_MAX : 1));

    const value sum = emit_sum(body, subtracts, a, b);
    value total = sum;

    if (variant & WITH_CARRY)
        total =
            emit_sum(body, !subtracts, sum, emit_resize(body, body->carry, is_wide(body, a), true));
    if (sets_carry) {
        const value first =
            subtracts ? emit_less(body, a, sum, false) : emit_less(body, sum, a, false);
        const value second =
            subtracts ? emit_less(body, sum, total, false) : emit_less(body, total, sum, false);

        emit_move(body, body->carry, EMIT(body, OP_or32, first, second));
    }
    return total;
}

static void lower_sum(struct body *body, unsigned variant)
{
    const struct type type = take_type(body, TYPES_INTEGER | TYPE_PACKED);
    const struct type bits = TYPE(TYPE_BITS | (type.kind & TYPE_PACKED), type.bits);
    value parts[2];

    for (u32 i = 0; i < part_count(type); i++)
        parts[i] = emit_sum_with_flags(body, variant, read_part(body, 1, bits, i),
                                       read_part(body, 2, bits, i));
    write_result(body, type, emit_pack(body, parts, part_count(type), 16));
}

static value emit_wide_product(struct body *body, struct type type, value a, value b)
{
    return EMIT(body, is_signed(type) ? OP_multiply_wide_s32 : OP_multiply_wide_u32, a, b);
}

static value emit_product(struct body *body, struct type type, enum half half, value a, value b)
{
    if (half == LOW || (half == WIDE && type.bits < 32))
        return EMIT_SIZED(body, multiply, a, b);
    if (half == WIDE)
        return emit_wide_product(body, type, a, b);
    if (type.bits == 64)
        return EMIT_SCALAR(body, scalar_multiply_high64, is_signed(type) ? MODE_SIGNED : 0, true, a,
                           b);
    if (type.bits == 32)
        return EMIT(body, is_signed(type) ? OP_multiply_high_s32 : OP_multiply_high_u32, a, b);
    return EMIT(body, OP_shift_right_u32, EMIT(body, OP_multiply32, a, b),
                constant(body, type.bits));
}

static value emit_product_of_24_bits(struct body *body, struct type type, enum half half, value a,
                                     value b)
{
    a = emit_extend(body, a, TYPE(type.kind, 24));
    b = emit_extend(body, b, TYPE(type.kind, 24));
    if (half == LOW)
        return EMIT(body, OP_multiply32, a, b);
    return EMIT(
        body, OP_low_word,
        EMIT(body, OP_shift_right_u64, emit_wide_product(body, type, a, b), constant(body, 16)));
}

static void lower_product(struct body *body, unsigned variant)
{
    const struct type type = take_type(body, TYPES_INTEGER);
    const enum half half =
        take_one(body, type.bits == 64 || variant & ONLY_24_BITS ? "lo hi" : "lo hi wide");
    const struct type result_type = TYPE(type.kind, type.bits << (half == WIDE));
    const struct type factor_type = half == LOW ? TYPE(TYPE_BITS, type.bits) : type;
    const value a = read_at(body, 1, factor_type), b = read_at(body, 2, factor_type);
    value result = variant & ONLY_24_BITS ? emit_product_of_24_bits(body, type, half, a, b)
                                          : emit_product(body, type, half, a, b);

    if (variant & AND_ADD) {
        const value c = read_at(body, 3, TYPE(TYPE_BITS, result_type.bits));
        const bool is_plain =
            variant == AND_ADD && half == LOW && type.bits < 64 && body->modifier_count == 2;

        result = is_plain ? EMIT(body, OP_multiply_add32, a, b, c)
                          : emit_sum_with_flags(body, variant & WITH_CARRY, result, c);
    }
    write_result(body, result_type, result);
}

static void lower_division(struct body *body, unsigned wants_remainder)
{
    static const enum opcode codes[2][2] = {{OP_divide_u32, OP_divide_s32},
                                            {OP_remainder_u32, OP_remainder_s32}};
    const struct type type = take_type(body, TYPES_INTEGER);
    const value a = read_at(body, 1, type), b = read_at(body, 2, type);

    write_result(body, type,
                 type.bits == 64
                     ? EMIT_SCALAR(body, wants_remainder ? scalar_remainder64 : scalar_divide64,
                                   is_signed(type) ? MODE_SIGNED : 0, true, a, b)
                     : EMIT(body, codes[wants_remainder][is_signed(type)], a, b));
}

static void lower_extreme(struct body *body, unsigned wants_max)
{
    const struct type type = take_type(body, TYPES_INTEGER | TYPE_PACKED);
    const bool is_rectified = take(body, "relu");
    value parts[2];

    for (u32 i = 0; i < part_count(type); i++) {
        parts[i] = (wants_max ? emit_max : emit_min)(body, read_part(body, 1, type, i),
                                                     read_part(body, 2, type, i), is_signed(type));
        if (is_rectified)
            parts[i] = emit_max(body, parts[i], constant(body, 0), true);
    }
    write_result(body, type, emit_pack(body, parts, part_count(type), 16));
}

static void lower_sign_change(struct body *body, unsigned negates)
{
    const struct type type = take_type(body, TYPE_SIGNED);
    const value a = read_at(body, 1, type);

    write_result(body, type,
                 negates ? emit_sum(body, true, constant_like(body, a, 0), a) : emit_abs(body, a));
}

static void lower_sum_of_difference(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPES_INTEGER);
    const value a = read_at(body, 1, type), b = read_at(body, 2, type);
    const value difference = emit_sum(body, true, emit_max(body, a, b, is_signed(type)),
                                      emit_min(body, a, b, is_signed(type)));

    write_result(body, type, emit_sum(body, false, difference, read_at(body, 3, type)));
}

static void lower_dot_product(struct body *body, unsigned count)
{
    u32 mode = count;

    mode |= is_signed(take_type(body, TYPES_INTEGER)) ? MODE_SIGNED : 0;
    mode |= is_signed(take_type(body, TYPES_INTEGER)) ? MODE_SECOND_SIGNED : 0;
    mode |= count == 2 && take_one(body, "lo hi") == HIGH ? MODE_HIGH : 0;
    write_result(body, TYPE_U32,
                 EMIT_SCALAR(body, scalar_dot_product, mode, false, read_at(body, 1, TYPE_U32),
                             read_at(body, 2, TYPE_U32), read_at(body, 3, TYPE_U32)));
}

const struct mnemonic arithmetic_mnemonics[] = {
    {"add", lower_sum, ADD},
    {"sub", lower_sum, SUBTRACT},
    {"addc", lower_sum, ADD | WITH_CARRY},
    {"subc", lower_sum, SUBTRACT | WITH_CARRY},
    {"mul", lower_product, MULTIPLY_ONLY},
    {"mad", lower_product, AND_ADD},
    {"madc", lower_product, AND_ADD | WITH_CARRY},
    {"mul24", lower_product, ONLY_24_BITS},
    {"mad24", lower_product, AND_ADD | ONLY_24_BITS},
    {"div", lower_division, false},
    {"rem", lower_division, true},
    {"min", lower_extreme, false},
    {"max", lower_extreme, true},
    {"abs", lower_sign_change, false},
    {"neg", lower_sign_change, true},
    {"sad", lower_sum_of_difference, 0},
    {"dp2a", lower_dot_product, 2},
    {"dp4a", lower_dot_product, 4},
    {0},
};
