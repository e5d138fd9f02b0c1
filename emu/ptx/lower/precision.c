#include "ptx/lower/precision.h"

#include "ptx/lower/emit.h"
#include "ptx/lower/modifier.h"

/* Devices before sm_20 had no single-precision subnormals. */
bool flushes_by_default(const struct body *body)
{
    return body->program->module->target < 20;
}

enum rounding take_rounding(struct body *body, bool *is_given)
{
    const int rounding = take_any(body, "rn rz rm rp");

    *is_given = rounding >= 0;
    return *is_given ? (enum rounding)rounding : ROUND_NEAREST;
}

void rounding_begin(struct body *body, enum rounding rounding)
{
    if (rounding != ROUND_NEAREST)
        emit_op(body, OP_rounding, NULL, 0)->mode = rounding;
}

void rounding_end(struct body *body, enum rounding rounding)
{
    if (rounding != ROUND_NEAREST)
        emit_op(body, OP_rounding, NULL, 0)->mode = ROUND_NEAREST;
}

static enum small_format format_of(struct type type)
{
    return type.kind & TYPE_HALF     ? FORMAT_F16
           : type.kind & TYPE_BFLOAT ? FORMAT_BF16
           : type.kind & TYPE_TF32   ? FORMAT_TF32
           : type.kind & TYPE_E4M3   ? FORMAT_E4M3
                                     : FORMAT_E5M2;
}

value float_flush(struct body *body, value bits, struct type type)
{
    if (type.bits == 32)
        return EMIT(body, OP_flush_f32, bits);
    if (type.bits != 16)
        return bits;

    const value exponent =
        EMIT(body, OP_and32, bits, constant(body, type.kind == TYPE_HALF ? 0x7c00 : 0x7f80));

    return EMIT(body, OP_select32, EMIT(body, OP_and32, bits, constant(body, 0x8000)), bits,
                EMIT(body, OP_equal32, exponent, constant(body, 0)));
}

value float_widen(struct body *body, value bits, struct type type, bool flushes)
{
    if (flushes)
        bits = float_flush(body, bits, type);
    if (type.kind == TYPE_FLOAT)
        return bits;
    if (type.kind == TYPE_HALF)
        return EMIT(body, OP_f32_from_f16, bits);
    if (type.kind == TYPE_BFLOAT)
        return EMIT(body, OP_shift_left32, bits, constant(body, 16));
    return EMIT_SCALAR(body, scalar_f32_from_small, format_of(type), false, bits);
}

value float_narrow(struct body *body, value number, struct type type, enum rounding rounding,
                   u32 flags)
{
    if (type.kind == TYPE_HALF && rounding == ROUND_NEAREST && !flags && !is_wide(body, number))
        return EMIT(body, OP_f16_from_f32, number);
    if (!is_wide(body, number))
        number = EMIT(body, OP_f64_from_f32, number);

    const value bits =
        EMIT_SCALAR(body, scalar_small_from_f64,
                    format_of(type) | flags | (u32)rounding << MODE_ROUNDING_SHIFT, false, number);

    return type.kind == TYPE_TF32 ? EMIT(body, OP_shift_left32, bits, constant(body, 13)) : bits;
}

value float_limit(struct body *body, value number, bool saturates, bool rectifies)
{
    if (saturates)
        return EMIT_SIZED(body, saturate_f, number);
    if (!rectifies)
        return number;

    const value zero = constant_like(body, number, 0);

    return EMIT_SIZED(body, select, zero, number, EMIT_SIZED(body, at_most_f, number, zero));
}
