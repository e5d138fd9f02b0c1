/* Patterns that compilers emit all the time, and that the executor can do in fewer operations. */
#include "ptx/code/lane_float.h"
#include "ptx/compile/optimizer.h"

enum { LARGEST_SCALE = 1 << 30 };

static bool is_constant(const struct optimizer *optimizer, value which, u64 *bits)
{
    const struct value_info *info = value_info(optimizer->program, which);

    *bits = info->bits;
    return info->kind == VALUE_CONSTANT;
}

static bool equals(const struct optimizer *optimizer, value which, u64 expected)
{
    u64 bits;

    return is_constant(optimizer, which, &bits) && bits == expected;
}

static value narrow_constant(struct optimizer *optimizer, u64 bits)
{
    return value_known(optimizer->program, VALUE_CONSTANT, false, bits);
}

static const struct op *made_by(const struct optimizer *optimizer, value which, enum opcode code)
{
    const struct op *recipe = recipe_of(optimizer, which);

    return recipe && recipe->code == code ? recipe : NULL;
}

static const struct op *made_only_for_this_by(const struct optimizer *optimizer, value which,
                                              enum opcode code)
{
    const struct op *recipe = made_by(optimizer, which, code);

    if (!recipe)
        return NULL;

    const struct usage *usage = usage_of(optimizer, which);

    return usage->uses == 1 && usage->block == optimizer->block ? recipe : NULL;
}

static void become(struct optimizer *optimizer, struct op *op, enum opcode code, value a, value b,
                   value c)
{
    const value inputs[MAX_INPUTS] = {a, b, c};

    for (u32 i = 0; i < MAX_INPUTS; i++)
        replace_input(optimizer, op, i, inputs[i]);
    op->code = (uint8_t)code;
    op->input_count = (uint8_t)(1 + (b != NO_VALUE) + (c != NO_VALUE));
}

static void become_copy(struct optimizer *optimizer, struct op *op, value source)
{
    become(optimizer, op, value_info(optimizer->program, source)->is_wide ? OP_move64 : OP_move32,
           source, NO_VALUE, NO_VALUE);
}

/* ---- Masks, of which 8- and 16-bit arithmetic has many ---- */

static u32 possible_bits(const struct optimizer *optimizer, value which)
{
    const struct op *origin = origin_of(optimizer, which);
    u64 bits;

    if (is_constant(optimizer, which, &bits))
        return (u32)bits;
    if (!origin)
        return UINT32_MAX;
    if (origin->code == OP_load)
        return (u32)low_bits(origin->memory.element_bytes * 8U);
    if (origin->code == OP_f16_from_f32)
        return UINT16_MAX;
    if ((origin->code == OP_and32 || origin->code == OP_field_u32) &&
        is_constant(optimizer, origin->in[origin->input_count - 1], &bits))
        return (u32)bits;
    return UINT32_MAX;
}

static void strip_mask(struct optimizer *optimizer, struct op *op, u32 input, u32 needed)
{
    const struct op *mask = made_by(optimizer, op->in[input], OP_and32);
    u64 bits;

    if (mask && is_constant(optimizer, mask->in[1], &bits) && !(needed & ~bits))
        replace_input(optimizer, op, input, mask->in[0]);
}

static void simplify_and(struct optimizer *optimizer, struct op *op)
{
    u64 mask, shift;

    if (!is_constant(optimizer, op->in[1], &mask))
        return;
    if (!(possible_bits(optimizer, op->in[0]) & ~mask)) {
        become_copy(optimizer, op, op->in[0]);
        return;
    }
    strip_mask(optimizer, op, 0, (u32)mask);

    const struct op *shifted = made_by(optimizer, op->in[0], OP_shift_right_u32);

    if (shifted && is_constant(optimizer, shifted->in[1], &shift) && shift < 32)
        become(optimizer, op, OP_field_u32, shifted->in[0], shifted->in[1], op->in[1]);
}

/* ---- Words of wide values, which calls split and join ---- */

static void simplify_word(struct optimizer *optimizer, struct op *op)
{
    const struct op *whole = recipe_of(optimizer, op->in[0]);
    const bool is_high = op->code == OP_high_word;

    if (whole && (whole->code == OP_pack_words ||
                  (!is_high && (whole->code == OP_widen_u32 || whole->code == OP_widen_s32))))
        become_copy(optimizer, op, whole->in[is_high]);
}

static void simplify_pack(struct optimizer *optimizer, struct op *op)
{
    const struct op *low = made_by(optimizer, op->in[0], OP_low_word);
    const struct op *high = made_by(optimizer, op->in[1], OP_high_word);

    if (low && high && low->in[0] == high->in[0])
        become_copy(optimizer, op, low->in[0]);
}

/* ---- Addresses ---- */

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

static void simplify_wide_product(struct optimizer *optimizer, struct op *op)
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

/* Moves one term of a sum into the access. A narrow base that varies is best left whole. */
static bool absorb_term(struct optimizer *optimizer, struct op *op, value rest, value term)
{
    struct scaled scaled;
    u64 bits;

    if (is_constant(optimizer, term, &bits))
        op->memory.offset = (s64)((u64)op->memory.offset + bits);
    else if (equals(optimizer, op->in[INPUT_INDEX], 0) &&
             is_scaled_index(optimizer, term, &scaled) &&
             (value_info(optimizer->program, rest)->is_wide || !usage_of(optimizer, rest)))
        use_index(optimizer, op, &scaled);
    else
        return false;
    replace_input(optimizer, op, INPUT_BASE, rest);
    return true;
}

static void simplify_access(struct optimizer *optimizer, struct op *op)
{
    struct scaled scaled;

    if (op->code == OP_store && op->memory.element_bytes < sizeof(u32))
        strip_mask(optimizer, op, INPUT_DATA, (u32)low_bits(op->memory.element_bytes * 8U));
    if (op->memory.space == SPACE_SURFACE) {
        if (op->memory.scale == 1 && is_scaled_index(optimizer, op->in[INPUT_INDEX], &scaled))
            use_index(optimizer, op, &scaled);
        return;
    }
    /* A long chain of sums would be walked again by each access along it. */
    for (int terms = 0; terms < 4; terms++) {
        const struct op *sum = recipe_of(optimizer, op->in[INPUT_BASE]);

        if (!sum || (sum->code != OP_add32 && sum->code != OP_add64) ||
            !(absorb_term(optimizer, op, sum->in[0], sum->in[1]) ||
              absorb_term(optimizer, op, sum->in[1], sum->in[0])))
            return;
    }
}

/* ---- Arithmetic ---- */

static bool absorb_negation(struct optimizer *optimizer, struct op *op, u32 input)
{
    const struct op *flip = made_by(optimizer, op->in[input], OP_xor32);

    if (!flip || !equals(optimizer, flip->in[1], UINT32_MAX))
        return false;
    replace_input(optimizer, op, input, flip->in[0]);
    return true;
}

static void simplify_select(struct optimizer *optimizer, struct op *op)
{
    if (absorb_negation(optimizer, op, 2))
        become(optimizer, op, op->code, op->in[1], op->in[0], op->in[2]);
}

/* As the GPU's assembler does, unless a rounding modifier or a debug build forbids it. */
static void fuse(struct optimizer *optimizer, struct op *op, enum opcode multiply,
                 enum opcode fused_sum, enum opcode fused_difference)
{
    const bool subtracts = op->code == OP_subtract_f32 || op->code == OP_subtract_f64;

    for (u32 i = 0; i < 2 && op->may_fuse; i++) {
        const struct op *product = made_only_for_this_by(optimizer, op->in[i], multiply);

        if (!product || !product->may_fuse)
            continue;
        become(optimizer, op, subtracts ? fused_difference : fused_sum, product->in[0],
               product->in[1], op->in[1 - i]);
        op->may_fuse = false;
        if (subtracts)
            op->in[op->input_count++] = narrow_constant(optimizer, bits_from_f32(i ? -1 : 1));
    }
}

static bool is_flushed(const struct op *op)
{
    return op->code == OP_flush_f32 || op->code == OP_f32_from_s32 || op->code == OP_f32_from_u32 ||
           op->code == OP_flushed_multiply_f32 || op->code == OP_flushed_fma_f32 ||
           op->code == OP_flushed_difference_f32 || op->code == OP_flushed_divide_f32;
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

static void simplify_widening(struct optimizer *optimizer, struct op *op)
{
    u64 bits;

    if (is_constant(optimizer, op->in[0], &bits))
        become_copy(optimizer, op, value_known(optimizer->program, VALUE_CONSTANT, true, bits));
}

void simplify(struct optimizer *optimizer, struct op *op)
{
    switch (op->code) {
    case OP_add32:
    case OP_add64:
    case OP_shift_right_u32:
        if (equals(optimizer, op->in[1], 0))
            become_copy(optimizer, op, op->in[0]);
        break;
    case OP_and32:
        simplify_and(optimizer, op);
        break;
    case OP_pack_bytes:
    case OP_pack_halves:
        for (u32 i = 0; i < op->input_count; i++)
            strip_mask(optimizer, op, i, (u32)low_bits(32U / op->input_count));
        break;
    case OP_low_word:
    case OP_high_word:
        simplify_word(optimizer, op);
        break;
    case OP_pack_words:
        simplify_pack(optimizer, op);
        break;
    case OP_widen_u32:
        simplify_widening(optimizer, op);
        break;
    case OP_shift_left64:
    case OP_multiply64:
        simplify_wide_product(optimizer, op);
        break;
    case OP_load:
    case OP_store:
    case OP_atomic:
        simplify_access(optimizer, op);
        break;
    case OP_branch:
        op->branch.negated ^= absorb_negation(optimizer, op, 0);
        break;
    case OP_select32:
    case OP_select64:
        simplify_select(optimizer, op);
        break;
    case OP_add_f32:
    case OP_subtract_f32:
        fuse(optimizer, op, OP_multiply_f32, OP_fma_f32, OP_fused_difference_f32);
        fuse(optimizer, op, OP_flushed_multiply_f32, OP_flushed_fma_f32, OP_flushed_difference_f32);
        break;
    case OP_add_f64:
    case OP_subtract_f64:
        fuse(optimizer, op, OP_multiply_f64, OP_fma_f64, OP_fused_difference_f64);
        break;
    case OP_flush_f32:
        simplify_flush(optimizer, op);
        break;
    default:
        break;
    }
}
