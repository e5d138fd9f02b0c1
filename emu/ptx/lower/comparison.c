/* Comparisons and selections. */
#include "ptx/lower/family.h"
#include "ptx/lower/precision.h"
#include "ptx/lower/relation.h"

enum { TYPES_COMPARED = TYPE_BITS | TYPES_INTEGER | TYPES_FLOAT | TYPE_PACKED };

static bool take_flush(struct body *body, struct type type)
{
    return take(body, "ftz") || (type.bits == 32 && flushes_by_default(body));
}

/* Gives one result for each half of a packed type, or else the result and its opposite. */
static void emit_test(struct body *body, struct type type, value results[2])
{
    static const enum opcode combinations[] = {OP_and32, OP_or32, OP_xor32};
    const struct type part = part_type(type);
    const unsigned relation = take_relation(body);
    const int combination = take_any(body, "and or xor");
    const bool is_float = type.kind & TYPES_FLOAT, flushes = is_float && take_flush(body, type);

    for (u32 i = 0; i < part_count(type); i++) {
        value in[2];

        for (u32 side = 0; side < 2; side++) {
            in[side] = read_part(body, 1 + side, type, i);
            if (is_float)
                in[side] = float_widen(body, in[side], part, flushes);
        }
        results[i] = emit_comparison(body, relation, part, in[0], in[1]);
    }
    if (part_count(type) == 1)
        results[1] = emit_not(body, results[0]);
    for (u32 i = 0; combination >= 0 && i < 2; i++)
        results[i] = EMIT(body, combinations[combination], results[i], read_at(body, 3, TYPE_PRED));
}

static void lower_set_predicate(struct body *body, unsigned variant UNUSED)
{
    const struct operand *second = operand_at(body, 0)->partner;
    value results[2];

    emit_test(body, take_type(body, TYPES_COMPARED), results);
    write_result(body, TYPE_PRED, results[0]);
    if (second)
        write_operand(body, second, TYPE_PRED, results[1]);
}

static void lower_set(struct body *body, unsigned variant UNUSED)
{
    const struct type result_type = take_type(body, TYPES_COMPARED),
                      type = take_type(body, TYPES_COMPARED);
    const u32 truth = result_type.kind & TYPE_FLOAT    ? F32_ONE
                      : result_type.kind & TYPE_HALF   ? 0x3c00
                      : result_type.kind & TYPE_BFLOAT ? F32_ONE >> 16
                                                       : UINT32_MAX;
    value results[2];

    emit_test(body, type, results);
    for (u32 i = 0; i < part_count(type); i++)
        results[i] = EMIT(body, OP_and32, results[i], constant(body, truth));
    write_result(body, result_type, emit_pack(body, results, part_count(type), 16));
}

static void lower_select(struct body *body, unsigned by_sign)
{
    const struct type declared = take_type(body, TYPES_DATA);
    const struct type type = is_signed(declared) ? TYPE(TYPE_BITS, declared.bits) : declared;
    const struct type choice_type = by_sign ? take_type(body, TYPE_SIGNED | TYPE_FLOAT) : TYPE_PRED;
    value choice = read_at(body, 3, choice_type);

    if (choice_type.kind == TYPE_FLOAT)
        choice = float_widen(body, choice, choice_type, take_flush(body, choice_type));
    if (by_sign)
        choice = emit_comparison(body, AT_LEAST, choice_type, choice, constant(body, 0));
    write_result(body, type,
                 EMIT_SIZED(body, select, read_at(body, 1, type), read_at(body, 2, type), choice));
}

const struct mnemonic comparison_mnemonics[] = {
    {"setp", lower_set_predicate, 0},
    {"set", lower_set, 0},
    {"selp", lower_select, false},
    {"slct", lower_select, true},
    {0},
};
