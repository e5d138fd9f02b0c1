#include "ptx/run/failure.h"

#include "ptx/run/handlers.h"

#include <stdio.h>

static void place_axis(const struct batch *batch, u32 lane, u32 axis, struct ptx_place *place)
{
    const struct run *run = batch->worker->run;

    if (run->tiling.uses_tiles) {
        const u64 position = batch->worker->tile.corner[axis] +
                             (axis < 2 ? run->tiling.patterns[axis].steps[lane] : 0);

        place->block[axis] = (u32)(position / run->launch->block[axis]);
        place->thread[axis] = (u32)(position % run->launch->block[axis]);
    } else {
        place->block[axis] =
            (u32)view_lane(view_of(batch, special_row(SPECIAL_BLOCK, axis)), false, lane);
        place->thread[axis] =
            (u32)view_lane(view_of(batch, special_row(SPECIAL_THREAD, axis)), false, lane);
    }
}

void batch_place(const struct batch *batch, const struct op *op, u32 lane, struct ptx_place *place)
{
    const struct ptx_kernel *kernel = batch->kernel;
    const struct source_line *line = &kernel->lines[op->pc];
    const struct source_file *file =
        source_file_find(kernel->files, kernel->file_count, line->file);

    *place = (struct ptx_place){.ptx_line = line->ptx_line};
    for (u32 axis = 0; axis < 3; axis++)
        place_axis(batch, lane, axis, place);
    if (file && line->line) {
        place->file = file->path;
        place->line = line->line;
    }
}

void worker_fail(struct worker *worker, enum status status)
{
    _Atomic u64 *first = &worker->run->first_failed_item;
    u64 known = atomic_load(first);

    worker->status = status;
    snprintf(worker->reason, sizeof worker->reason, "%s", reason_get());
    while (worker->item < known && !atomic_compare_exchange_weak(first, &known, worker->item)) {
    }
}

const struct op *batch_fail(struct batch *batch, const struct op *op, u32 lane, enum status status,
                            const char *format, ...)
{
    struct ptx_place place;
    va_list arguments;

    batch_place(batch, op, lane, &place);
    va_start(arguments, format);
    reason_set_list(format, arguments);
    va_end(arguments);
    reason_set("kernel %.200s, block (%u,%u,%u), thread (%u,%u,%u), %.200s%s%u: %s",
               batch->kernel->info.name, place.block[0], place.block[1], place.block[2],
               place.thread[0], place.thread[1], place.thread[2],
               place.file ? place.file : "PTX line", place.file ? ":" : " ",
               place.file ? place.line : place.ptx_line, reason_get());
    worker_fail(batch->worker, status);
    return NULL;
}

const struct op *run_trap(struct batch *batch, const struct op *op)
{
    return batch_fail(batch, op, first_active_lane(batch), STATUS_LAUNCH_FAILED,
                      "the thread ran a trap instruction");
}
