/* Shares a launch's items among the workers. */
#include "ptx/code/environment.h"
#include "ptx/run/block.h"
#include "ptx/run/grid.h"
#include "ptx/run/helpers.h"
#include "ptx/run/output.h"
#include "ptx/run/pool.h"
#include "ptx/run/setup.h"
#include "ptx/vector/choice.h"

#include <stdlib.h>

enum { MAX_ITEMS_AT_ONCE = 128, SHARES_PER_WORKER = 4 };

/* Kept from one launch to the next, so that a small launch allocates nothing. */
static struct worker *workers[PTX_MAX_WORKERS];

static struct worker *join(struct run *run, unsigned number)
{
    if (!workers[number])
        workers[number] = calloc(1, sizeof(struct worker));

    struct worker *worker = workers[number];

    return worker && worker_set_up(worker, run, number) ? worker : NULL;
}

/* Shares shrink toward the end, so that the workers finish together. */
static u64 share_size(const struct run *run)
{
    const u64 taken = atomic_load_explicit(&run->next_item, memory_order_relaxed);
    const u64 left = run->tiling.item_count - min_u64(taken, run->tiling.item_count);

    if (!run->has_helpers && run->worker_count > 1)
        return 1;
    return min_u64(left / run->worker_count / SHARES_PER_WORKER + 1, MAX_ITEMS_AT_ONCE);
}

static void work(struct worker *worker)
{
    struct run *run = worker->run;

    for (;;) {
        const u64 share = share_size(run);
        const u64 first = atomic_fetch_add_explicit(&run->next_item, share, memory_order_relaxed);

        for (worker->item = first; worker->item < first + share; worker->item++) {
            if (worker->item >= run->tiling.item_count ||
                worker->item > atomic_load_explicit(&run->first_failed_item, memory_order_relaxed))
                return;
            grid_start_item(worker);
            block_run(worker);
            if (worker->status != STATUS_OK)
                return;
        }
        helpers_consider(worker);
    }
}

/* A helper that cannot get its memory leaves the work to the others. */
static void help(void *run, unsigned number)
{
    struct worker *worker = join(run, number);

    fesetenv(FE_DFL_ENV);
    if (worker)
        work(worker);
}

static enum status finish(const struct run *run)
{
    enum status status = STATUS_OK;

    output_deliver(run, workers);
    for (unsigned i = 0; i < run->worker_count; i++) {
        struct worker *worker = workers[i];

        if (!worker || !worker->run)
            continue;
        if (worker->status != STATUS_OK && worker->item == run->first_failed_item)
            status = fail(worker->status, "%s", worker->reason);
        worker->run = NULL;
    }
    return status;
}

static enum status check_launch(const struct ptx_kernel *kernel, const struct ptx_launch *launch)
{
    const u32 *block = launch->block, *grid = launch->grid;
    const u64 threads = min_u64((u64)block[0] * block[1], UINT32_MAX) * block[2];

    if (threads == 0 || threads > MAX_BLOCK_THREADS || !grid[0] || !grid[1] || !grid[2])
        return fail(STATUS_INVALID_VALUE,
                    "kernel %s cannot run as %ux%ux%u blocks of %ux%ux%u threads",
                    kernel->info.name, grid[0], grid[1], grid[2], block[0], block[1], block[2]);
    if (!range_fits(kernel->dynamic_shared_offset, launch->dynamic_shared_bytes, WINDOW_BYTES))
        return fail(STATUS_INVALID_VALUE, "kernel %s cannot have %u bytes of dynamic shared memory",
                    kernel->info.name, launch->dynamic_shared_bytes);
    if (!ptx_variant_name(launch->variant))
        return fail(STATUS_INVALID_VALUE, "this CPU has no executor number %u", launch->variant);
    return STATUS_OK;
}

enum status ptx_run(const struct ptx_kernel *kernel, const struct ptx_launch *launch,
                    const struct ptx_machine *machine)
{
    static struct run run;
    fenv_t environment;

    TRY(check_launch(kernel, launch));
    run.kernel = kernel;
    run.launch = launch;
    run.machine = machine;
    run.variant = usable_variants()[launch->variant];
    run.block_threads = launch->block[0] * launch->block[1] * launch->block[2];
    run.shared_bytes = kernel->dynamic_shared_offset + launch->dynamic_shared_bytes;
    atomic_init(&run.next_item, 0);
    atomic_init(&run.first_failed_item, UINT64_MAX);
    tiling_choose(&run);
    run.worker_count = (unsigned)min_u64(launch->workers ? launch->workers : pool_cpu_count(),
                                         min_u64(PTX_MAX_WORKERS, run.tiling.item_count));

    struct worker *worker = join(&run, 0);

    if (!worker)
        return fail_no_memory();
    environment_enter(&environment);
    pool_set_task(help, &run);
    helpers_start_clock(&run);
    work(worker);
    if (run.has_helpers)
        pool_end();
    environment_leave(&environment);
    return finish(&run);
}
