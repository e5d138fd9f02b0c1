#include "ptx/run/window.h"

#include "ptx/run/binding.h"
#include "ptx/run/heap.h"

static const struct window nothing = {.space = SPACE_GLOBAL};

/* ---- Shared memory ---- */

static struct ptx_extent shared_variable_at(const struct run *run, u32 index)
{
    const struct ptx_kernel *kernel = run->kernel;

    if (index < kernel->shared_variable_count)
        return kernel->shared_variables[index];
    return (struct ptx_extent){kernel->dynamic_shared_offset, run->launch->dynamic_shared_bytes,
                               NULL};
}

/* Each half of a gap belongs to the variable beside it. */
struct ptx_extent shared_variable_near(const struct run *run, u64 offset)
{
    const u32 count = run->kernel->shared_variable_count + (run->launch->dynamic_shared_bytes > 0);
    u32 index = 0;

    /* An offset past the window is a negative one that has wrapped. */
    while (offset < WINDOW_BYTES && index + 1 < count &&
           offset + SHARED_GAP_BYTES / 2 >= shared_variable_at(run, index + 1).start)
        index++;
    return shared_variable_at(run, index);
}

bool windows_reset(struct worker *worker)
{
    const u32 count = worker->run->kernel->shared_variable_count + 1;

    worker->region_count = 0;
    worker->regions[0].region.size = worker->heap_region.size = 0;
    memset(worker->region_hints, 0, sizeof worker->region_hints);
    if (!memory_reserve((uint8_t **)&worker->shared_windows, &worker->shared_windows_capacity,
                        count * sizeof(struct window)))
        return false;
    for (u32 i = 0; i < count; i++) {
        const struct ptx_extent variable = shared_variable_at(worker->run, i);

        worker->shared_windows[i] =
            (struct window){.region = {.address = variable.start,
                                       .size = variable.size,
                                       .bytes = worker->shared + variable.start},
                            .space = SPACE_SHARED};
    }
    return true;
}

/* ---- Global memory ---- */

const struct ptx_region *heap_region(struct worker *worker, u64 address)
{
    const struct ptx_machine *machine = worker->run->machine;

    if (!worker->heap_region.size &&
        !machine->find_region(machine->context, address, &worker->heap_region))
        worker->heap_region = nothing.region;
    return &worker->heap_region;
}

/* Never kept, as any worker may free it. */
static const struct window *find_heap_block(struct worker *worker, u64 address)
{
    const struct ptx_extent block = heap_block_near(worker->run->launch->heap, address);
    const struct ptx_region *region = heap_region(worker, address);
    const u64 offset = block.start - region->address;

    if (!block.size || !range_fits(offset, block.size, region->size))
        return &nothing;
    worker->found_window = (struct window){.region = {.address = block.start,
                                                      .size = block.size,
                                                      .bytes = region->bytes + offset,
                                                      .watch = region->watch},
                                           .watch_offset = offset,
                                           .space = SPACE_GLOBAL};
    return &worker->found_window;
}

static const struct window *find_region(struct worker *worker, u32 pc, u64 address)
{
    const struct ptx_machine *machine = worker->run->machine;
    const u32 count = (u32)min_u64(worker->region_count, CACHED_REGIONS);
    u32 index = 0;

    if (heap_spans(worker->run->launch->heap, address))
        return find_heap_block(worker, address);
    while (index < count && !window_holds(&worker->regions[index], address))
        index++;
    if (index == count) {
        struct window found = nothing;

        if (!machine->find_region(machine->context, address, &found.region))
            return &nothing;
        /* Watched stores leave the fastest path, which so needs no test of its own for these. */
        found.region.watch.writes |= found.region.is_read_only;
        index = worker->region_count++ % CACHED_REGIONS;
        worker->regions[index] = found;
    }
    worker->region_hints[pc % REGION_HINTS] = (uint8_t)index;
    return &worker->regions[index];
}

/* ---- Any state space ---- */

/* Filled at first use, as most threads never reach the local arrays of their maths functions. */
static void fill_new_local_memory(struct batch *batch)
{
    const size_t filled = batch->filled_local_bytes;

    if (filled < batch->local_bytes)
        memset(batch->local + filled * LANES, UNWRITTEN_BYTE,
               (batch->local_bytes - filled) * LANES);
    batch->filled_local_bytes = batch->local_bytes;
}

const struct window *window_search(struct batch *batch, const struct op *op, u32 lane, u64 address)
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
        *window = *shared_window(batch, address - start);
        window->region.address += start;
    } else if (space == SPACE_SURFACE) {
        surface_find_row(batch, op, lane, window);
    } else if (space == SPACE_LOCAL && op->code != OP_atomic) {
        fill_new_local_memory(batch);
        window->region.size = batch->local_bytes;
    } else if (space == SPACE_PARAMETER && op->code == OP_load) {
        window->region.bytes = (uint8_t *)worker->run->launch->parameters;
        window->region.size = batch->kernel->info.parameter_bytes;
    }
    return window;
}
