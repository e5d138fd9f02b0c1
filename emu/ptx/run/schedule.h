/* Chooses the lanes that run: always those with the lowest pc. */
#pragma once

#include "ptx/run/worker.h"

void batch_start(struct batch *batch, u32 thread_count);
const struct op *batch_check_progress(struct batch *batch, const struct op *op, u32 target);
/* Before one long operation. False if the batch must end instead. */
bool batch_spend(struct batch *batch, const struct op *op, u64 steps);
/* Once nothing can run: wakes threads that were spinning or meeting. */
void batch_wake(struct batch *batch);

ALWAYS_INLINE void batch_activate(struct batch *batch, const struct lanes *lanes)
{
    batch->active = *lanes;
    batch->active_warps = warps_equal_to(lanes, 0) ^ (u32)low_bits(WARPS);
    batch->whole_warps = warps_equal_to(lanes, UINT32_MAX);
}

ALWAYS_INLINE void batch_park(struct batch *batch, const struct lanes *lanes, u32 pc)
{
    struct group *groups = batch->groups;
    u32 index = batch->group_count;

    while (index > 0 && groups[index - 1].pc < pc)
        index--;
    if (index > 0 && groups[index - 1].pc == pc) {
        lanes_add(&groups[index - 1].lanes, lanes);
        return;
    }
    if (index < batch->group_count)
        memmove(&groups[index + 1], &groups[index], (batch->group_count - index) * sizeof *groups);
    batch->group_count++;
    groups[index].lanes = *lanes;
    groups[index].pc = pc;
}

/* Parks some of the active lanes, but not all. */
ALWAYS_INLINE void batch_leave_behind(struct batch *batch, const struct lanes *lanes, u32 pc)
{
    struct lanes rest = batch->active;

    lanes_remove(&rest, lanes);
    batch_park(batch, lanes, pc);
    batch_activate(batch, &rest);
    batch->kept |= batch->kernel->live[pc];
    if (batch->ops + pc < batch->stop)
        batch->stop = batch->ops + pc;
}

ALWAYS_INLINE void batch_note_waiting_groups(struct batch *batch)
{
    u32 stop = batch->kernel->op_count;
    u64 kept = 0;

    for (u32 i = 0; i < batch->group_count; i++) {
        kept |= batch->kernel->live[batch->groups[i].pc];
        if (!lanes_within(&batch->groups[i].lanes, &batch->blocked))
            stop = batch->groups[i].pc;
    }
    batch->kept = kept;
    batch->stop = batch->ops + stop;
}

static inline const struct op *batch_resume(struct batch *batch)
{
    for (u32 i = batch->group_count; i-- > 0;) {
        struct group *group = &batch->groups[i];
        struct lanes runnable = group->lanes;
        const u32 pc = group->pc;

        lanes_remove(&runnable, &batch->blocked);
        if (!lanes_any(&runnable))
            continue;
        batch_activate(batch, &runnable);
        lanes_remove(&group->lanes, &runnable);
        if (!lanes_any(&group->lanes) && i < --batch->group_count)
            memmove(group, group + 1, (batch->group_count - i) * sizeof *group);
        batch_note_waiting_groups(batch);
        return batch->ops + pc;
    }
    return NULL;
}

/* Parks the active lanes at `pc`, where they run again once they are not blocked. */
static inline const struct op *batch_yield(struct batch *batch, u32 pc)
{
    batch_park(batch, &batch->active, pc);
    return batch_resume(batch);
}

ALWAYS_INLINE const struct op *batch_jump(struct batch *batch, const struct op *op, u32 target)
{
    if (target <= op->pc) {
        batch->steps += op->pc - target + 1;
        if (batch->steps >= batch->checkpoint || batch->has_polled)
            return batch_check_progress(batch, op, target);
    }
    return batch->ops + target;
}
