/* Chooses the lanes that run: always those with the lowest pc. */
#pragma once

#include "ptx/run/worker.h"

#if defined(__AVX2__)
#include <immintrin.h>
#endif

void batch_start(struct batch *batch, u32 thread_count);
const struct op *batch_check_progress(struct batch *batch, const struct op *op, u32 target);
/* Once nothing can run: wakes threads that were spinning or meeting. */
void batch_wake(struct batch *batch);

/* A bit for each warp whose lanes are exactly `mask`. */
ALWAYS_INLINE u32 warps_equal_to(const struct lanes *lanes, u32 mask)
{
    u32 warps = 0;

#if defined(__AVX2__)
    for (u32 first = 0; first < WARPS; first += 8) {
        const __m256i eight = _mm256_loadu_si256((const __m256i *)&lanes->warps[first]);

        warps |=
            (u32)_mm256_movemask_ps((__m256)_mm256_cmpeq_epi32(eight, _mm256_set1_epi32((int)mask)))
            << first;
    }
#else
    for (u32 warp = 0; warp < WARPS; warp++)
        warps |= (u32)(lanes->warps[warp] == mask) << warp;
#endif
    return warps;
}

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

ALWAYS_INLINE bool group_can_run(const struct batch *batch, const struct group *group)
{
    struct lanes lanes = group->lanes;

    lanes_remove(&lanes, &batch->blocked);
    return lanes_any(&lanes);
}

ALWAYS_INLINE void batch_note_waiting_groups(struct batch *batch)
{
    u32 stop = batch->kernel->op_count;
    u64 kept = 0;

    for (u32 i = 0; i < batch->group_count; i++) {
        kept |= batch->kernel->live[batch->groups[i].pc];
        if (group_can_run(batch, &batch->groups[i]))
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
