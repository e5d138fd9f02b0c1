/* Floating-point arithmetic in every precision. */
#include "ptx/lower/family.h"
#include "ptx/lower/precision.h"

/* What an instruction's modifiers ask for. */
struct manner {
    struct type type, part;
    enum rounding rounding;
    bool has_rounding, flushes, saturates, rectifies;
    bool is_approximate, is_full_range, keeps_nan, has_xor_sign, takes_magnitudes;
};

enum calculation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    FMA,
    DIVIDE,
    RECIPROCAL,
    SQRT,
    RSQRT,
    MINIMUM,
    MAXIMUM,
    ABS,
    NEGATE,
    SIN,
    COS,
    EXP2,
    LOG2,
    TANH,
};

static const struct {
    u32 input_count;
    enum opcode single, twice;
} calculations[] = {
    [ADD] = {2, OP_add_f32, OP_add_f64},
    [SUBTRACT] = {2, OP_subtract_f32, OP_subtract_f64},
    [MULTIPLY] = {2, OP_multiply_f32, OP_multiply_f64},
    [FMA] = {3, OP_fma_f32, OP_fma_f64},
    [DIVIDE] = {2, OP_divide_f32, OP_divide_f64},
    [RECIPROCAL] = {1, OP_divide_f32, OP_divide_f64},
    [SQRT] = {1, OP_sqrt_f32, OP_sqrt_f64},
    [RSQRT] = {1, OP_rsqrt_f32, OP_rsqrt_f32},
    [MINIMUM] = {2, OP_min_f32, OP_min_f64},
    [MAXIMUM] = {2, OP_max_f32, OP_max_f64},
    [ABS] = {1, OP_abs_f32, OP_abs_f64},
    [NEGATE] = {1, OP_negate_f32, OP_negate_f64},
    [SIN] = {1, OP_sin_f32, OP_sin_f32},
    [COS] = {1, OP_cos_f32, OP_cos_f32},
    [EXP2] = {1, OP_exp2_f32, OP_exp2_f32},
    [LOG2] = {1, OP_log2_f32, OP_log2_f32},
    [TANH] = {1, OP_scalar, OP_scalar},
};

/* For these, flushing the result afterwards would not be the same. */
static const enum opcode flushed_forms[ARRAY_SIZE(calculations)] = {
    [MULTIPLY] = OP_flushed_multiply_f32,
    [FMA] = OP_flushed_fma_f32,
    [DIVIDE] = OP_flushed_divide_f32,
    [RECIPROCAL] = OP_flushed_divide_f32,
};

static struct manner take_manner(struct body *body, enum calculation calculation)
{
    struct manner manner = {.type = take_type(body, TYPES_FLOAT | TYPE_PACKED)};

    manner.part = part_type(manner.type);
    if (body->modifier_count > 1) {
        manner.flushes = take(body, "ftz");
        if (calculation <= SQRT)
            manner.rounding = take_rounding(body, &manner.has_rounding);
        manner.saturates = calculation <= FMA && take(body, "sat");
        manner.rectifies = calculation == FMA && take(body, "relu");
        manner.is_approximate = calculation >= DIVIDE && take(body, "approx");
        manner.is_full_range = calculation == DIVIDE && take(body, "full");
        if (calculation == MINIMUM || calculation == MAXIMUM) {
            manner.keeps_nan = take(body, "NaN");
            manner.has_xor_sign = take(body, "xorsign");
            manner.takes_magnitudes = take(body, "abs");
        }
    }
    manner.flushes |= manner.type.bits == 32 && flushes_by_default(body);
    if (manner.part.bits == 16 && manner.rounding != ROUND_NEAREST)
        reject(body, "is not supported: half precision rounds only to nearest");
    return manner;
}

/* Widening a half loses the sign of a NaN. */
static value read_sign(struct body *body, const struct manner *manner, u32 operand, u32 part)
{
    return EMIT(body, OP_shift_left32, read_part(body, operand, manner->type, part),
                constant(body, 32U - manner->part.bits));
}

static value emit_extreme(struct body *body, const struct manner *manner, enum opcode code, value a,
                          value b, u32 part)
{
    const value magnitude = constant(body, ~F32_SIGN);
    value result = manner->takes_magnitudes ? EMIT(body, code, EMIT(body, OP_and32, a, magnitude),
                                                   EMIT(body, OP_and32, b, magnitude))
                                            : EMIT(body, code, a, b);

    if (manner->has_xor_sign) {
        const value sign = EMIT(body, OP_xor32, read_sign(body, manner, 1, part),
                                read_sign(body, manner, 2, part));
        const value with_sign = EMIT(body, OP_select32, result, sign, magnitude);

        result = EMIT(body, OP_select32, result, with_sign,
                      EMIT(body, OP_unordered_f32, result, result));
    }
    if (manner->keeps_nan)
        result = EMIT(body, OP_select32, constant(body, F32_NAN), result,
                      EMIT(body, OP_unordered_f32, a, b));
    return result;
}

static bool flushes_itself(const struct manner *manner, enum calculation calculation)
{
    return manner->flushes && manner->part.bits == 32 && !manner->is_approximate &&
           flushed_forms[calculation];
}

/* Halves are flushed by the same rule as singles: see flush_by_double. */
static value flush_before_narrowing(struct body *body, value number)
{
    const f32 least = 0x1.ffep-15F;
    const bool wide = is_wide(body, number);
    const value limit =
        constant_like(body, number, wide ? bits_from_f64(least) : bits_from_f32(least));

    return EMIT_SIZED(
        body, select,
        EMIT_SIZED(body, and, number, constant_like(body, number, wide ? F64_SIGN : F32_SIGN)),
        number, EMIT_SIZED(body, less_f, EMIT_SIZED(body, abs_f, number), limit));
}

static value emit_calculation(struct body *body, const struct manner *manner,
                              enum calculation calculation, const value *in, u32 part)
{
    const bool wide = manner->part.bits == 64;
    const enum opcode code = wide ? calculations[calculation].twice
                             : flushes_itself(manner, calculation)
                                 ? flushed_forms[calculation]
                                 : calculations[calculation].single;

    if (calculation == MINIMUM || calculation == MAXIMUM)
        return emit_extreme(body, manner, code, in[0], in[1], part);
    if (calculation == FMA && manner->part.bits == 16)
        return emit_scalar(body, scalar_small_fma, 0, true, in, 3);
    if (calculation == TANH)
        return emit_scalar(body, scalar_tanh, 0, false, in, 1);
    if (calculation == RSQRT && wide)
        return emit_scalar(body, manner->flushes ? scalar_coarse_rsqrt_f64 : scalar_rsqrt_f64, 0,
                           true, in, 1);
    if (calculation == RECIPROCAL && wide && manner->is_approximate)
        return emit_scalar(body, scalar_coarse_rcp_f64, 0, true, in, 1);
    if (calculation == RECIPROCAL)
        return EMIT(body, code, constant_like(body, in[0], wide ? F64_ONE : F32_ONE), in[0]);
    if (calculation == DIVIDE && manner->is_approximate)
        return emit_lane_op(body, OP_quick_divide_f32, in, 2);

    const value result = emit_lane_op(body, code, in, calculations[calculation].input_count);

    last_op(body)->may_fuse = !manner->has_rounding && !body->program->module->is_debug;
    return result;
}

static void lower_calculation(struct body *body, unsigned calculation)
{
    const struct manner manner = take_manner(body, calculation);
    value parts[2];

    for (u32 part = 0; part < part_count(manner.type); part++) {
        value in[3] = {0};

        for (u32 i = 0; i < calculations[calculation].input_count; i++)
            in[i] = float_widen(body, read_part(body, 1 + i, manner.type, part), manner.part,
                                manner.flushes);
        rounding_begin(body, manner.rounding);

        value result = emit_calculation(body, &manner, calculation, in, part);

        rounding_end(body, manner.rounding);
        result = float_limit(body, result, manner.saturates, manner.rectifies);
        if (manner.part.kind == TYPE_HALF && manner.flushes)
            result = flush_before_narrowing(body, result);
        if (manner.part.kind != TYPE_FLOAT)
            result = float_narrow(body, result, manner.part, ROUND_NEAREST, 0);
        parts[part] = manner.flushes && !flushes_itself(&manner, calculation)
                          ? float_flush(body, result, manner.part)
                          : result;
    }
    write_result(body, manner.type, emit_pack(body, parts, part_count(manner.type), 16));
}

static void lower_copy_sign(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPE_FLOAT);
    const value sign = read_at(body, 1, type), magnitude = read_at(body, 2, type);
    const value difference = EMIT_SIZED(body, and, EMIT_SIZED(body, xor, sign, magnitude),
                                        constant_like(body, sign, (u64)1 << (type.bits - 1)));

    write_result(body, type, EMIT_SIZED(body, xor, magnitude, difference));
}

/* Each class of number is a range of magnitudes. Zero counts as normal, as documented. */
static void lower_test(struct body *body, unsigned variant UNUSED)
{
    enum { FINITE, INFINITE, NUMBER, NOT_A_NUMBER, NORMAL, SUBNORMAL };
    const struct type type = take_type(body, TYPE_FLOAT);
    const unsigned class = take_one(body, "finite infinite number notanumber normal subnormal");
    const u64 infinity = type.bits == 64 ? F64_INFINITY : F32_INFINITY,
              least_normal = infinity & -infinity;
    const u64 ranges[][2] = {[FINITE] = {0, infinity},
                             [INFINITE] = {infinity, 1},
                             [NUMBER] = {0, infinity + 1},
                             [NOT_A_NUMBER] = {infinity + 1, least_normal},
                             [NORMAL] = {least_normal, infinity - least_normal},
                             [SUBNORMAL] = {1, least_normal - 1}};
    const value a = read_at(body, 1, type);
    const value magnitude =
        EMIT_SIZED(body, and, a, constant_like(body, a, low_bits(type.bits - 1U)));
    value holds = emit_less(
        body, EMIT_SIZED(body, subtract, magnitude, constant_like(body, a, ranges[class][0])),
        constant_like(body, a, ranges[class][1]), false);

    if (class == NORMAL)
        holds = EMIT(body, OP_or32, holds,
                     EMIT_SIZED(body, equal, magnitude, constant_like(body, a, 0)));
    write_result(body, TYPE_PRED, holds);
}

const struct mnemonic float_mnemonics[] = {
    {"add", lower_calculation, ADD},
    {"sub", lower_calculation, SUBTRACT},
    {"mul", lower_calculation, MULTIPLY},
    {"fma", lower_calculation, FMA},
    {"mad", lower_calculation, FMA},
    {"div", lower_calculation, DIVIDE},
    {"rcp", lower_calculation, RECIPROCAL},
    {"sqrt", lower_calculation, SQRT},
    {"rsqrt", lower_calculation, RSQRT},
    {"min", lower_calculation, MINIMUM},
    {"max", lower_calculation, MAXIMUM},
    {"abs", lower_calculation, ABS},
    {"neg", lower_calculation, NEGATE},
    {"sin", lower_calculation, SIN},
    {"cos", lower_calculation, COS},
    {"ex2", lower_calculation, EXP2},
    {"lg2", lower_calculation, LOG2},
    {"tanh", lower_calculation, TANH},
    {"copysign", lower_copy_sign, 0},
    {"testp", lower_test, 0},
    {0},
};
