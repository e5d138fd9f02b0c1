#include "ptx/compile/simplify_access.h"

enum { LARGEST_SCALE = 1 << 30, MAX_TERMS = 4 };

struct scaled {
    value index;
    u64 scale;
    bool is_signed;
};

static bool is_scaled_index(const struct optimizer *optimizer, value which, struct scaled *scaled)
{
    const struct op *op = recipe_of(optimizer, which);
    u64 amount;

    if (!op)
        return false;
    *scaled =
        (struct scaled){op->in[0], 1, op->code == OP_widen_s32 || op->code == OP_multiply_wide_s32};
    if (op->code == OP_widen_s32 || op->code == OP_widen_u32)
        return true;
    if (op->input_count != 2 || !is_constant(optimizer, op->in[1], &amount))
        return false;
    if (op->code == OP_shift_left32 && amount < 32)
        scaled->scale <<= amount;
    else if (op->code == OP_multiply_wide_s32 || op->code == OP_multiply_wide_u32 ||
             op->code == OP_multiply32)
        scaled->scale = amount;
    else
        return false;
    return scaled->scale > 0 && scaled->scale <= LARGEST_SCALE;
}

void simplify_wide_product(struct optimizer *optimizer, struct op *op)
{
    struct scaled scaled;
    u64 factor;

    if (!is_constant(optimizer, op->in[1], &factor) ||
        !is_scaled_index(optimizer, op->in[0], &scaled))
        return;
    if (op->code == OP_shift_left64)
        factor = factor < 32 ? (u64)1 << factor : UINT64_MAX;
    if (factor <= LARGEST_SCALE / scaled.scale)
        become(optimizer, op, scaled.is_signed ? OP_multiply_wide_s32 : OP_multiply_wide_u32,
               scaled.index, narrow_constant(optimizer, scaled.scale * factor), NO_VALUE);
}

static void use_index(struct optimizer *optimizer, struct op *op, const struct scaled *scaled)
{
    replace_input(optimizer, op, INPUT_INDEX, scaled->index);
    op->memory.scale = (u32)scaled->scale;
    op->memory.signed_index = scaled->is_signed;
}

static bool absorb_constant(struct optimizer *optimizer, struct op *op, value rest, value term)
{
    u64 bits;

    if (!is_constant(optimizer, term, &bits))
        return false;
    op->memory.offset = (s64)((u64)op->memory.offset + bits);
    replace_input(optimizer, op, INPUT_BASE, rest);
    return true;
}

/* Two narrow terms that both vary are best added once, as the sum's pattern can then be kept. */
static bool absorb_index(struct optimizer *optimizer, struct op *op, value rest, value term)
{
    const bool is_narrow = !value_info(optimizer->program, rest)->is_wide;
    struct scaled scaled;

    if (!is_exactly(optimizer, op->in[INPUT_INDEX], 0) ||
        (is_narrow && may_vary(optimizer, rest) && may_vary(optimizer, term)))
        return false;
    if (!is_scaled_index(optimizer, term, &scaled)) {
        if (!is_narrow)
            return false;
        scaled = (struct scaled){term, 1, false};
    }
    use_index(optimizer, op, &scaled);
    replace_input(optimizer, op, INPUT_BASE, rest);
    return true;
}

static bool absorb_sum(struct optimizer *optimizer, struct op *op)
{
    const struct op *sum = recipe_of(optimizer, op->in[INPUT_BASE]);

    if (!sum || (sum->code != OP_add32 && sum->code != OP_add64))
        return false;

    /* The index had better be the term that varies. */
    const bool swaps = may_vary(optimizer, sum->in[0]) && !may_vary(optimizer, sum->in[1]);
    const value first = sum->in[swaps], second = sum->in[!swaps];

    return absorb_constant(optimizer, op, first, second) ||
           absorb_constant(optimizer, op, second, first) ||
           absorb_index(optimizer, op, first, second) || absorb_index(optimizer, op, second, first);
}

void simplify_access(struct optimizer *optimizer, struct op *op)
{
    const bool is_surface = op->memory.space == SPACE_SURFACE;
    struct scaled scaled;

    /* With no limit, each access along a chain of sums would walk all of it. */
    for (int terms = 0; !is_surface && terms < MAX_TERMS && absorb_sum(optimizer, op); terms++) {
    }
    if (is_surface && op->memory.scale == 1 &&
        is_scaled_index(optimizer, op->in[INPUT_INDEX], &scaled))
        use_index(optimizer, op, &scaled);
    if (!is_surface && is_exactly(optimizer, op->in[INPUT_INDEX], 0) &&
        !value_info(optimizer->program, op->in[INPUT_BASE])->is_wide &&
        is_scaled_index(optimizer, op->in[INPUT_BASE], &scaled)) {
        use_index(optimizer, op, &scaled);
        replace_input(optimizer, op, INPUT_BASE, narrow_constant(optimizer, 0));
    }
}
