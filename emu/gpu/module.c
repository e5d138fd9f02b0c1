#include "gpu/module.h"

#include "gpu/context.h"
#include "gpu/limits.h"
#include "gpu/memory.h"

static const struct gpu_class function_class = {.noun = "function", .kind = HANDLE_FUNCTION};

static bool symbol_is_reference(const struct ptx_symbol *symbol)
{
    return symbol->kind == PTX_SYMBOL_TEXTURE || symbol->kind == PTX_SYMBOL_SURFACE;
}

struct texture_object *symbol_reference(const struct ptx_symbol *symbol)
{
    return (struct texture_object *)registry_find(symbol->address, HANDLE_REFERENCE);
}

static void module_free(struct gpu_object *object)
{
    struct module *module = (struct module *)object;
    struct function *function = module->functions;

    HASH_CLEAR(hh, module->functions);
    while (function) {
        struct function *next = function->hh.next;

        object_bury(&function->object);
        function = next;
    }
    for (size_t i = 0; i < module->symbol_count && module->symbols[i].address; i++) {
        if (symbol_is_reference(&module->symbols[i]))
            object_bury(&symbol_reference(&module->symbols[i])->object);
        else if (module->symbols[i].bytes)
            memory_destroy_variable(region_near(module->symbols[i].address));
    }
    if (module->code)
        ptx_module_free(module->code);
    context_disown(object);
    object_bury(object);
}

static const struct gpu_class module_class = {"module", HANDLE_MODULE, module_free, NULL};

static struct host_variable *host_variable_of(const struct ptx_symbol *symbol,
                                              struct host_variable *variable)
{
    while (variable && (strcmp(variable->name, symbol->name) != 0 || variable->size < symbol->size))
        variable = variable->next;
    return symbol->kind == PTX_SYMBOL_MANAGED ? variable : NULL;
}

enum status host_variables_share(const void *image, struct host_variable *variables)
{
    enum status status = STATUS_OK;
    struct ptx_module *code;
    size_t count;

    TRY(ptx_module_load(image, SIZE_MAX, &code));

    struct ptx_symbol *symbols = ptx_module_symbols(code, &count);
    for (size_t i = 0; i < count && status == STATUS_OK; i++) {
        struct host_variable *variable = host_variable_of(&symbols[i], variables);

        if (!variable)
            continue;
        symbols[i].address = HANDLE_KEY(variable->bytes);
        symbols[i].bytes = memset(variable->bytes, 0, variable->size);
        status = memory_share_variable(variable->name, variable->bytes, variable->size,
                                       &variable->region);
    }
    ptx_module_initialize(code);
    ptx_module_free(code);
    return status;
}

/* A shared variable gets no `bytes`, so that it keeps its value and outlives the module. */
static enum status symbol_place(struct ptx_symbol *symbol, const struct host_variable *shared)
{
    const enum region_kind kind =
        symbol->kind == PTX_SYMBOL_MANAGED ? REGION_MANAGED : REGION_VARIABLE;
    struct region *region;
    uint64_t size;

    if (shared) {
        symbol->address = HANDLE_KEY(shared->bytes);
        return STATUS_OK;
    }
    if (symbol_is_reference(symbol)) {
        const struct texture_object *reference = reference_create();

        symbol->address = reference ? reference->object.handle.key : 0;
        return reference ? STATUS_OK : STATUS_OUT_OF_MEMORY;
    }
    TRY(memory_create_variable(kind, symbol->name, max_u64(symbol->size, 1), &region));
    const enum status status = region_bytes(region, &symbol->bytes, &size);
    if (status == STATUS_OK)
        symbol->address = region->address;
    else
        memory_destroy_variable(region);
    return status;
}

static enum status module_fill(struct module *module, const void *image, size_t size,
                               struct host_variable *variables)
{
    struct ptx_module *code;

    TRY(ptx_module_load(image, size, &code));
    module->code = code;
    module->symbols = ptx_module_symbols(code, &module->symbol_count);
    for (size_t i = 0; i < module->symbol_count; i++)
        TRY(symbol_place(&module->symbols[i], host_variable_of(&module->symbols[i], variables)));
    ptx_module_initialize(code);
    return STATUS_OK;
}

enum status module_load(const void *image, size_t size, struct host_variable *variables,
                        uint64_t *key)
{
    struct module *module = object_create(sizeof *module, &module_class, context_current());

    if (!module)
        return STATUS_OUT_OF_MEMORY;
    context_adopt(&module->object);

    const enum status status = module_fill(module, image, size, variables);
    if (status == STATUS_OK)
        *key = module->object.handle.key;
    else
        module_free(&module->object);
    return status;
}

static enum status module_find(uint64_t key, struct module **module)
{
    *module = object_find(key, &module_class);
    return *module ? STATUS_OK : STATUS_INVALID_HANDLE;
}

enum status module_unload(uint64_t key)
{
    struct module *module;

    TRY(module_find(key, &module));
    queue_await(&module->object.context->everything);
    TRY(module_find(key, &module));
    module_free(&module->object);
    return STATUS_OK;
}

enum status module_function(uint64_t key, const char *name, struct function **found)
{
    struct module *module;
    struct function *function;
    struct ptx_kernel *kernel;

    TRY(module_find(key, &module));
    HASH_FIND_STR(module->functions, name, function);
    if (!function) {
        TRY(ptx_module_kernel(module->code, name, &kernel));
        function = object_create(sizeof *function, &function_class, module->object.context);
        if (!function)
            return STATUS_OUT_OF_MEMORY;
        function->module = module;
        function->kernel = kernel;
        function->info = ptx_kernel_info(kernel);
        function->most_dynamic_shared_bytes =
            SHARED_BYTES - (uint32_t)min_u64(function->info->shared_bytes, SHARED_BYTES);
        function->shared_carveout = -1;
        function->block[0] = function->block[1] = function->block[2] = 1;
        HASH_ADD_KEYPTR(hh, module->functions, function->info->name, strlen(function->info->name),
                        function);
        if (!HASH_ADDED(function)) {
            object_bury(&function->object);
            return fail_no_memory();
        }
    }
    *found = function;
    return STATUS_OK;
}

enum status function_find(uint64_t key, struct function **found)
{
    *found = object_find(key, &function_class);
    return *found ? STATUS_OK : STATUS_INVALID_HANDLE;
}

static enum status symbol_find(uint64_t key, const char *name, unsigned kinds, const char *noun,
                               const struct ptx_symbol **found)
{
    struct module *module;

    TRY(module_find(key, &module));
    for (size_t i = 0; i < module->symbol_count; i++) {
        *found = &module->symbols[i];
        if (kinds >> (*found)->kind & 1 && strcmp((*found)->name, name) == 0)
            return STATUS_OK;
    }
    return fail(STATUS_NOT_FOUND, "the module has no %s named '%.200s'", noun, name);
}

enum status module_variable(uint64_t key, const char *name, uint64_t *address, size_t *size)
{
    const unsigned kinds =
        1 << PTX_SYMBOL_GLOBAL | 1 << PTX_SYMBOL_MANAGED | 1 << PTX_SYMBOL_CONSTANT;
    const struct ptx_symbol *symbol;

    TRY(symbol_find(key, name, kinds, "variable", &symbol));
    *address = symbol->address;
    *size = symbol->size;
    return STATUS_OK;
}

enum status module_reference(uint64_t key, const char *name, enum ptx_symbol_kind kind,
                             struct texture_object **found)
{
    const struct ptx_symbol *symbol;

    TRY(symbol_find(key, name, 1u << kind, kind == PTX_SYMBOL_TEXTURE ? "texture" : "surface",
                    &symbol));
    *found = symbol_reference(symbol);
    return STATUS_OK;
}
