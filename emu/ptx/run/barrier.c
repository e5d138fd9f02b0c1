#include "ptx/run/barrier.h"

#include "ptx/run/failure.h"
#include "ptx/run/handlers.h"
#include "ptx/run/schedule.h"

static bool barrier_is_complete(const struct worker *worker, const struct barrier *barrier)
{
    if (barrier->expected && barrier->arrived >= barrier->expected)
        return true;
    /* Threads that have exited count as arrived. */
    return barrier->waiting && barrier->waiting == worker->alive_threads &&
           barrier->expected <= round_up(worker->run->block_threads, WARP_SIZE) &&
           (!barrier->expected || worker->alive_threads < worker->run->block_threads);
}

bool barrier_try_open(struct worker *worker, u32 id)
{
    struct barrier *barrier = &worker->barriers[id];

    if (!barrier_is_complete(worker, barrier))
        return false;
    *barrier = (struct barrier){.last_waiting = barrier->waiting, .last_votes = barrier->votes};
    for (u32 i = 0; i < worker->batch_count; i++) {
        struct batch *batch = worker->batches[i];

        lanes_remove(&batch->blocked, &batch->at_barrier[id]);
        batch->at_barrier[id] = (struct lanes){0};
    }
    return true;
}

static void barrier_arrive(struct batch *batch, const struct op *op, u32 warp, u32 id)
{
    struct barrier *barrier = &batch->worker->barriers[id];
    const u32 active = batch->active.warps[warp], first = warp * WARP_SIZE;

    barrier->expected = (u32)input_lane(batch, op, 1, first + lowest_bit(active));
    if (op->mode != BARRIER_ARRIVE) {
        batch->at_barrier[id].warps[warp] |= active;
        batch->blocked.warps[warp] |= active;
        barrier->waiting += bit_count(active);
    }
    if (op->mode == BARRIER_ARRIVE || batch->at_barrier[id].warps[warp] == batch->alive.warps[warp])
        barrier->arrived += WARP_SIZE;
    for (u32 rest = op->mode >= BARRIER_COUNT ? active : 0; rest; rest &= rest - 1)
        barrier->votes += input_lane(batch, op, 2, first + lowest_bit(rest)) != 0;
}

/* The inputs are the barrier's number, the threads that it waits for, and a vote. */
const struct op *barrier_wait(struct batch *batch, const struct op *op)
{
    struct worker *worker = batch->worker;

    FOR_EACH_WARP (warp, batch->active_warps) {
        const u32 lane = warp * WARP_SIZE + lowest_bit(batch->active.warps[warp]);
        const u32 id = (u32)input_lane(batch, op, 0, lane);

        if (id >= BARRIER_IDS)
            return batch_fail(batch, op, lane, STATUS_ILLEGAL_INSTRUCTION,
                              "barrier %u does not exist; there are %d", id, BARRIER_IDS);
        barrier_arrive(batch, op, warp, id);
        barrier_try_open(worker, id);
    }
    return batch_yield(batch, op->pc + 1);
}

const struct op *run_barrier_result(struct batch *batch, const struct op *op)
{
    const struct view ids = view_of(batch, op->in[0]);
    u32 *results = register_vary(batch, op->out[0], false);

    FOR_EACH_LANE (lane, &batch->active) {
        const struct barrier *barrier =
            &batch->worker->barriers[view_lane(ids, false, lane) % BARRIER_IDS];
        const bool holds = op->mode == BARRIER_ALL ? barrier->last_votes == barrier->last_waiting
                                                   : barrier->last_votes != 0;

        results[lane] = op->mode == BARRIER_COUNT ? barrier->last_votes : -(u32)holds;
    }
    return op + 1;
}

void barrier_report_deadlock(struct worker *worker, struct batch *batch)
{
    const struct group *group = &batch->groups[batch->group_count - 1];
    const u32 lane = lanes_from(&group->lanes, 0);
    u32 id = 0;

    while (id + 1 < BARRIER_IDS &&
           !(batch->at_barrier[id].warps[lane / WARP_SIZE] >> lane % WARP_SIZE & 1))
        id++;

    const struct barrier *barrier = &worker->barriers[id];

    batch_fail(batch, batch->ops + group->pc - 1, lane, STATUS_LAUNCH_FAILED,
               "deadlock: %u of the %u threads that barrier %u expects are waiting there, and no "
               "other can reach it",
               barrier->waiting, barrier->expected ? barrier->expected : worker->alive_threads, id);
}
