#include "ptx/run/block.h"

#include "ptx/run/barrier.h"
#include "ptx/run/schedule.h"

void block_run(struct worker *worker)
{
    for (;;) {
        struct batch *unfinished = NULL;
        bool can_go_on = false;

        for (u32 i = 0; i < worker->batch_count; i++) {
            struct batch *batch = worker->batches[i];

            worker->run->variant->run_batch(batch);
            if (worker->status != STATUS_OK)
                return;
            if (batch->group_count) {
                batch_wake(batch);
                unfinished = unfinished ? unfinished : batch;
            }
        }
        if (!unfinished)
            return;
        for (u32 i = 0; i < worker->batch_count; i++)
            can_go_on |= !lanes_within(&worker->batches[i]->alive, &worker->batches[i]->blocked);
        for (u32 id = 0; !can_go_on && id < BARRIER_IDS; id++)
            can_go_on = barrier_try_open(worker, id);
        if (!can_go_on) {
            barrier_report_deadlock(worker, unfinished);
            return;
        }
    }
}
