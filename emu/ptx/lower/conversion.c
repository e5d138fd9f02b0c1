/* mov and cvt. */
#include "ptx/lower/family.h"
#include "ptx/lower/precision.h"

enum {
    TYPES_CONVERTED = TYPES_INTEGER | TYPES_FLOAT | TYPE_TF32 | TYPE_E4M3 | TYPE_E5M2 | TYPE_PACKED
};

struct conversion {
    struct type to, from; /* of one part */
    enum rounding rounding;
    int whole_rounding; /* an enum rounding, or -1 to keep the fraction */
    bool flushes, saturates, rectifies, stays_finite;
};

static u32 packed_count(struct body *body, const struct operand *list, struct type type)
{
    if ((list->count != 1 && list->count != 2 && list->count != 4) || type.bits < 8 * list->count)
        reject(body, "cannot split its type into %u parts", list->count);
    return list->count;
}

static void lower_move(struct body *body, unsigned variant UNUSED)
{
    const u32 length = take_vector_length(body);
    const struct type declared = take_type(body, TYPES_DATA | TYPE_PREDICATE);
    const struct type type = is_signed(declared) ? TYPE(TYPE_BITS, declared.bits) : declared;
    const struct operand *to = operand_at(body, 0), *from = operand_at(body, 1);
    value parts[4];

    if (length > 1) {
        read_elements(body, from, type, length, parts);
        for (u32 i = 0; i < length; i++)
            parts[i] = EMIT_SIZED(body, move, parts[i]);
        write_elements(body, to, type, length, parts);
    } else if (from->kind == OPERAND_LIST) {
        const u32 count = packed_count(body, from, type);

        read_elements(body, from, TYPE(TYPE_BITS, type.bits / count), count, parts);
        write_result(body, type, emit_pack(body, parts, count, type.bits / count));
    } else if (to->kind == OPERAND_LIST) {
        const u32 count = packed_count(body, to, type);
        const struct type part = TYPE(TYPE_BITS, type.bits / count);
        const value whole = read_operand(body, from, type);

        for (u32 i = 0; i < count; i++)
            parts[i] = emit_unpack(body, whole, i, part);
        write_elements(body, to, part, count, parts);
    } else {
        write_result(body, type, read_operand(body, from, type));
    }
}

static value integer_from_integer(struct body *body, const struct conversion *conversion, value a)
{
    if (conversion->saturates)
        a = emit_clamp(body, a, is_signed(conversion->from), conversion->to);
    return emit_resize(body, a, conversion->to.bits == 64, is_signed(conversion->from));
}

/* Gives an f32 where that is the destination, and otherwise an f64. */
static value float_from_integer(struct body *body, const struct conversion *conversion, value a)
{
    const bool with_sign = is_signed(conversion->from),
               wide = conversion->to.kind != TYPE_FLOAT || conversion->to.bits == 64;
    value number;

    if (!is_wide(body, a) && wide && (with_sign || conversion->from.bits < 32))
        return EMIT(body, OP_f64_from_s32, a);
    if (!is_wide(body, a) && wide)
        return EMIT(body, OP_f64_from_u32, a);
    rounding_begin(body, conversion->rounding);
    if (is_wide(body, a))
        number = EMIT_SCALAR(body, wide ? scalar_f64_from_integer : scalar_f32_from_integer,
                             with_sign ? MODE_SIGNED : 0, wide, a);
    else
        number = EMIT(
            body, with_sign || conversion->from.bits < 32 ? OP_f32_from_s32 : OP_f32_from_u32, a);
    rounding_end(body, conversion->rounding);
    return number;
}

static value round_to_whole(struct body *body, int rounding, value number)
{
    static const enum opcode codes[][2] = {[ROUND_NEAREST] = {OP_nearest_f32, OP_nearest_f64},
                                           [ROUND_ZERO] = {OP_truncate_f32, OP_truncate_f64},
                                           [ROUND_DOWN] = {OP_floor_f32, OP_floor_f64},
                                           [ROUND_UP] = {OP_ceiling_f32, OP_ceiling_f64}};

    return rounding < 0 ? number : EMIT(body, codes[rounding][is_wide(body, number)], number);
}

static value integer_from_float(struct body *body, const struct conversion *conversion,
                                value number)
{
    const struct type to = conversion->to;

    if (conversion->whole_rounding != ROUND_ZERO)
        number = round_to_whole(body, conversion->whole_rounding, number);
    if (!is_wide(body, number) && to.bits == 32 && !is_signed(to))
        return EMIT(body, OP_u32_from_f32, number);
    if (!is_wide(body, number) && to.bits <= 32)
        return emit_clamp(body, EMIT(body, OP_s32_from_f32, number), true, to);
    if (!is_wide(body, number))
        number = EMIT(body, OP_f64_from_f32, number);
    if (to.bits == 32 && is_signed(to))
        return EMIT(body, OP_s32_from_f64, number);
    return EMIT_SCALAR(body, scalar_integer_from_f64, to.bits | (is_signed(to) ? MODE_SIGNED : 0U),
                       to.bits == 64, number);
}

/* Rounding away is done on the bits, so a NaN keeps some of them. */
static value tf32_rounded_away(struct body *body, value bits, bool stays_finite)
{
    enum { ULP = 0x2000 };
    const value infinity = constant(body, F32_INFINITY), zero = constant(body, 0);
    const value was_special =
        EMIT(body, OP_equal32, EMIT(body, OP_and32, bits, infinity), infinity);

    bits = EMIT(body, OP_add32, bits,
                EMIT(body, OP_select32, zero, constant(body, ULP / 2), was_special));
    bits = EMIT(body, OP_and32, bits, constant(body, UINT32_MAX - (ULP - 1)));

    const value is_special = EMIT(body, OP_equal32, EMIT(body, OP_and32, bits, infinity), infinity);

    return EMIT(body, OP_subtract32, bits,
                EMIT(body, OP_and32, is_special, constant(body, stays_finite ? ULP : 0)));
}

static value finish_float(struct body *body, const struct conversion *conversion, value number)
{
    const struct type to = conversion->to;

    number = float_limit(body, number, conversion->saturates, conversion->rectifies);
    if (conversion->rounding == ROUND_AWAY)
        return tf32_rounded_away(body, number, conversion->stays_finite);
    if (to.kind != TYPE_FLOAT)
        return float_narrow(body, number, to, conversion->rounding,
                            (conversion->stays_finite ? MODE_SATURATE : 0U) |
                                (conversion->from.bits == 64 ? MODE_KEEP_NAN : 0U));
    if (to.bits == 64)
        return is_wide(body, number) ? number : EMIT(body, OP_f64_from_f32, number);
    if (is_wide(body, number)) {
        rounding_begin(body, conversion->rounding);
        number =
            EMIT(body, conversion->flushes ? OP_flushed_f32_from_f64 : OP_f32_from_f64, number);
        rounding_end(body, conversion->rounding);
    }
    return number;
}

static value convert(struct body *body, const struct conversion *conversion, value a)
{
    const bool gives_integer = conversion->to.kind & TYPES_INTEGER;

    if (conversion->from.kind & TYPES_INTEGER) {
        return gives_integer
                   ? integer_from_integer(body, conversion, a)
                   : finish_float(body, conversion, float_from_integer(body, conversion, a));
    }
    if (conversion->from.kind == TYPE_HALF && !gives_integer && conversion->to.bits == 64)
        a = EMIT_SCALAR(body, scalar_f64_from_f16, 0, true, a);
    else
        a = float_widen(body, a, conversion->from, false);
    /* The hardware flushes by multiplying by one, which also replaces a NaN, and not for halves. */
    if (conversion->flushes && !is_wide(body, a) && conversion->to.kind != TYPE_HALF)
        a = EMIT(body, OP_flushed_multiply_f32, a, constant(body, F32_ONE));
    if (gives_integer)
        return integer_from_float(body, conversion, a);
    return finish_float(body, conversion, round_to_whole(body, conversion->whole_rounding, a));
}

/* Two saturated fields go to the bottom, above which a third operand may fill the rest. */
static void lower_saturating_pack(struct body *body)
{
    const unsigned field = take_one(body, "u2 s2 u4 s4 u8 s8 u16 s16");
    const struct type type = TYPE(field % 2 ? TYPE_SIGNED : TYPE_UNSIGNED, 2U << field / 2);
    const value bits = constant(body, type.bits), mask = constant(body, low_bits(type.bits));

    take_one(body, "sat");
    take_one(body, "s32");

    value packed = take(body, "b32") ? read_at(body, 3, TYPE_U32) : constant(body, 0);

    for (u32 i = 1; i <= 2; i++)
        packed = EMIT(body, OP_select32, emit_clamp(body, read_at(body, i, TYPE_S32), true, type),
                      EMIT(body, OP_shift_left32, packed, bits), mask);
    write_result(body, TYPE_U32, packed);
}

static void lower_conversion(struct body *body, unsigned variant UNUSED)
{
    if (take(body, "pack")) {
        lower_saturating_pack(body);
        return;
    }

    const struct type to = take_type(body, TYPES_CONVERTED),
                      from = take_type(body, TYPES_CONVERTED & ~TYPE_TF32);
    struct conversion conversion = {.to = part_type(to), .from = part_type(from)};
    const u32 count = part_count(to);
    value parts[2];

    conversion.rounding = to.kind == TYPE_TF32 && from.kind == TYPE_FLOAT && take(body, "rna")
                              ? ROUND_AWAY
                              : take_rounding(body, &(bool){false});
    conversion.whole_rounding = take_any(body, "rni rzi rmi rpi");
    conversion.flushes =
        take(body, "ftz") || (flushes_by_default(body) && to.bits < 64 && from.bits < 64);
    conversion.saturates = take(body, "sat");
    conversion.rectifies = take(body, "relu");
    conversion.stays_finite = take(body, "satfinite");
    if (part_count(from) > count)
        reject(body, "is not supported: it has no room for both parts");
    for (u32 i = 0; i < count; i++) {
        /* Of two operands, the first goes to the upper part. */
        const value a = from.kind & TYPE_PACKED
                            ? read_part(body, 1, from, i)
                            : read_relaxed(body, operand_at(body, count - i), from);

        parts[i] = convert(body, &conversion, a);
    }
    write_relaxed(body, operand_at(body, 0), to, emit_pack(body, parts, count, conversion.to.bits));
}

const struct mnemonic conversion_mnemonics[] = {
    {"mov", lower_move, 0},
    {"cvt", lower_conversion, 0},
    {0},
};
