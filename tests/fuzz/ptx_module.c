#include "ptx_module.h"

#include "ptx/load/module.h"

#include <stdlib.h>

enum { FIRST_VARIABLE = 0x20000000, LARGEST_VARIABLE = 1 << 16, MOST_KERNELS = 4 };

/* An image may claim a gigabyte, which ASan takes long to give. Being refused is a path too. */
const char *__asan_default_options(void)
{
    return "allocator_may_return_null=1:max_allocation_size_mb=64:quarantine_size_mb=16:"
           "malloc_context_size=2";
}

bool status_is_good(enum status status)
{
    if (status != STATUS_OK && !*reason_get())
        abort();
    reason_clear();
    return status == STATUS_OK;
}

/* Each variable is an allocation of its own, so that ASan sees an access past its end. */
static void symbols_place(struct ptx_symbol *symbols, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (symbols[i].kind == PTX_SYMBOL_TEXTURE || symbols[i].kind == PTX_SYMBOL_SURFACE) {
            symbols[i].address = FIRST_HANDLE + i;
        } else if (symbols[i].size <= LARGEST_VARIABLE) {
            symbols[i].address = FIRST_VARIABLE + i * 2 * LARGEST_VARIABLE;
            symbols[i].bytes = calloc(1, symbols[i].size);
        }
    }
}

void kernels_visit(const uint8_t *data, size_t size, kernel_user *use)
{
    struct ptx_module *module;
    struct ptx_kernel *kernel;
    size_t count, kernels = 0;

    if (!status_is_good(ptx_module_load(data, size, &module)))
        return;

    struct ptx_symbol *symbols = ptx_module_symbols(module, &count);

    symbols_place(symbols, count);
    ptx_module_initialize(module);
    for (uint32_t i = 0; i < module->functions.count && kernels < MOST_KERNELS; i++) {
        const struct function *function = module->functions.items[i];

        kernels += function->is_kernel;
        if (status_is_good(ptx_module_kernel(module, function->name, &kernel)) && use)
            use(kernel, module, size);
    }
    for (size_t i = 0; i < count; i++)
        free(symbols[i].bytes);
    ptx_module_free(module);
}
