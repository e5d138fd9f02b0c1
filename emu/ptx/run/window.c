#include "ptx/run/window.h"

#include "ptx/run/binding.h"

static const struct window *find_region(struct worker *worker, u32 pc, u64 address)
{
    static const struct window nothing = {.space = SPACE_GLOBAL};
    const struct ptx_machine *machine = worker->run->machine;
    const u32 count = (u32)min_u64(worker->region_count, CACHED_REGIONS);
    u32 index = 0;

    while (index < count && !window_holds(&worker->regions[index], address))
        index++;
    if (index == count) {
        struct window found = nothing;

        if (!machine->find_region(machine->context, address, &found.region))
            return &nothing;
        index = worker->region_count++ % CACHED_REGIONS;
        worker->regions[index] = found;
    }
    worker->region_hints[pc % REGION_HINTS] = (uint8_t)index;
    return &worker->regions[index];
}

/* Cleared at first use, as most threads never reach the local arrays of their maths functions. */
static void clear_new_local_memory(struct batch *batch)
{
    const size_t cleared = batch->cleared_local_bytes;

    if (cleared < batch->local_bytes)
        memset(batch->local + cleared * LANES, 0, (batch->local_bytes - cleared) * LANES);
    batch->cleared_local_bytes = batch->local_bytes;
}

const struct window *access_search_window(struct batch *batch, const struct op *op, u32 lane,
                                          u64 address)
{
    struct worker *worker = batch->worker;
    struct window *window = &worker->found_window;
    const u64 first_window = batch->kernel->first_window;
    enum space space = op->memory.space;
    u64 start = 0;

    if (space == SPACE_GENERIC && address - first_window < (u64)WINDOW_COUNT * WINDOW_BYTES) {
        space = SPACE_PARAMETER + (u32)((address - first_window) / WINDOW_BYTES);
        start = window_address(first_window, space);
    }
    if (space <= SPACE_CONSTANT)
        return find_region(worker, op->pc, address);
    *window = (struct window){.region.address = start, .space = space};
    if (space == SPACE_SHARED) {
        window->region.bytes = worker->shared;
        window->region.size = worker->run->shared_bytes;
    } else if (space == SPACE_SURFACE) {
        surface_find_row(batch, op, lane, window);
    } else if (space == SPACE_LOCAL && op->code != OP_atomic) {
        clear_new_local_memory(batch);
        window->region.size = batch->local_bytes;
    } else if (space == SPACE_PARAMETER && op->code == OP_load) {
        window->region.bytes = (uint8_t *)worker->run->launch->parameters;
        window->region.size = batch->kernel->info.parameter_bytes;
    }
    return window;
}
