#include "rig.h"

#include <stdio.h>
#include <string.h>

static bool find_region(void *context, uint64_t address, struct ptx_region *region)
{
    struct rig *rig = context;
    const struct ptx_region regions[] = {
        {RIG_IN, rig->in_size, (uint8_t *)rig->in, rig->watch, rig->in_is_read_only},
        {RIG_OUT, rig->out_size, (uint8_t *)rig->out, {0}},
        {RIG_SYMBOLS, RIG_BYTES, (uint8_t *)rig->symbols, {0}},
        {RIG_HEAP, RIG_BYTES, (uint8_t *)rig->heap, {0}},
    };

    for (size_t i = 0; i < ARRAY_SIZE(regions); i++) {
        *region = regions[i];
        if (address - region->address < region->size)
            return true;
    }
    return false;
}

static const struct texture *find_texture(void *context, uint64_t handle, bool is_surface UNUSED,
                                          const struct ptx_place *place UNUSED)
{
    return handle ? &((struct rig *)context)->surface : NULL;
}

static enum status note_fault(void *context, const struct ptx_fault *fault)
{
    struct rig *rig = context;

    if (rig->fault_count++ == 0)
        rig->fault = *fault;
    return rig->fault_status;
}

static void print(void *context, const char *text, size_t length, bool is_error)
{
    struct rig *rig = context;
    char *kept = is_error ? rig->errors : rig->printed;
    const size_t used = strlen(kept);

    snprintf(kept + used, (is_error ? sizeof rig->errors : sizeof rig->printed) - used, "%.*s",
             (int)length, text);
}

struct rig *rig_reset(uint32_t blocks, uint32_t threads)
{
    static const uint64_t parameters[] = {RIG_IN, RIG_OUT};
    static struct rig rig;

    memset(&rig, 0, sizeof rig);
    rig.launch = (struct ptx_launch){.grid = {blocks, 1, 1},
                                     .block = {threads, 1, 1},
                                     .parameters = parameters,
                                     .workers = 1,
                                     .step_limit = 10000000,
                                     .stack_bytes = 1024};
    rig.machine = (struct ptx_machine){&rig, find_region, find_texture, NULL, note_fault, print};
    rig.in_size = rig.out_size = RIG_BYTES;
    rig.fault_status = STATUS_ILLEGAL_ADDRESS;
    return &rig;
}

enum status rig_load(struct rig *rig, const char *text, struct ptx_module **module,
                     struct ptx_kernel **kernel)
{
    size_t count, used = 0;

    *module = NULL;
    TRY(ptx_module_load(text, SIZE_MAX, module));
    memset(rig->symbols, 0, sizeof rig->symbols);

    struct ptx_symbol *symbols = ptx_module_symbols(*module, &count);

    for (size_t i = 0; i < count; i++) {
        used = round_up(used, symbols[i].alignment);
        if (!range_fits(used, symbols[i].size, RIG_BYTES))
            return fail_no_memory();
        symbols[i].address = RIG_SYMBOLS + used;
        symbols[i].bytes = (uint8_t *)rig->symbols + used;
        used += symbols[i].size;
    }
    ptx_module_initialize(*module);
    return ptx_module_kernel(*module, "k", kernel);
}

enum status rig_run_once(struct rig *rig, const char *text)
{
    struct ptx_module *module;
    struct ptx_kernel *kernel;
    enum status status = rig_load(rig, text, &module, &kernel);

    memset(rig->out, 0, sizeof rig->out);
    rig->printed[0] = rig->errors[0] = '\0';
    rig->fault_count = 0;
    if (status == STATUS_OK && ptx_kernel_info(kernel)->parameter_bytes > 2 * sizeof(uint64_t))
        status = fail(STATUS_INVALID_VALUE, "the rig has only two parameters");
    if (status == STATUS_OK)
        status = ptx_run(kernel, &rig->launch, &rig->machine);
    ptx_module_free(module);
    return status;
}

enum status rig_run(struct rig *rig, const char *text)
{
    static struct rig first;
    char first_reason[REASON_SIZE] = "";
    enum status first_status = STATUS_OK;
    unsigned variants = 0;

    while (ptx_variant_name(variants))
        variants++;
    /* One worker comes last, so that the fault that is kept is the earliest. */
    for (unsigned run = 0; run < 2 * variants; run++) {
        rig->launch.variant = run / 2;
        rig->launch.workers = run % 2 ? 1 : 3;

        const enum status status = rig_run_once(rig, text);

        if (run == 0) {
            memcpy(&first, rig, sizeof first);
            first_status = status;
            snprintf(first_reason, sizeof first_reason, "%s", reason_get());
        }
        if (status != first_status || strcmp(rig->printed, first.printed) != 0 ||
            (status == STATUS_OK ? memcmp(rig->out, first.out, RIG_BYTES) != 0
                                 : strcmp(reason_get(), first_reason) != 0))
            return fail(STATUS_UNKNOWN, "%s with %u worker(s) disagrees with the first run",
                        ptx_variant_name(rig->launch.variant), rig->launch.workers);
    }
    return first_status;
}
