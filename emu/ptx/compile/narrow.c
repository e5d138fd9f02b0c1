#include "ptx/compile/narrow.h"

/* Needs travel backward, so each sweep follows them around one more loop. */
enum { MAX_SWEEPS = 8 };

struct narrowing {
    struct program *program;
    struct routine *routine;
    bool *stays_wide;
    instruction_list code;
};

/* The operation that gives the low word of a result from the low words of the inputs. */
static enum opcode narrow_form(enum opcode code)
{
    static const uint8_t forms[][2] = {
        {OP_move64, OP_move32},
        {OP_add64, OP_add32},
        {OP_subtract64, OP_subtract32},
        {OP_multiply64, OP_multiply32},
        {OP_and64, OP_and32},
        {OP_or64, OP_or32},
        {OP_xor64, OP_xor32},
        {OP_shift_left64, OP_shift_left32},
        {OP_select64, OP_select32},
        {OP_widen_u32, OP_move32},
        {OP_widen_s32, OP_move32},
        {OP_multiply_wide_u32, OP_multiply32},
        {OP_multiply_wide_s32, OP_multiply32},
        {OP_low_word, OP_move32},
    };

    for (size_t i = 0; i < ARRAY_SIZE(forms); i++) {
        if (forms[i][0] == code)
            return forms[i][1];
    }
    return OP_deleted;
}

/* NULL for anything but a wide virtual register. */
static bool *mark_of(const struct narrowing *narrowing, value which)
{
    const struct value_info *info = value_info(narrowing->program, which);

    if (info->kind != VALUE_VIRTUAL || !info->is_wide)
        return NULL;
    return &narrowing->stays_wide[which - narrowing->routine->first_value];
}

static bool keep_wide(const struct narrowing *narrowing, value which)
{
    bool *mark = mark_of(narrowing, which);
    const bool is_news = mark && !*mark;

    if (mark)
        *mark = true;
    return is_news;
}

static bool works_narrow(const struct narrowing *narrowing, const struct op *op)
{
    if (!is_lane_op(op) || narrow_form(op->code) == OP_deleted)
        return false;

    const bool *mark = mark_of(narrowing, op->out[0]);

    return !mark || !*mark;
}

static bool is_narrow_address(const struct op *op, u32 input)
{
    return input == INPUT_BASE && is_access(op) &&
           (op->memory.space == SPACE_SHARED || op->memory.space == SPACE_LOCAL);
}

static bool sweep(const struct narrowing *narrowing)
{
    bool has_news = false;

    for (u32 i = narrowing->routine->code.count; i-- > 0;) {
        const struct op *op = &narrowing->routine->code.items[i].op;

        if (works_narrow(narrowing, op))
            continue;
        for (u32 output = 0; output < op->output_count; output++)
            has_news |= keep_wide(narrowing, op->out[output]);
        for (u32 input = 0; input < op->input_count; input++)
            has_news |= !is_narrow_address(op, input) && keep_wide(narrowing, op->in[input]);
    }
    return has_news;
}

static value low_word_of(struct narrowing *narrowing, value which, struct source_line line)
{
    const struct value_info info = *value_info(narrowing->program, which);

    if (!info.is_wide)
        return which;
    if (info.kind != VALUE_VIRTUAL)
        return value_known(narrowing->program, info.kind, false, info.bits);

    const value word = value_new(narrowing->program, VALUE_VIRTUAL, false);

    narrowing->code.items[narrowing->code.count++] = (struct instruction){
        {.code = OP_low_word, .input_count = 1, .output_count = 1, .in = {which}, .out = {word}},
        line};
    return word;
}

static void rewrite(struct narrowing *narrowing, struct instruction instruction)
{
    struct op *op = &instruction.op;
    const bool is_narrow = is_lane_op(op) && narrow_form(op->code) != OP_deleted &&
                           !value_info(narrowing->program, op->out[0])->is_wide;

    for (u32 i = 0; i < op->input_count; i++) {
        if (is_narrow || is_narrow_address(op, i))
            op->in[i] = low_word_of(narrowing, op->in[i], instruction.line);
    }
    if (is_narrow)
        op->code = (uint8_t)narrow_form(op->code);
    narrowing->code.items[narrowing->code.count++] = instruction;
}

void routine_narrow(struct program *program, struct routine *routine)
{
    const value end = program->values.count;
    struct narrowing narrowing = {
        program, routine, NEW_ARRAY(program->arena, bool, end - routine->first_value), {0}};
    bool has_narrow_address = false;

    for (u32 i = 0; i < routine->code.count; i++)
        has_narrow_address |= is_narrow_address(&routine->code.items[i].op, INPUT_BASE);
    if (!has_narrow_address)
        return;
    for (u32 sweeps = 0; sweep(&narrowing); sweeps++) {
        if (sweeps == MAX_SWEEPS)
            return;
    }
    for (value which = routine->first_value; which < end; which++) {
        const bool *mark = mark_of(&narrowing, which);

        if (mark)
            value_info(program, which)->is_wide = *mark;
    }
    narrowing.code.capacity = 3 * routine->code.count;
    narrowing.code.items = NEW_ARRAY(program->arena, struct instruction, narrowing.code.capacity);
    for (u32 i = 0; i < routine->code.count; i++)
        rewrite(&narrowing, routine->code.items[i]);
    routine->code = narrowing.code;
}
