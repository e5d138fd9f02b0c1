#include "gpu/launch.h"

#include "base/options.h"
#include "gpu/heap.h"
#include "gpu/limits.h"
#include "gpu/machine.h"
#include "gpu/memory.h"
#include "gpu/stream.h"
#include "gpu/watch.h"
#include "resource/host.h"

#include <inttypes.h>

enum { LARGEST_STAND_IN_DATA = 1 << 30 };

/* Followed by the bound references, and then the parameters. */
struct kernel_work {
    struct work work;
    const struct ptx_kernel *kernel;
    struct ptx_launch launch;
    size_t reference_count;
    struct bound_reference references[];
};

struct stand_in_work {
    struct work work;
    void (*function)(void *data);
    max_align_t data[];
};

static uint64_t launch_count;
static _Thread_local struct machine *stand_in_machine;

void launch_restart_count(void)
{
    launch_count = 0;
}

static enum status injected_failure_run(struct work *work UNUSED)
{
    return fail(STATUS_LAUNCH_FAILED, "a failure was injected into launch %" PRIu64,
                options.fail_launch);
}

static void launch_submit(struct stream *stream, struct work *work, const struct work_class *class)
{
    static const struct work_class failing_class = {.run = injected_failure_run};

    work->is_seen_by_host = memory_is_shared_with_host();
    stream_submit(stream, work, ++launch_count == options.fail_launch ? &failing_class : class);
}

static enum status kernel_work_run(struct work *work)
{
    const struct kernel_work *launch = (const struct kernel_work *)work;
    struct machine machine;

    machine_open(&machine, work, ptx_kernel_info(launch->kernel)->name);
    machine.references = launch->references;
    machine.reference_count = launch->reference_count;
    return machine_close(&machine, ptx_run(launch->kernel, &launch->launch, &machine.interface));
}

static enum status shape_check(const struct launch *launch)
{
    const struct ptx_kernel_info *info = launch->function->info;
    const uint32_t *grid = launch->grid, *block = launch->block, *required = info->required_threads;
    const uint64_t threads = (uint64_t)block[0] * block[1] * block[2];

    if (grid[0] - 1 >= LARGEST_GRID_X || grid[1] - 1 >= LARGEST_GRID_YZ ||
        grid[2] - 1 >= LARGEST_GRID_YZ)
        return fail(STATUS_INVALID_VALUE,
                    "a grid cannot be %ux%ux%u; each side is from 1 to %d, %d and %d", grid[0],
                    grid[1], grid[2], LARGEST_GRID_X, LARGEST_GRID_YZ, LARGEST_GRID_YZ);
    if (block[0] - 1 >= LARGEST_BLOCK_XY || block[1] - 1 >= LARGEST_BLOCK_XY ||
        block[2] - 1 >= LARGEST_BLOCK_Z || threads > MOST_BLOCK_THREADS)
        return fail(STATUS_INVALID_VALUE,
                    "a block cannot be %ux%ux%u; it has 1 to %d threads, at most %d deep", block[0],
                    block[1], block[2], MOST_BLOCK_THREADS, LARGEST_BLOCK_Z);
    if (info->max_threads && threads > info->max_threads)
        return fail(STATUS_INVALID_VALUE,
                    "the block has %" PRIu64 " threads, but the kernel's launch bound is %u",
                    threads, info->max_threads);
    if (required[0] && memcmp(required, block, sizeof launch->block) != 0)
        return fail(STATUS_INVALID_VALUE, "the kernel requires blocks of %ux%ux%u", required[0],
                    required[1], required[2]);
    if (launch->dynamic_shared_bytes > launch->function->most_dynamic_shared_bytes)
        return fail(STATUS_INVALID_VALUE,
                    "%zu bytes of dynamic shared memory are more than the kernel's %u",
                    launch->dynamic_shared_bytes, launch->function->most_dynamic_shared_bytes);
    return STATUS_OK;
}

static enum status arguments_check(const struct launch *launch)
{
    const struct ptx_kernel_info *info = launch->function->info;

    for (uint32_t i = 0; !launch->buffer && i < info->parameter_count; i++) {
        if (!launch->arguments || !launch->arguments[i])
            return fail(STATUS_INVALID_VALUE, "argument %u of the kernel's %u is missing", i + 1,
                        info->parameter_count);
        TRY(host_admit_bytes(HOST_PARAMETER, launch->arguments[i], info->parameters[i].size));
    }
    return STATUS_OK;
}

static void parameters_pack(const struct launch *launch, uint8_t *parameters)
{
    const struct ptx_kernel_info *info = launch->function->info;

    /* Measured: a buffer may be short. What it leaves out is 0 here. */
    if (launch->buffer)
        memcpy(parameters, launch->buffer, min_u64(launch->buffer_size, info->parameter_bytes));
    for (uint32_t i = 0; !launch->buffer && i < info->parameter_count; i++)
        memcpy(parameters + info->parameters[i].offset, launch->arguments[i],
               info->parameters[i].size);
}

/* Programs rebind a reference straight after a launch, so the launch keeps its own copy. */
static size_t references_copy(const struct module *module, struct bound_reference *copies)
{
    size_t count = 0;

    for (size_t i = 0; i < module->symbol_count; i++) {
        const struct texture_object *reference = symbol_reference(&module->symbols[i]);

        if (reference && copies)
            copies[count] = (struct bound_reference){module->symbols[i].address, reference->desc};
        count += reference != NULL;
    }
    return count;
}

enum status launch_issue(const struct launch *launch)
{
    static const struct work_class class = {.run = kernel_work_run};
    const struct function *function = launch->function;
    struct stream *stream;
    struct ptx_heap *heap;

    TRY(stream_find(launch->stream_key, &stream));
    if (function->object.context != stream->object.context)
        return fail(STATUS_INVALID_HANDLE,
                    "the function and the stream belong to different contexts");
    TRY(shape_check(launch));
    TRY(arguments_check(launch));
    TRY(heap_find(function->info->uses_heap, &heap));

    const size_t count = references_copy(function->module, NULL);
    const size_t head =
        round_up(sizeof(struct kernel_work) + count * sizeof(struct bound_reference), 16);
    struct kernel_work *work = calloc(1, head + function->info->parameter_bytes);
    if (!work)
        return fail_no_memory();
    work->kernel = function->kernel;
    work->reference_count = count ? references_copy(function->module, work->references) : 0;
    parameters_pack(launch, (uint8_t *)work + head);
    work->launch = (struct ptx_launch){
        .dynamic_shared_bytes = (uint32_t)launch->dynamic_shared_bytes,
        .parameters = (uint8_t *)work + head,
        .workers = (unsigned)min_u64(options.workers, PTX_MAX_WORKERS),
        .step_limit = options.step_limit,
        .stack_bytes = (uint32_t)stream->object.context->limits[LIMIT_STACK_SIZE],
        .heap = heap,
    };
    memcpy(work->launch.grid, launch->grid, sizeof launch->grid);
    memcpy(work->launch.block, launch->block, sizeof launch->block);
    if (work_watcher)
        work_watcher->launched(function->kernel);
    launch_submit(stream, &work->work, &class);
    return STATUS_OK;
}

static enum status stand_in_work_run(struct work *work)
{
    struct stand_in_work *stand_in = (struct stand_in_work *)work;
    struct machine machine;

    machine_open(&machine, work, "stand-in");
    stand_in_machine = &machine;
    stand_in->function(stand_in->data);
    stand_in_machine = NULL;
    if (work_watcher)
        work_watcher->stand_in_returned(work);
    return machine_close(&machine, machine.status);
}

enum status launch_stand_in(void (*function)(void *data), const void *data, size_t size,
                            uint64_t stream_key)
{
    static const struct work_class class = {.run = stand_in_work_run};
    struct stream *stream;

    TRY(stream_find(stream_key, &stream));
    if (size > LARGEST_STAND_IN_DATA)
        return fail(STATUS_INVALID_VALUE, "the data may have at most %d bytes, not %zu",
                    LARGEST_STAND_IN_DATA, size);

    struct stand_in_work *work = calloc(1, sizeof *work + size);
    if (!work)
        return fail_no_memory();
    work->function = function;
    if (size > 0)
        memcpy(work->data, data, size);
    if (work_watcher) {
        work_watcher->launched(NULL);
        work_watcher->stand_in_queued(&work->work);
    }
    launch_submit(stream, &work->work, &class);
    return STATUS_OK;
}

enum status stand_in_bytes(uint64_t address, size_t size, enum access access, void **bytes)
{
    struct machine *machine = stand_in_machine;

    if (!machine)
        return fail(STATUS_NOT_PERMITTED, "device bytes are given only to a stand-in kernel");

    struct use *use = machine_use_at(machine, address);
    const uint64_t offset = use ? address - use->region->address : 0;
    const bool fits = use && range_fits(offset, size, use->size) &&
                      !(access & ACCESS_WRITE && use->region->is_read_only);
    if (work_watcher)
        work_watcher->stand_in_accesses(address, size, access, fits ? use->bytes + offset : NULL);
    if (fits) {
        use_observe_rows(use, access, offset, size, size, 1);
        *bytes = use->bytes + offset;
        return STATUS_OK;
    }

    const struct ptx_fault fault = {.kind = PTX_FAULT_OUTSIDE_GLOBAL,
                                    .access = (enum ptx_access)access,
                                    .address = address,
                                    .size = (uint32_t)min_u64(size, UINT32_MAX)};
    const enum status outcome = machine->interface.fault(machine, &fault);
    if (machine->status == STATUS_OK)
        machine->status = outcome;
    return fail(STATUS_ILLEGAL_ADDRESS, "%zu bytes at %#" PRIx64 " are not within one allocation",
                size, address);
}
