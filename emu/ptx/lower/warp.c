/* Instructions that work across a warp. */
#include "ptx/lower/access.h"
#include "ptx/lower/family.h"
#include "ptx/lower/special.h"

/* The forms without .sync work on whichever lanes are active. */
static value read_members(struct body *body, struct warp_form *form, u32 index)
{
    form->waits = take(body, "sync");
    return form->waits ? read_at(body, index, TYPE_U32) : constant(body, UINT32_MAX);
}

static void emit_exchange(struct body *body, struct warp_form form, struct type result_type,
                          const value *inputs, size_t count)
{
    const struct operand *flag = operand_at(body, 0)->partner;
    struct op *op = emit_op(body, OP_warp, inputs, count);
    const value result = add_output(body, op, false), holds = add_output(body, op, false);

    op->warp = form;
    op->warp.gives_flag = flag != NULL;
    write_result(body, result_type, result);
    if (flag)
        write_operand(body, flag, TYPE_PRED, holds);
}

static void lower_shuffle(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPE_BITS);
    struct warp_form form = {.action = (uint8_t)take_one(body, "up down bfly idx")};
    const value members = read_members(body, &form, 4);

    emit_exchange(body, form, type,
                  VALUES(members, read_at(body, 1, type), read_at(body, 2, TYPE_U32),
                         read_at(body, 3, TYPE_U32)));
}

static void lower_vote(struct body *body, unsigned variant UNUSED)
{
    struct warp_form form = {.action =
                                 (uint8_t)(WARP_VOTE_ALL + take_one(body, "all any uni ballot"))};
    const struct type type =
        take_type(body, form.action == WARP_VOTE_BALLOT ? TYPE_BITS : TYPE_PREDICATE);
    const value members = read_members(body, &form, 2);

    emit_exchange(body, form, type, VALUES(members, read_at(body, 1, TYPE_PRED)));
}

static void lower_comparison(struct body *body, unsigned reduces)
{
    const struct type type = take_type(body, TYPE_BITS | TYPES_INTEGER);
    struct warp_form form = {
        .action = reduces ? WARP_REDUCE : (uint8_t)(WARP_MATCH_ANY + take_one(body, "any all"))};
    const value members = read_members(body, &form, 2);

    if (reduces)
        take_combiner(body, type, &form.combiner, &form.number);
    emit_exchange(body, form, TYPE_U32, VALUES(members, read_at(body, 1, type)));
}

static void lower_active_mask(struct body *body, unsigned variant UNUSED)
{
    write_result(body, take_type(body, TYPE_BITS),
                 add_output(body, emit_op(body, OP_active_mask, NULL, 0), false));
}

/* The lowest member is elected. */
static void lower_election(struct body *body, unsigned variant UNUSED)
{
    const value members = read_at(body, 1, TYPE_U32);
    const value below = EMIT(body, OP_subtract32, members, constant(body, 1));
    const value leader =
        EMIT(body, OP_count_ones32, EMIT(body, OP_and32, below, emit_not(body, members)));

    take_one(body, "sync");
    if (!operand_at(body, 0)->partner)
        reject(body, "needs a predicate after its result");
    emit_warp_sync(body, members);
    write_result(body, TYPE_U32, leader);
    write_operand(body, operand_at(body, 0)->partner, TYPE_PRED,
                  EMIT(body, OP_equal32, lane_number(body), leader));
}

const struct mnemonic warp_mnemonics[] = {
    {"elect", lower_election, 0},
    {"shfl", lower_shuffle, 0},
    {"vote", lower_vote, 0},
    {"match", lower_comparison, false},
    {"redux", lower_comparison, true},
    {"activemask", lower_active_mask, 0},
    {0},
};
