#include "ptx/lower/special.h"

#include "ptx/lower/emit.h"

static value special(struct body *body, u32 which)
{
    return value_known(body->program, VALUE_SPECIAL, false, which);
}

static value thread_index(struct body *body)
{
    body->program->kernel->is_cooperative = true;
    return special(body, SPECIAL_THREAD_INDEX);
}

value lane_number(struct body *body)
{
    return EMIT(body, OP_and32, thread_index(body), constant(body, WARP_SIZE - 1));
}

static value parse_axis(struct body *body, const struct token *token)
{
    static const struct {
        const char *name;
        enum special first;
    } vectors[] = {{"%tid", SPECIAL_THREAD},
                   {"%ctaid", SPECIAL_BLOCK},
                   {"%ntid", SPECIAL_BLOCK_SIZE},
                   {"%nctaid", SPECIAL_GRID_SIZE}};

    for (size_t i = 0; i < ARRAY_SIZE(vectors); i++) {
        if (!token_is(token, vectors[i].name))
            continue;
        for (u32 axis = 0; axis < 4; axis++) {
            if (lexer_accept_directive(&body->lexer, (const char[]){"xyzw"[axis], '\0'}))
                return axis < 3 ? special(body, vectors[i].first + axis) : constant(body, 0);
        }
        lexer_fail_expected(&body->lexer, "'.x', '.y' or '.z'");
    }
    return NO_VALUE;
}

static value parse_lane_mask(struct body *body, const struct token *token)
{
    static const struct {
        const char *name;
        u32 in_lane_zero;
        bool is_inverted;
    } masks[] = {{"%lanemask_eq", 1, false},
                 {"%lanemask_ge", ~0U, false},
                 {"%lanemask_gt", ~1U, false},
                 {"%lanemask_lt", ~0U, true},
                 {"%lanemask_le", ~1U, true}};

    for (size_t i = 0; i < ARRAY_SIZE(masks); i++) {
        if (token_is(token, masks[i].name)) {
            const value mask = EMIT(body, OP_shift_left32, constant(body, masks[i].in_lane_zero),
                                    lane_number(body));

            return masks[i].is_inverted ? emit_not(body, mask) : mask;
        }
    }
    return NO_VALUE;
}

static value parse_clock(struct body *body, const struct token *token)
{
    const bool is_high = token_is(token, "%clock_hi") || token_is(token, "%globaltimer_hi");

    if (!is_high && !token_is(token, "%clock") && !token_is(token, "%clock64") &&
        !token_is(token, "%globaltimer") && !token_is(token, "%globaltimer_lo"))
        return NO_VALUE;

    const value clock = add_output(body, emit_op(body, OP_clock, NULL, 0), true);

    return is_high ? EMIT(body, OP_high_word, clock) : clock;
}

/* Every block reports the same multiprocessor, so that nothing depends on the worker. */
static value parse_other(struct body *body, const struct token *token)
{
    const value dynamic_bytes = special(body, SPECIAL_DYNAMIC_SHARED_BYTES);

    if (token_is(token, "%laneid"))
        return lane_number(body);
    if (token_is(token, "%warpid"))
        return EMIT(body, OP_shift_right_u32, thread_index(body),
                    constant(body, lowest_bit(WARP_SIZE)));
    if (token_is(token, "%nwarpid"))
        return constant(body, 64);
    if (token_is(token, "%nsmid") || token_is(token, "%gridid"))
        return constant(body, 1);
    if (token_is(token, "%smid") || strncmp(token->text, "%envreg", 7) == 0 ||
        strncmp(token->text, "%pm", 3) == 0)
        return constant(body, 0);
    if (token_is(token, "%dynamic_smem_size"))
        return dynamic_bytes;
    if (token_is(token, "%total_smem_size"))
        return EMIT(body, OP_add32, body->program->static_shared_bytes, dynamic_bytes);
    return NO_VALUE;
}

bool special_parse(struct body *body, const struct token *token, struct operand *operand)
{
    static value (*const parsers[])(struct body *, const struct token *) = {
        parse_axis, parse_lane_mask, parse_clock, parse_other};

    *operand = (struct operand){.kind = OPERAND_SPECIAL};
    for (size_t i = 0; i < ARRAY_SIZE(parsers) && !operand->which; i++)
        operand->which = parsers[i](body, token);
    return operand->which != NO_VALUE;
}
