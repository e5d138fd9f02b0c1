#include "ptx/compile/simplify.h"

#include "ptx/compile/simplify_access.h"
#include "ptx/compile/simplify_float.h"

/* ---- Masks, of which 8- and 16-bit arithmetic has many ---- */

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
    /* The second is the mask's lowest run of ones. */
    if (largest_of(optimizer, op->in[0]) <= (mask & ~(mask + 1))) {
        become_copy(optimizer, op, op->in[0]);
        return;
    }
    strip_mask(optimizer, op, 0, (u32)mask);

    const struct op *shifted = made_by(optimizer, op->in[0], OP_shift_right_u32);

    if (shifted && is_constant(optimizer, shifted->in[1], &shift) && shift < 32)
        become(optimizer, op, OP_field_u32, shifted->in[0], shifted->in[1], op->in[1]);
}

static void simplify_sign_extension(struct optimizer *optimizer, struct op *op)
{
    u64 shift;

    if (op->in[1] == op->in[2] && is_constant(optimizer, op->in[1], &shift) &&
        largest_of(optimizer, op->in[0]) <= (u32)INT32_MAX >> (shift & 31))
        become_copy(optimizer, op, op->in[0]);
}

/* ---- Words of wide values, which calls split and join ---- */

static void simplify_word(struct optimizer *optimizer, struct op *op)
{
    const struct op *whole = recipe_of(optimizer, op->in[0]);
    const bool is_high = op->code == OP_high_word;

    if (!whole)
        return;
    if (whole->code == OP_pack_words ||
        (!is_high && (whole->code == OP_widen_u32 || whole->code == OP_widen_s32)))
        become_copy(optimizer, op, whole->in[is_high]);
    else if (!is_high &&
             (whole->code == OP_multiply_wide_u32 || whole->code == OP_multiply_wide_s32))
        become(optimizer, op, OP_multiply32, whole->in[0], whole->in[1], NO_VALUE);
}

static void simplify_pack(struct optimizer *optimizer, struct op *op)
{
    const struct op *low = made_by(optimizer, op->in[0], OP_low_word);
    const struct op *high = made_by(optimizer, op->in[1], OP_high_word);

    if (low && high && low->in[0] == high->in[0])
        become_copy(optimizer, op, low->in[0]);
}

static void simplify_widening(struct optimizer *optimizer, struct op *op)
{
    u64 bits;

    if (is_constant(optimizer, op->in[0], &bits))
        become_copy(optimizer, op, value_known(optimizer->program, VALUE_CONSTANT, true, bits));
}

/* ---- Sums ---- */

static value special(struct optimizer *optimizer, u64 which)
{
    return value_known(optimizer->program, VALUE_SPECIAL, false, which);
}

static void find_position(struct optimizer *optimizer, struct op *op, value a, value b,
                          value thread)
{
    const struct value_info addend = *value_info(optimizer->program, thread);
    const u64 axis = addend.bits - SPECIAL_THREAD;

    if (addend.kind != VALUE_SPECIAL || axis >= 3)
        return;

    const value block = special(optimizer, SPECIAL_BLOCK + axis),
                size = special(optimizer, SPECIAL_BLOCK_SIZE + axis);

    if ((a == block && b == size) || (a == size && b == block)) {
        become(optimizer, op, OP_position, block, size, thread);
        op->mode = (u32)axis;
    }
}

static void simplify_sum(struct optimizer *optimizer, struct op *op)
{
    for (u32 i = 0; i < 2 && (op->code == OP_add32 || op->code == OP_add64); i++) {
        const struct op *product = made_by(optimizer, op->in[i], OP_multiply32);

        if (is_exactly(optimizer, op->in[i], 0))
            become_copy(optimizer, op, op->in[1 - i]);
        else if (product)
            find_position(optimizer, op, product->in[0], product->in[1], op->in[1 - i]);
    }
}

/* Takes in an operation that has no other use, unless that one runs only once for all lanes. */
static void join_pair(struct optimizer *optimizer, struct op *op, enum opcode inner_code,
                      enum opcode joined)
{
    for (u32 i = 0; i < 2 && op->input_count == 2; i++) {
        const struct op *inner = made_only_for_this_by(optimizer, op->in[i], inner_code);
        u64 shift;

        if (inner && may_vary(optimizer, op->in[i]) &&
            (inner_code != OP_shift_left32 ||
             (is_constant(optimizer, inner->in[1], &shift) && shift < 32)))
            become(optimizer, op, joined, inner->in[0], inner->in[1], op->in[1 - i]);
    }
}

void join_operations(struct optimizer *optimizer, struct op *op)
{
    if (op->code == OP_add32) {
        join_pair(optimizer, op, OP_multiply32, OP_multiply_add32);
        join_pair(optimizer, op, OP_add32, OP_add_three32);
    } else if (op->code == OP_or32) {
        join_pair(optimizer, op, OP_shift_left32, OP_shift_left_or32);
    }
}

/* ---- Choices ---- */

static bool absorb_negation(struct optimizer *optimizer, struct op *op, u32 input)
{
    const struct op *flip = made_by(optimizer, op->in[input], OP_xor32);

    if (!flip || !is_exactly(optimizer, flip->in[1], UINT32_MAX))
        return false;
    replace_input(optimizer, op, input, flip->in[0]);
    return true;
}

static void simplify_branch(struct optimizer *optimizer, struct op *op)
{
    static const struct {
        enum opcode code;
        enum branch_test test;
        bool is_opposite; /* with the inputs swapped */
    } tests[] = {
        {OP_equal32, TEST_EQUAL, false},
        {OP_unequal32, TEST_EQUAL, true},
        {OP_less_u32, TEST_LESS_UNSIGNED, false},
        {OP_at_most_u32, TEST_LESS_UNSIGNED, true},
        {OP_less_s32, TEST_LESS_SIGNED, false},
        {OP_at_most_s32, TEST_LESS_SIGNED, true},
        {OP_less_f32, TEST_LESS_FLOAT, false},
        {OP_at_most_f32, TEST_AT_MOST_FLOAT, false},
        {OP_or32, TEST_EITHER, false},
        {OP_and32, TEST_BOTH, false},
    };

    if (op->branch.test != TEST_EITHER || !is_exactly(optimizer, op->in[1], 0))
        return;
    op->branch.negated ^= absorb_negation(optimizer, op, 0);

    const struct op *recipe = recipe_of(optimizer, op->in[0]);

    for (size_t i = 0; recipe && i < ARRAY_SIZE(tests); i++) {
        const bool is_opposite = tests[i].is_opposite;

        if (recipe->code != tests[i].code)
            continue;
        become(optimizer, op, OP_branch, recipe->in[is_opposite], recipe->in[!is_opposite],
               NO_VALUE);
        op->branch.test = (uint8_t)tests[i].test;
        op->branch.negated ^= is_opposite;
    }
}

void simplify(struct optimizer *optimizer, struct op *op)
{
    switch (op->code) {
    case OP_add32:
    case OP_add64:
        simplify_sum(optimizer, op);
        break;
    case OP_multiply_add32:
        find_position(optimizer, op, op->in[0], op->in[1], op->in[2]);
        break;
    case OP_shift_right_u32:
        if (is_exactly(optimizer, op->in[1], 0))
            become_copy(optimizer, op, op->in[0]);
        break;
    case OP_and32:
        simplify_and(optimizer, op);
        break;
    case OP_field_s32:
        simplify_sign_extension(optimizer, op);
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
    case OP_store:
        strip_mask(optimizer, op, INPUT_DATA, (u32)low_bits(op->memory.element_bytes * 8U));
        simplify_access(optimizer, op);
        break;
    case OP_load:
    case OP_atomic:
        simplify_access(optimizer, op);
        break;
    case OP_branch:
        simplify_branch(optimizer, op);
        break;
    case OP_select32:
    case OP_select64:
        if (absorb_negation(optimizer, op, 2))
            become(optimizer, op, op->code, op->in[1], op->in[0], op->in[2]);
        break;
    default:
        simplify_float(optimizer, op);
        break;
    }
}
