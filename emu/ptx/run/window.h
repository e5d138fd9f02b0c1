/* Finds the memory that an address lies in. */
#pragma once

#include "ptx/run/worker.h"

/* For a new launch, once the worker has its shared memory. False if the host has no memory. */
bool windows_reset(struct worker *worker);

/* The shared variable that an offset lies in, or lies nearest to. */
struct ptx_extent shared_variable_near(const struct run *run, u64 offset);
/* Empty if the machine has no memory there. */
const struct ptx_region *heap_region(struct worker *worker, u64 address);

const struct window *window_search(struct batch *batch, const struct op *op, u32 lane, u64 address);

ALWAYS_INLINE bool window_holds(const struct window *window, u64 address)
{
    return address - window->region.address < window->region.size;
}

ALWAYS_INLINE const struct window *shared_window(const struct batch *batch, u64 offset)
{
    const struct ptx_kernel *kernel = batch->kernel;
    const u64 piece = min_u64(offset, kernel->dynamic_shared_offset) / SHARED_GAP_BYTES;

    return &batch->worker->shared_windows[kernel->shared_owners[piece]];
}

/* The memory that should hold a lane's address, or one that does not. Valid until the next call. */
ALWAYS_INLINE const struct window *window_find(struct batch *batch, const struct op *op, u32 lane,
                                               u64 address)
{
    const struct worker *worker = batch->worker;
    const struct window *last = &worker->regions[worker->region_hints[op->pc % REGION_HINTS]];

    if (op->memory.space == SPACE_SHARED)
        return shared_window(batch, address);
    if (op->memory.space <= SPACE_CONSTANT && window_holds(last, address))
        return last;
    return window_search(batch, op, lane, address);
}
