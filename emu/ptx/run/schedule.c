#include "ptx/run/schedule.h"

#include "ptx/run/failure.h"
#include "ptx/run/helpers.h"

enum {
    CHECKPOINT_STEPS = 2048,
    /* A loop that polls lets other threads run after this many turns, or fewer that store nothing.
     */
    POLLS_BEFORE_YIELD = 4096,
    IDLE_POLLS_BEFORE_YIELD = 4,
    /* After a failure, how long an earlier item may go on in case it fails too. */
    STEPS_AFTER_FAILURE = 1 << 22,
};

static void set_checkpoint(struct batch *batch)
{
    const u64 limit = batch->worker->run->launch->step_limit;

    batch->checkpoint = min_u64(batch->steps + CHECKPOINT_STEPS, limit ? limit : UINT64_MAX);
}

void batch_start(struct batch *batch, u32 thread_count)
{
    struct lanes lanes;

    memset(&lanes, 0xff, sizeof lanes);
    for (u32 warp = thread_count / WARP_SIZE; warp < WARPS; warp++)
        lanes.warps[warp] =
            warp == thread_count / WARP_SIZE ? (u32)low_bits(thread_count % WARP_SIZE) : 0;
    batch->alive = lanes;
    batch->warp_count = (thread_count + WARP_SIZE - 1) / WARP_SIZE;
    batch->groups[0] = (struct group){lanes, batch->kernel->start};
    batch->group_count = 1;
    batch->steps = batch->polls = batch->idle_polls = 0;
    batch->has_polled = batch->has_stored = false;
    batch->local_bytes = batch->kernel->frame_bytes;
    batch->filled_local_bytes = 0;
    /* A thread may exit from deep in a recursion. */
    if (batch->has_saved)
        memset(batch->saved_words, 0, sizeof batch->saved_words);
    batch->has_saved = false;
    set_checkpoint(batch);
}

static bool should_go_on(struct batch *batch, const struct op *op)
{
    struct worker *worker = batch->worker;
    const u64 limit = worker->run->launch->step_limit;
    const u64 failed = atomic_load_explicit(&worker->run->first_failed_item, memory_order_relaxed);

    if (failed < worker->item || (failed != UINT64_MAX && batch->steps > STEPS_AFTER_FAILURE)) {
        worker->status = STATUS_NOT_READY; /* gave way, with no failure of its own */
        return false;
    }
    if (limit && batch->steps >= limit) {
        batch_fail(batch, op, first_active_lane(batch), STATUS_LAUNCH_TIMEOUT,
                   "still running at the limit of %llu steps, perhaps in an endless loop",
                   (unsigned long long)limit);
        return false;
    }
    helpers_consider(worker);
    set_checkpoint(batch);
    return true;
}

bool batch_spend(struct batch *batch, const struct op *op, u64 steps)
{
    batch->steps += steps;
    return batch->steps < batch->checkpoint || should_go_on(batch, op);
}

const struct op *batch_check_progress(struct batch *batch, const struct op *op, u32 target)
{
    if (!batch_spend(batch, op, 0))
        return NULL;
    if (!batch->has_polled)
        return batch->ops + target;
    batch->idle_polls = batch->has_stored ? 0 : batch->idle_polls + 1;
    batch->has_polled = batch->has_stored = false;
    /* A call also goes backward, but is no loop. */
    if (op->code != OP_jump && op->code != OP_branch)
        return batch->ops + target;
    if (++batch->polls < POLLS_BEFORE_YIELD && batch->idle_polls < IDLE_POLLS_BEFORE_YIELD)
        return batch->ops + target;
    batch->polls = batch->idle_polls = 0;
    lanes_add(&batch->spinning, &batch->active);
    lanes_add(&batch->blocked, &batch->active);
    return batch_yield(batch, target);
}

void batch_wake(struct batch *batch)
{
    struct lanes woken = batch->spinning;

    for (u32 warp = 0; warp < WARPS; warp++) {
        const u32 meeting = batch->meeting.warps[warp];

        /* A member that is spinning may yet come. Any other that is missing never will. */
        if (!meeting || batch->members[warp] & batch->spinning.warps[warp])
            continue;
        memcpy(&batch->delivered[(size_t)warp * WARP_SIZE],
               &batch->offered[(size_t)warp * WARP_SIZE], WARP_SIZE * sizeof batch->offered[0]);
        woken.warps[warp] |= meeting;
        batch->met.warps[warp] = batch->attended.warps[warp] = meeting;
        batch->meeting.warps[warp] = batch->members[warp] = 0;
    }
    batch->spinning = (struct lanes){0};
    lanes_remove(&batch->blocked, &woken);
}
