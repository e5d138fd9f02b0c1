/* Logic, shifts and bit fields. */
#include "ptx/lower/family.h"

enum { TYPES_LOGIC = TYPE_BITS | TYPES_INTEGER | TYPE_PREDICATE };

static u32 mode_of(struct type type)
{
    return type.bits | (is_signed(type) ? MODE_SIGNED : 0U);
}

static value read_word(struct body *body, u32 index)
{
    return read_at(body, index, TYPE_U32);
}

static bool is_small_constant(const struct operand *operand, u64 limit)
{
    return operand->kind == OPERAND_NUMBER && operand->number.bits <= limit;
}

static void lower_logic(struct body *body, unsigned which)
{
    static const enum opcode codes[][2] = {
        {OP_and32, OP_and64}, {OP_or32, OP_or64}, {OP_xor32, OP_xor64}};
    const struct type type = take_type(body, TYPES_LOGIC);

    write_result(
        body, type,
        EMIT(body, codes[which][type.bits == 64], read_at(body, 1, type), read_at(body, 2, type)));
}

static void lower_not(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPES_LOGIC);

    write_result(body, type, emit_not(body, read_at(body, 1, type)));
}

static void lower_logical_not(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPE_BITS);
    const value a = read_at(body, 1, type),
                is_zero = EMIT_SIZED(body, equal, a, constant_like(body, a, 0));

    write_result(
        body, type,
        EMIT_SIZED(body, select, constant_like(body, a, 1), constant_like(body, a, 0), is_zero));
}

/* Each input in turn chooses between the two halves of the truth table. */
static value emit_table(struct body *body, const value *inputs, u32 count, u64 table)
{
    const u32 rows = 1U << count;

    table &= low_bits(rows);
    if (table == 0 || table == low_bits(rows))
        return constant(body, table ? UINT32_MAX : 0);
    return EMIT(body, OP_select32, emit_table(body, inputs + 1, count - 1, table >> rows / 2),
                emit_table(body, inputs + 1, count - 1, table), inputs[0]);
}

static void lower_table(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPE_BITS);
    const int combination = take_any(body, "and or");
    const value inputs[] = {read_word(body, 1), read_word(body, 2), read_word(body, 3)};
    const struct operand *table = operand_at(body, 4), *flag = operand_at(body, 0)->partner;

    if (!is_small_constant(table, UINT8_MAX))
        reject(body, "needs a constant truth table");

    const value result = emit_table(body, inputs, 3, table->number.bits);

    if (combination >= 0 && flag) {
        write_operand(body, flag, TYPE_PRED,
                      EMIT(body, combination ? OP_or32 : OP_and32,
                           EMIT(body, OP_unequal32, result, constant(body, 0)),
                           read_at(body, 5, TYPE_PRED)));
    }
    write_result(body, type, result);
}

static void lower_shift(struct body *body, unsigned is_right)
{
    const struct type type = take_type(body, TYPE_BITS | TYPES_INTEGER);
    const value a = read_at(body, 1, type), amount = read_word(body, 2);

    write_result(body, type,
                 !is_right         ? EMIT_SIZED(body, shift_left, a, amount)
                 : is_signed(type) ? EMIT_SIZED(body, shift_right_s, a, amount)
                                   : EMIT_SIZED(body, shift_right_u, a, amount));
}

static u32 take_wrap_mode(struct body *body)
{
    return take_one(body, "clamp wrap") ? MODE_WRAP : 0;
}

static void lower_funnel_shift(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPE_BITS);
    const bool is_left = take_one(body, "r l");
    const value size = constant(body, 32), asked = read_word(body, 3);
    const value amount = take_wrap_mode(body) ? EMIT(body, OP_and32, asked, constant(body, 31))
                                              : EMIT(body, OP_min_u32, asked, size);
    const value rest = EMIT(body, OP_subtract32, size, amount);

    write_result(body, type,
                 EMIT(body, OP_or32,
                      EMIT(body, OP_shift_right_u32, read_word(body, 1), is_left ? rest : amount),
                      EMIT(body, OP_shift_left32, read_word(body, 2), is_left ? amount : rest)));
}

static void lower_count_ones(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPE_BITS);
    const value a = read_at(body, 1, type);
    const value low = EMIT(body, OP_count_ones32, emit_unpack(body, a, 0, TYPE_U32));

    write_result(body, TYPE_U32,
                 type.bits < 64
                     ? low
                     : EMIT(body, OP_add32, low,
                            EMIT(body, OP_count_ones32, emit_unpack(body, a, 1, TYPE_U32))));
}

static void lower_leading_zeros(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPE_BITS);

    write_result(body, TYPE_U32,
                 EMIT_SCALAR(body, scalar_leading_zeros, type.bits, false, read_at(body, 1, type)));
}

static void lower_find_bit(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPES_INTEGER);
    const u32 mode = mode_of(type) | (take(body, "shiftamt") ? MODE_SHIFT_AMOUNT : 0);

    write_result(body, TYPE_U32,
                 EMIT_SCALAR(body, scalar_find_bit, mode, false, read_at(body, 1, type)));
}

static void lower_find_nth_bit(struct body *body, unsigned variant UNUSED)
{
    write_result(body, take_type(body, TYPE_BITS),
                 EMIT_SCALAR(body, scalar_find_nth_bit, 0, false, read_word(body, 1),
                             read_word(body, 2), read_word(body, 3)));
}

static void lower_reverse(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPE_BITS);

    write_result(
        body, type,
        EMIT_SCALAR(body, scalar_reverse_bits, type.bits, type.bits == 64, read_at(body, 1, type)));
}

/* Whether the two operands from `index` are constants that give a field within 32 bits. */
static bool is_fixed_field(struct body *body, struct type type, u32 index, u32 *position,
                           u32 *length)
{
    const struct operand *first = operand_at(body, index), *second = operand_at(body, index + 1);

    *position = (u32)first->number.bits;
    *length = (u32)second->number.bits;
    return type.bits == 32 && is_small_constant(first, 31) &&
           is_small_constant(second, 32 - *position) && *length > 0;
}

static void lower_extract(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPES_INTEGER);
    const value a = read_at(body, 1, type);
    u32 position, length;
    value field;

    if (!is_fixed_field(body, type, 2, &position, &length))
        field = EMIT_SCALAR(body, scalar_extract_field, mode_of(type), type.bits == 64, a,
                            read_word(body, 2), read_word(body, 3));
    else if (is_signed(type))
        field = EMIT(body, OP_field_s32, a, constant(body, 32 - position - length),
                     constant(body, 32 - length));
    else
        field =
            EMIT(body, OP_field_u32, a, constant(body, position), constant(body, low_bits(length)));
    write_result(body, type, field);
}

static void lower_insert(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPE_BITS);
    const value field = read_at(body, 1, type), rest = read_at(body, 2, type);
    u32 position, length;

    write_result(body, type,
                 is_fixed_field(body, type, 3, &position, &length)
                     ? EMIT(body, OP_select32,
                            EMIT(body, OP_shift_left32, field, constant(body, position)), rest,
                            constant(body, low_bits(length) << position))
                     : EMIT_SCALAR(body, scalar_insert_field, type.bits, type.bits == 64, field,
                                   rest, read_word(body, 3), read_word(body, 4)));
}

static void lower_by_width(struct body *body, unsigned extends)
{
    const struct type type = take_type(body, TYPE_BITS | TYPES_INTEGER);

    write_result(body, type,
                 EMIT_SCALAR(body, extends ? scalar_extend : scalar_field_mask,
                             mode_of(type) | take_wrap_mode(body), false, read_word(body, 1),
                             read_word(body, 2)));
}

/* With a constant selector, each byte is shifted to the bottom, where packing takes it. */
static value emit_fixed_permutation(struct body *body, const value *words, u64 selectors)
{
    value bytes[4];

    for (u32 i = 0; i < 4; i++, selectors >>= 4) {
        const value word = words[selectors >> 2 & 1];
        const u64 position = (selectors & 3) * 8;

        bytes[i] = selectors & 8 ? EMIT(body, OP_field_s32, word, constant(body, 24 - position),
                                        constant(body, 31))
                                 : EMIT(body, OP_shift_right_u32, word, constant(body, position));
    }
    return emit_pack(body, bytes, 4, 8);
}

static void lower_permute(struct body *body, unsigned variant UNUSED)
{
    const u32 mode = (u32)(take_any(body, "f4e b4e rc8 ecl ecr rc16") + 1);
    const value words[] = {read_word(body, 1), read_word(body, 2), read_word(body, 3)};
    const struct operand *selector = operand_at(body, 3);

    write_result(body, take_type(body, TYPE_BITS),
                 mode == PERMUTE_GENERAL && selector->kind == OPERAND_NUMBER
                     ? emit_fixed_permutation(body, words, selector->number.bits)
                     : emit_scalar(body, scalar_permute, mode, false, words, 3));
}

const struct mnemonic bit_mnemonics[] = {
    {"and", lower_logic, 0},         {"or", lower_logic, 1},
    {"xor", lower_logic, 2},         {"not", lower_not, 0},
    {"cnot", lower_logical_not, 0},  {"lop3", lower_table, 0},
    {"shl", lower_shift, false},     {"shr", lower_shift, true},
    {"shf", lower_funnel_shift, 0},  {"popc", lower_count_ones, 0},
    {"clz", lower_leading_zeros, 0}, {"bfind", lower_find_bit, 0},
    {"fns", lower_find_nth_bit, 0},  {"brev", lower_reverse, 0},
    {"bfe", lower_extract, 0},       {"bfi", lower_insert, 0},
    {"bmsk", lower_by_width, false}, {"szext", lower_by_width, true},
    {"prmt", lower_permute, 0},      {0},
};
