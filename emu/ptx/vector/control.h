/* Branches, and the common cases of barriers and shuffles. */
#pragma once

#include "ptx/code/lane_float.h"
#include "ptx/run/handlers.h"
#include "ptx/run/schedule.h"
#include "ptx/vector/vector.h"

static const struct op *run_jump(struct batch *batch, const struct op *op)
{
    return batch_jump(batch, op, op->branch.target);
}

ALWAYS_INLINE vector vector_test(enum branch_test test, vector a, vector b)
{
    typedef f32 float_vector __attribute__((vector_size(sizeof(vector))));

    switch (test) {
    case TEST_EQUAL:
        return (vector)(a == b);
    case TEST_LESS_UNSIGNED:
        return (vector)(a < b);
    case TEST_LESS_SIGNED:
        return (vector)((signed_vector)a < (signed_vector)b);
    case TEST_LESS_FLOAT:
        return (vector)((float_vector)a < (float_vector)b);
    case TEST_AT_MOST_FLOAT:
        return (vector)((float_vector)a <= (float_vector)b);
    case TEST_EITHER:
        return a | b;
    default:
        return a & b;
    }
}

ALWAYS_INLINE void test_warps(const struct batch *batch, enum branch_test test, struct view a,
                              struct view b, u32 *holding)
{
    const vector shared_a = *(const vector *)a.rows, shared_b = *(const vector *)b.rows;

    FOR_EACH_WARP (warp, batch->active_warps) {
        const vector *as = view_warp(a, offset_from_warp(warp), sizeof(u32));
        const vector *bs = view_warp(b, offset_from_warp(warp), sizeof(u32));
        vector holds[WARP_VECTORS];

        FOR_WARP_VECTORS (i)
            holds[i] =
                vector_test(test, a.varying ? as[i] : shared_a, b.varying ? bs[i] : shared_b);
        holding[warp] = warp_predicates(holds);
    }
}

ALWAYS_INLINE const struct op *branch_on(struct batch *batch, const struct op *op,
                                         enum branch_test test)
{
    const struct view a = view_of(batch, op->in[0]), b = view_of(batch, op->in[1]);
    const u32 flip = predicate(op->branch.negated), target = op->branch.target;

    if (!(a.varying | b.varying))
        return vector_test(test, *(const vector *)a.rows, *(const vector *)b.rows)[0] ^ flip
                   ? batch_jump(batch, op, target)
                   : op + 1;

    u32 holding[WARPS] = {0};

    if (b.varying && a.varying)
        test_warps(batch, test, (struct view){a.rows, SIZE_MAX}, (struct view){b.rows, SIZE_MAX},
                   holding);
    else if (a.varying)
        test_warps(batch, test, (struct view){a.rows, SIZE_MAX}, (struct view){b.rows, 0}, holding);
    else
        test_warps(batch, test, (struct view){a.rows, 0}, (struct view){b.rows, SIZE_MAX}, holding);

    struct lanes taken, others = batch->active;

    memcpy(&taken, holding, sizeof taken);
    taken.warps = (taken.warps ^ flip) & batch->active.warps;
    lanes_remove(&others, &taken);
    if (!lanes_any(&taken))
        return op + 1;
    if (lanes_any(&others)) {
        batch->polls = batch->idle_polls = 0;
        if (target > op->pc) {
            batch_leave_behind(batch, &taken, target);
            return op + 1;
        }
        batch_leave_behind(batch, &others, op->pc + 1);
    }
    return batch_jump(batch, op, target);
}

static const struct op *run_branch(struct batch *batch, const struct op *op)
{
    switch (op->branch.test) {
    case TEST_EQUAL:
        return branch_on(batch, op, TEST_EQUAL);
    case TEST_LESS_UNSIGNED:
        return branch_on(batch, op, TEST_LESS_UNSIGNED);
    case TEST_LESS_SIGNED:
        return branch_on(batch, op, TEST_LESS_SIGNED);
    case TEST_LESS_FLOAT:
        return branch_on(batch, op, TEST_LESS_FLOAT);
    case TEST_AT_MOST_FLOAT:
        return branch_on(batch, op, TEST_AT_MOST_FLOAT);
    case TEST_EITHER:
        return branch_on(batch, op, TEST_EITHER);
    default:
        return branch_on(batch, op, TEST_BOTH);
    }
}

static const struct op *run_exit(struct batch *batch, const struct op *op UNUSED)
{
    lanes_remove(&batch->alive, &batch->active);
    for (u32 warp = 0; batch->kernel->is_cooperative && warp < WARPS; warp++)
        batch->worker->alive_threads -= bit_count(batch->active.warps[warp]);
    return batch_resume(batch);
}

/* When the whole block is here already, there is nothing to wait for. */
static const struct op *run_barrier(struct batch *batch, const struct op *op)
{
    if (op->mode == BARRIER_PLAIN && batch->group_count == 0 && batch->worker->batch_count == 1)
        return op + 1;
    return barrier_wait(batch, op);
}

/* False if the lanes of some vector draw on lanes that are more than a vector apart. */
ALWAYS_INLINE bool find_first_sources(const struct route *route, u32 *firsts)
{
    vector far = {0};

    FOR_WARP_VECTORS (i) {
        const vector sources = ((const vector *)route->sources)[i];

        firsts[i] = lane_min_u32(sources[0], WARP_SIZE - VECTOR_LANES);
        if (vector_any((sources - firsts[i]) & -(u32)VECTOR_LANES))
            firsts[i] = sources[0] & -(u32)VECTOR_LANES;
        far |= (sources - firsts[i]) & -(u32)VECTOR_LANES;
    }
    return !vector_any(far);
}

ALWAYS_INLINE const struct known_route *find_route(struct batch *batch, const struct op *op)
{
    const u32 *source_lanes = (const u32 *)register_rows(batch, op->in[INPUT_SOURCE_LANE]);
    const u32 *segments = (const u32 *)register_rows(batch, op->in[INPUT_SEGMENT]);
    const u32 key =
        (op->warp.action + 1U) << 24 | (*source_lanes & 31) << 16 | (*segments & 0xffff);
    struct known_route *known = &batch->routes[*source_lanes % KNOWN_ROUTES];

    if (known->key != key) {
        route_find(&known->route, op->warp.action, source_lanes, segments);
        known->key = find_first_sources(&known->route, known->firsts) ? key : 0;
    }
    return known->key ? known : NULL;
}

/* Whole warps that all shuffle the same way, with nobody to wait for. */
static const struct op *run_warp(struct batch *batch, const struct op *op)
{
    if (op->warp.action > WARP_SHUFFLE_INDEX || batch->whole_warps != batch->active_warps ||
        lanes_any(&batch->met) ||
        batch->varying[op->in[INPUT_SOURCE_LANE]] | batch->varying[op->in[INPUT_SEGMENT]])
        return warp_exchange(batch, op);

    const struct view offered = view_of(batch, op->in[INPUT_OFFERED]);
    const struct known_route *known = find_route(batch, op);

    if (!known)
        return warp_exchange(batch, op);

    vector *results = register_vary(batch, op->out[0], false),
           *flags = register_vary(batch, op->out[1], false);

    FOR_EACH_WARP (warp, batch->active_warps) {
        const u32 *values = view_warp(offered, offset_from_warp(warp), sizeof(u32));

        FOR_WARP_VECTORS (i) {
            results[warp * WARP_VECTORS + i] =
                vector_permute(*(const unaligned_vector *)(values + known->firsts[i]),
                               ((const vector *)known->route.sources)[i] - known->firsts[i]);
            if (op->warp.gives_flag)
                flags[warp * WARP_VECTORS + i] = ((const vector *)known->route.flags)[i];
        }
    }
    return op + 1;
}
