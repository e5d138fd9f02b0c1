/* Compiles a kernel the first time that it is asked for. */
#include "ptx/compile/allocate.h"
#include "ptx/compile/arrange.h"
#include "ptx/compile/link.h"
#include "ptx/compile/narrow.h"
#include "ptx/compile/optimize.h"
#include "ptx/lower/statement.h"

#define WIDE_WINDOWS 0x0000f000fd000000U /* beyond any host address */
#define NARROW_WINDOWS 0xfd000000U

struct request {
    struct ptx_module *module;
    struct function *function;
    struct arena scratch;
};

static void compile(void *context)
{
    struct request *request = context;
    struct ptx_module *module = request->module;
    struct function *function = request->function;
    struct ptx_kernel kernel = {
        .info = {.name = function->name,
                 .max_threads = function->max_threads,
                 .target = module->target},
        .files = module->files.items,
        .file_count = module->files.count,
        .row_count = FIRST_FREE_ROW,
        .first_window = module->has_wide_addresses ? WIDE_WINDOWS : NARROW_WINDOWS,
    };
    struct program program = {.arena = &request->scratch,
                              .module = module,
                              .kernel = &kernel,
                              .dynamic_shared_alignment = 16};

    memcpy(kernel.info.required_threads, function->required_threads,
           sizeof function->required_threads);
    program.routines_by_number =
        NEW_ARRAY(program.arena, struct routine *, module->functions.count);
    value_new(&program, VALUE_CONSTANT, false); /* takes the place of NO_VALUE */
    program.dynamic_shared_start = value_new(&program, VALUE_LATE, false);
    program.static_shared_bytes = value_new(&program, VALUE_LATE, false);
    routine_of(&program, function);
    for (u32 i = 0; i < program.routines.count; i++) {
        struct routine *routine = program.routines.items[i];

        routine->first_value = program.values.count;
        routine_lower(&program, routine);
        routine_narrow(&program, routine);
        routine->end_value = program.values.count;
        routine_arrange(&program, routine);
        routine_optimize(&program, routine);
        routine_allocate(&program, routine);
    }
    program_link(&program);
    function->kernel = memcpy(NEW(&module->arena, struct ptx_kernel), &kernel, sizeof kernel);
}

enum status ptx_module_kernel(struct ptx_module *module, const char *name,
                              struct ptx_kernel **kernel)
{
    struct request request = {.module = module,
                              .function = module_find_function(module, name, strlen(name))};

    if (!request.function || !request.function->is_kernel || !request.function->body)
        return fail(STATUS_NOT_FOUND, "the module has no kernel named '%s'", name);
    if (!request.function->kernel) {
        const enum status status =
            arena_attempt(&request.scratch, &module->arena, compile, &request);

        arena_free(&request.scratch);
        if (status != STATUS_OK)
            return fail(status, "kernel %.200s: %s", name, reason_get());
    }
    *kernel = request.function->kernel;
    return STATUS_OK;
}

const struct ptx_kernel_info *ptx_kernel_info(const struct ptx_kernel *kernel)
{
    return &kernel->info;
}
