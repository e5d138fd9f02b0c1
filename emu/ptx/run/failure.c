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

/* Ends the launch with this thread's reason as it stands. */
static void worker_fail(struct worker *worker, enum status status)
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

static void describe_fault(struct batch *batch, const struct op *op, u32 lane, enum status status,
                           const struct ptx_fault *fault)
{
    static const char *const problems[] = {
        [PTX_FAULT_OUTSIDE_GLOBAL] = "is outside every allocation",
        [PTX_FAULT_OUTSIDE_HEAP] = "is outside what malloc has given",
        [PTX_FAULT_OUTSIDE_SHARED] = "is outside every shared variable",
        [PTX_FAULT_OUTSIDE_LOCAL] = "is outside the thread's local memory",
        [PTX_FAULT_OUTSIDE_CONSTANT] = "is outside the constants and parameters",
        [PTX_FAULT_OUTSIDE_SURFACE] = "is outside that surface",
        [PTX_FAULT_MISALIGNED] = "is misaligned",
        [PTX_FAULT_MISALIGNED_SURFACE] = "has a misaligned x in that surface",
    };

    if (fault->kind == PTX_FAULT_WRONG_SHAPE)
        batch_fail(batch, op, lane, status, "a fetch does not suit its texture's shape");
    else
        batch_fail(batch, op, lane, status, "a %u-byte %s at 0x%llx %s", fault->size,
                   fault->access == PTX_READ ? "read" : "write", (unsigned long long)fault->address,
                   problems[fault->kind]);
}

/* The machine's own reason, if it gives one, is the better. */
bool batch_report_fault(struct batch *batch, const struct op *op, u32 lane, struct ptx_fault *fault)
{
    const struct ptx_machine *machine = batch->worker->run->machine;

    batch_place(batch, op, lane, &fault->place);
    reason_clear();

    const enum status status = machine->fault(machine->context, fault);

    if (status != STATUS_OK && *reason_get())
        worker_fail(batch->worker, status);
    else if (status != STATUS_OK)
        describe_fault(batch, op, lane, status, fault);
    return status == STATUS_OK;
}

const struct op *run_trap(struct batch *batch, const struct op *op)
{
    return batch_fail(batch, op, first_active_lane(batch), STATUS_LAUNCH_FAILED,
                      "the thread ran a trap instruction");
}
