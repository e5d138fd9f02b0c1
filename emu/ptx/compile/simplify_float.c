#include "ptx/compile/simplify_float.h"

#include "ptx/code/lane_float.h"

struct fusion {
    enum opcode multiply, sum, differences[2]; /* by the side that the product is on */
};

static const struct fusion single = {
    OP_multiply_f32, OP_fma_f32, {OP_product_minus_f32, OP_minus_product_f32}};
static const struct fusion twice = {
    OP_multiply_f64, OP_fma_f64, {OP_product_minus_f64, OP_minus_product_f64}};
static const struct fusion flushed = {OP_flushed_multiply_f32,
                                      OP_flushed_fma_f32,
                                      {OP_flushed_product_minus_f32, OP_flushed_minus_product_f32}};

/* As the GPU's assembler does, unless a rounding modifier or a debug build forbids it. */
static void fuse(struct optimizer *optimizer, struct op *op, const struct fusion *fusion)
{
    const bool subtracts = op->code == OP_subtract_f32 || op->code == OP_subtract_f64;

    for (u32 i = 0; i < 2 && op->may_fuse; i++) {
        const struct op *product = made_only_for_this_by(optimizer, op->in[i], fusion->multiply);

        if (!product || !product->may_fuse)
            continue;
        become(optimizer, op, subtracts ? fusion->differences[i] : fusion->sum, product->in[0],
               product->in[1], op->in[1 - i]);
        op->may_fuse = false;
    }
}

static void absorb_negations(struct optimizer *optimizer, struct op *op, enum opcode negate,
                             const struct fusion *fusion)
{
    for (u32 i = 0; i < 3 && op->code == fusion->sum; i++) {
        const struct op *negation = made_by(optimizer, op->in[i], negate);

        if (negation) {
            replace_input(optimizer, op, i, negation->in[0]);
            op->code = (uint8_t)fusion->differences[i < 2];
        }
    }
}

static bool is_flushed(const struct op *op)
{
    return op->code == OP_flush_f32 || op->code == OP_f32_from_s32 || op->code == OP_f32_from_u32 ||
           op->code == OP_flushed_divide_f32 || op->code == flushed.multiply ||
           op->code == flushed.sum || op->code == flushed.differences[0] ||
           op->code == flushed.differences[1];
}

static void simplify_flush(struct optimizer *optimizer, struct op *op)
{
    const struct op *origin = origin_of(optimizer, op->in[0]);
    u64 bits;

    if (is_constant(optimizer, op->in[0], &bits))
        become_copy(optimizer, op, narrow_constant(optimizer, lane_flush_f32((u32)bits)));
    else if (origin && is_flushed(origin))
        become_copy(optimizer, op, op->in[0]);
}

/* One comparison will do against a bound that is no NaN, nor the zero that should lose a tie. */
static void simplify_extreme(struct optimizer *optimizer, struct op *op)
{
    const bool is_max = op->code == OP_max_f32;
    u64 bits;

    for (u32 i = 0; i < 2; i++) {
        if (is_constant(optimizer, op->in[i], &bits) && (bits & ~F32_SIGN) <= F32_INFINITY &&
            bits != (is_max ? F32_SIGN : 0)) {
            become(optimizer, op, is_max ? OP_raise_f32 : OP_lower_f32, op->in[1 - i], op->in[i],
                   NO_VALUE);
            return;
        }
    }
}

/* Pixels are clamped and then converted, and such a conversion cannot overflow. */
static void simplify_truncation(struct optimizer *optimizer, struct op *op)
{
    const struct op *upper = made_by(optimizer, op->in[0], OP_lower_f32);
    const struct op *lower = upper ? made_by(optimizer, upper->in[0], OP_raise_f32) : NULL;

    if (!lower || usage_of(optimizer, upper->in[0])->block != optimizer->block)
        return;

    const f32 least = f32_from_bits((u32)value_info(optimizer->program, lower->in[1])->bits);
    const f32 greatest = f32_from_bits((u32)value_info(optimizer->program, upper->in[1])->bits);

    if (least >= (op->code == OP_u32_from_f32 ? 0 : -0x1p31F) && least <= greatest &&
        greatest < 0x1p31F)
        become(optimizer, op, OP_s32_from_clamped_f32, lower->in[0], lower->in[1], upper->in[1]);
}

void simplify_float(struct optimizer *optimizer, struct op *op)
{
    switch (op->code) {
    case OP_add_f32:
    case OP_subtract_f32:
        fuse(optimizer, op, &single);
        fuse(optimizer, op, &flushed);
        break;
    case OP_add_f64:
    case OP_subtract_f64:
        fuse(optimizer, op, &twice);
        break;
    case OP_fma_f32:
        absorb_negations(optimizer, op, OP_negate_f32, &single);
        break;
    case OP_fma_f64:
        absorb_negations(optimizer, op, OP_negate_f64, &twice);
        break;
    case OP_flush_f32:
        simplify_flush(optimizer, op);
        break;
    case OP_min_f32:
    case OP_max_f32:
        simplify_extreme(optimizer, op);
        break;
    case OP_u32_from_f32:
    case OP_s32_from_f32:
        simplify_truncation(optimizer, op);
        break;
    default:
        break;
    }
}
