/* Shares a launch's items among the workers. */
#include "ptx/code/environment.h"
#include "ptx/run/pool.h"
#include "ptx/run/worker.h"

#include <stdlib.h>
#include <time.h>

enum { NANOSECONDS_BEFORE_HELPERS = 20000, MAX_ITEMS_AT_ONCE = 128, SHARES_PER_WORKER = 4 };

/* Kept from one launch to the next, so that a small launch allocates nothing. */
static struct worker *workers[PTX_MAX_WORKERS];

static const struct variant *const *usable_variants(void)
{
#ifdef HAVE_X86_VARIANTS
    static const struct variant *const variants[] = {&variant_avx512, &variant_avx2,
                                                     &variant_baseline, NULL};

    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2"))
        return variants + 2;
    if (!__builtin_cpu_supports("avx512vl") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512dq"))
        return variants + 1;
#else
    static const struct variant *const variants[] = {&variant_baseline, NULL};
#endif
    return variants;
}

const char *ptx_variant_name(unsigned index)
{
    const struct variant *const *variants = usable_variants();

    while (*variants && index-- > 0)
        variants++;
    return *variants ? (*variants)->name : NULL;
}

static u64 nanoseconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (u64)now.tv_sec * 1000000000 + (u64)now.tv_nsec;
}

bool memory_reserve(uint8_t **bytes, size_t *capacity, size_t size)
{
    if (size <= *capacity)
        return true;

    const size_t larger = round_up(max_u64(size, *capacity * 2), ROW_BYTES);
    uint8_t *moved = aligned_alloc(ROW_BYTES, larger);

    if (!moved)
        return false;
    if (*bytes)
        memcpy(moved, *bytes, *capacity);
    memset(moved + *capacity, 0, larger - *capacity);
    free(*bytes);
    *bytes = moved;
    *capacity = larger;
    return true;
}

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

static struct worker *join(struct run *run, unsigned number)
{
    if (!workers[number])
        workers[number] = calloc(1, sizeof(struct worker));

    struct worker *worker = workers[number];

    if (!worker)
        return NULL;
    worker->run = run;
    worker->number = number;
    worker->status = STATUS_OK;
    worker->batch_count = run->tiling.uses_tiles ? 1 : (u32)divide_up(run->block_threads, LANES);
    worker->region_count = worker->texture_count = 0;
    memset(worker->region_hints, 0, sizeof worker->region_hints);
    worker->regions[0].region.size = 0;
    worker->output.size = worker->printed = 0;
    worker->has_lost_output = false;
    for (u32 i = 0; i < worker->batch_count; i++) {
        if (!prepare_batch(worker, i))
            return NULL;
    }
    if (!memory_reserve(&worker->shared, &worker->shared_capacity, run->shared_bytes))
        return NULL;
    worker->shared_window = (struct window){
        .region = {.size = run->shared_bytes, .bytes = worker->shared}, .space = SPACE_SHARED};
    return worker;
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
        launch_consider_helpers(worker);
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

void launch_consider_helpers(struct worker *worker)
{
    struct run *run = worker->run;

    if (run->has_helpers || run->worker_count == 1)
        return;

    const u64 taken = worker->item + 1,
              left = run->tiling.item_count - min_u64(taken, run->tiling.item_count);
    const u64 elapsed = nanoseconds_now() - run->start_time;

    if (elapsed < NANOSECONDS_BEFORE_HELPERS ||
        (f64)elapsed * (f64)left < (f64)taken * 4 * NANOSECONDS_BEFORE_HELPERS)
        return;
    run->has_helpers = true;
    pool_begin((unsigned)min_u64(run->worker_count - 1, left), help, run);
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
    run.shared_bytes = launch->dynamic_shared_bytes
                           ? kernel->dynamic_shared_offset + launch->dynamic_shared_bytes
                           : kernel->info.shared_bytes;
    run.has_helpers = false;
    atomic_init(&run.next_item, 0);
    atomic_init(&run.first_failed_item, UINT64_MAX);
    tiling_choose(&run);
    run.worker_count = (unsigned)min_u64(launch->workers ? launch->workers : pool_cpu_count(),
                                         min_u64(PTX_MAX_WORKERS, run.tiling.item_count));

    struct worker *worker = join(&run, 0);

    if (!worker)
        return fail_no_memory();
    environment_enter(&environment);
    run.start_time = nanoseconds_now();
    work(worker);
    if (run.has_helpers)
        pool_end();
    environment_leave(&environment);
    return finish(&run);
}
