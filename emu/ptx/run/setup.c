#include "ptx/run/setup.h"

#include "ptx/run/grid.h"
#include "ptx/run/window.h"

static void set_constants(struct batch *batch, const uint8_t *parameters)
{
    const struct ptx_kernel *kernel = batch->kernel;

    for (u32 i = 0; i < kernel->constant_count; i++) {
        const struct constant *constant = &kernel->constants[i];
        u64 bits = constant->is_parameter ? 0 : constant->bits;

        if (constant->is_parameter)
            memcpy(
                &bits, parameters + constant->bits,
                min_u64(constant->is_wide ? 8 : 4, kernel->info.parameter_bytes - constant->bits));
        if (constant->is_wide)
            register_set(batch, constant->row, true, bits);
        else
            register_set(batch, constant->row, false, bits);
    }
}

static bool prepare_batch(struct worker *worker, u32 index)
{
    const struct ptx_kernel *kernel = worker->run->kernel;
    const size_t file_bytes = (size_t)kernel->row_count * ROW_BYTES;

    if (!worker->batches[index])
        memory_reserve((uint8_t **)&worker->batches[index], &(size_t){0}, sizeof(struct batch));

    struct batch *batch = worker->batches[index];

    if (!batch ||
        !memory_reserve(&batch->file, &batch->file_capacity, file_bytes + kernel->row_count) ||
        !memory_reserve(&batch->local, &batch->local_capacity, (size_t)kernel->frame_bytes * LANES))
        return false;
    /* What an earlier kernel left in the rows must not pass for one value in every lane. */
    batch->varying = memset(batch->file + file_bytes, -1, kernel->row_count);
    batch->worker = worker;
    batch->kernel = kernel;
    batch->ops = kernel->ops;
    /* A launch that failed leaves these set. */
    batch->blocked = batch->spinning = batch->meeting = batch->met = (struct lanes){0};
    memset(batch->at_barrier, 0, sizeof batch->at_barrier);
    memset(batch->members, 0, sizeof batch->members);
    batch->has_saved = true;
    /* What is kept depends on the variant. */
    for (u32 i = 0; i < ACCESS_SLOTS; i++)
        batch->patterns[i].key = 0;
    for (u32 i = 0; i < KNOWN_ROUTES; i++)
        batch->routes[i].key = 0;
    for (u32 axis = 0; axis < 3; axis++)
        register_set(batch, special_row(SPECIAL_BLOCK, axis), false, 0);
    set_constants(batch, worker->run->launch->parameters);
    grid_prepare_batch(worker->run, batch, index);
    return true;
}

bool worker_set_up(struct worker *worker, struct run *run, unsigned number)
{
    worker->run = run;
    worker->number = number;
    worker->status = STATUS_OK;
    worker->batch_count = run->tiling.uses_tiles ? 1 : (u32)divide_up(run->block_threads, LANES);
    worker->texture_count = 0;
    worker->output.size = worker->printed = 0;
    worker->first_lost_item = UINT64_MAX;
    for (u32 i = 0; i < worker->batch_count; i++) {
        if (!prepare_batch(worker, i))
            return false;
    }
    return memory_reserve(&worker->shared, &worker->shared_capacity,
                          run->shared_bytes + SHARED_GAP_BYTES) &&
           windows_reset(worker);
}
