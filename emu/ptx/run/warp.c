/* Shuffles, votes and the other operations across the lanes of a warp. */

#include "ptx/code/scalar.h"
#include "ptx/run/handlers.h"
#include "ptx/run/schedule.h"

/* One warp's part in an operation. */
struct exchange {
    const struct op *op;
    u32 active, present; /* the lanes that want a result, and those that offer a value */
    const u32 *members, *source_lanes, *segments;
    u64 offered[WARP_SIZE];
    u32 *results, *flags;
};

static void shuffle(const struct exchange *exchange)
{
    struct route route;

    route_find(&route, exchange->op->warp.action, exchange->source_lanes, exchange->segments);
    for (u32 lane = 0; lane < WARP_SIZE; lane++)
        exchange->results[lane] = (u32)exchange->offered[route.sources[lane]];
    memcpy(exchange->flags, route.flags, sizeof route.flags);
}

static u32 lanes_offering(const struct exchange *exchange, u32 among, u64 value)
{
    u32 lanes = 0;

    for (u32 lane = 0; lane < WARP_SIZE; lane++)
        lanes |= (u32)(exchange->offered[lane] == value) << lane;
    return lanes & among;
}

static u32 reduce(const struct exchange *exchange, u32 among)
{
    const struct warp_form *form = &exchange->op->warp;
    u32 result = (u32)exchange->offered[lowest_bit(among)];

    while (among &= among - 1)
        result = (u32)combine(form->combiner, form->number, sizeof(u32), result,
                              exchange->offered[lowest_bit(among)]);
    return result;
}

static u32 poll_lanes(const struct exchange *exchange, u32 among, u32 lane)
{
    const enum warp_action action = exchange->op->warp.action;

    if (action == WARP_REDUCE)
        return reduce(exchange, among);

    const bool is_match = action == WARP_MATCH_ANY || action == WARP_MATCH_ALL;
    const u32 agreeing =
        lanes_offering(exchange, among, is_match ? exchange->offered[lane] : UINT32_MAX);

    switch (action) {
    case WARP_VOTE_ALL:
        return predicate(agreeing == among);
    case WARP_VOTE_ANY:
        return predicate(agreeing != 0);
    case WARP_VOTE_UNIFORM:
        return predicate(agreeing == among || agreeing == 0);
    case WARP_MATCH_ALL:
        return agreeing == among ? among : 0;
    default:
        return agreeing;
    }
}

static void poll_warp(const struct exchange *exchange)
{
    u32 last_among = 0, result = 0;

    for (u32 rest = exchange->active; rest; rest &= rest - 1) {
        const u32 lane = lowest_bit(rest);
        const u32 among = (exchange->members[lane] & exchange->present) | 1U << lane;

        if (among != last_among || exchange->op->warp.action == WARP_MATCH_ANY)
            result = poll_lanes(exchange, among, lane);
        last_among = among;
        exchange->results[lane] = result;
        exchange->flags[lane] = predicate(result != 0);
    }
}

static u32 members_named(const struct batch *batch, struct view members, u32 warp)
{
    u32 named = 0;

    if (!members.varying)
        return (u32)view_lane(members, false, 0);
    for (u32 rest = batch->active.warps[warp]; rest; rest &= rest - 1)
        named |= (u32)view_lane(members, false, warp * WARP_SIZE + lowest_bit(rest));
    return named;
}

/*
 * Members may be on another path, even at another instruction. Then the lanes here leave their
 * values and wait; they run this operation again after batch_wake. Returns whether any must wait.
 */
static bool wait_for_members(struct batch *batch, const struct op *op)
{
    const struct view members = view_of(batch, op->in[INPUT_MEMBERS]);
    bool must_wait = false;

    for (u32 warp = 0; warp < WARPS; warp++) {
        const u32 arriving = batch->active.warps[warp] & ~batch->met.warps[warp];
        const u32 named = arriving ? members_named(batch, members, warp) : 0;

        if (!(named & batch->alive.warps[warp] & ~arriving))
            continue;
        for (u32 rest = arriving; rest; rest &= rest - 1) {
            const u32 lane = warp * WARP_SIZE + lowest_bit(rest);

            batch->offered[lane] = input_lane(batch, op, INPUT_OFFERED, lane);
        }
        batch->members[warp] |= named;
        batch->meeting.warps[warp] |= arriving;
        batch->blocked.warps[warp] |= arriving;
        must_wait = true;
    }
    return must_wait;
}

/* A lane that takes no part offers zero. */
static void collect_offers(struct batch *batch, struct exchange *exchange, struct view offered,
                           u32 warp)
{
    const u32 met = batch->met.warps[warp] & exchange->active;
    const u32 here = exchange->active & ~met,
              earlier = met ? batch->attended.warps[warp] & ~here : 0;
    const bool is_wide = input_is_wide(exchange->op, INPUT_OFFERED);
    const void *values = view_warp(offered, offset_from_warp(warp), is_wide ? 8 : 4);

    for (u32 lane = 0; lane < WARP_SIZE; lane++)
        exchange->offered[lane] =
            is_wide ? ((const u64 *)values)[lane] : ((const u32 *)values)[lane];
    for (u32 rest = ~here; rest; rest &= rest - 1) {
        const u32 lane = lowest_bit(rest);

        exchange->offered[lane] =
            earlier >> lane & 1 ? batch->delivered[warp * WARP_SIZE + lane] : 0;
    }
    exchange->present = here | earlier;
    batch->met.warps[warp] &= ~met;
}

/* The outputs are a value and a predicate. */
const struct op *warp_exchange(struct batch *batch, const struct op *op)
{
    if (op->warp.waits && batch->group_count && wait_for_members(batch, op))
        return batch_yield(batch, op->pc);
    if (op->warp.action == WARP_SYNC) {
        lanes_remove(&batch->met, &batch->active);
        return op + 1;
    }

    const struct view members = view_of(batch, op->in[INPUT_MEMBERS]);
    const struct view offered = view_of(batch, op->in[INPUT_OFFERED]);
    const struct view source_lanes = view_of(batch, op->in[INPUT_SOURCE_LANE]);
    const struct view segments = view_of(batch, op->in[INPUT_SEGMENT]);
    u32 *results = register_vary(batch, op->out[0], false);
    u32 *flags = register_vary(batch, op->out[1], false);
    struct exchange exchange = {.op = op};

    FOR_EACH_WARP (warp, batch->active_warps) {
        const size_t offset = offset_from_warp(warp);

        exchange.active = batch->active.warps[warp];
        exchange.members = view_warp(members, offset, sizeof(u32));
        exchange.source_lanes = view_warp(source_lanes, offset, sizeof(u32));
        exchange.segments = view_warp(segments, offset, sizeof(u32));
        exchange.results = results + (size_t)warp * WARP_SIZE;
        exchange.flags = flags + (size_t)warp * WARP_SIZE;
        collect_offers(batch, &exchange, offered, warp);
        if (op->warp.action <= WARP_SHUFFLE_INDEX)
            shuffle(&exchange);
        else
            poll_warp(&exchange);
    }
    return op + 1;
}

const struct op *run_active_mask(struct batch *batch, const struct op *op)
{
    u32 *results = register_vary(batch, op->out[0], false);

    for (u32 lane = 0; lane < LANES; lane++)
        results[lane] = batch->active.warps[lane / WARP_SIZE];
    return op + 1;
}
