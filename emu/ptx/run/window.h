/* Finds the memory that an address lies in. */
#pragma once

#include "ptx/run/worker.h"

const struct window *access_search_window(struct batch *batch, const struct op *op, u32 lane,
                                          u64 address);

ALWAYS_INLINE bool window_holds(const struct window *window, u64 address)
{
    return address - window->region.address < window->region.size;
}

/* The memory that should hold a lane's address, or an empty window. Valid until the next call. */
ALWAYS_INLINE const struct window *access_find_window(struct batch *batch, const struct op *op,
                                                      u32 lane, u64 address)
{
    const struct worker *worker = batch->worker;
    const struct window *last = &worker->regions[worker->region_hints[op->pc % REGION_HINTS]];

    if (op->memory.space == SPACE_SHARED)
        return &worker->shared_window;
    if (op->memory.space <= SPACE_CONSTANT && window_holds(last, address))
        return last;
    return access_search_window(batch, op, lane, address);
}
