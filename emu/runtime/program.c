#include "runtime/program.h"

#include "gpu/context.h"
#include "runtime/bodies.h"
#include "runtime/registry.h"
#include "runtime/textures.h"

#include <utlist.h>

static enum status binary_module(struct binary *binary, uint64_t *key)
{
    struct loaded *loaded, *spare = NULL;

    LL_FOREACH (binary->loaded, loaded) {
        if (!registry_find(loaded->module_key, HANDLE_MODULE)) {
            spare = loaded;
        } else if (loaded->context_id == context_current()->id) {
            *key = loaded->module_key;
            return STATUS_OK;
        }
    }
    if (!spare) {
        spare = calloc(1, sizeof *spare);
        if (!spare)
            return fail_no_memory();
        LL_PREPEND(binary->loaded, spare);
    }
    TRY(module_load(binary->image, SIZE_MAX, binary->variables, key));
    spare->context_id = context_current()->id;
    spare->module_key = *key;
    return STATUS_OK;
}

enum status program_function(const void *kernel, struct function **function)
{
    const struct host_symbol *symbol = host_symbol_find(kernel);
    uint64_t module = 0;

    if (!kernel)
        return fail(STATUS_INVALID_KERNEL, "the kernel is NULL");
    if (!symbol || symbol->kind != HOST_KERNEL)
        return function_find(HANDLE_KEY(kernel), function);
    TRY(binary_module(symbol->binary, &module));
    return module_function(module, symbol->name, function);
}

enum status program_variable(const void *symbol, uint64_t *address, size_t *size)
{
    const struct host_symbol *found = host_symbol_find(symbol);
    uint64_t module = 0;

    if (!found || found->kind != HOST_VARIABLE)
        return fail(STATUS_INVALID_SYMBOL,
                    "%p is not a device variable; pass the variable itself, not its name or a "
                    "pointer to it",
                    symbol);
    TRY(binary_module(found->binary, &module));
    return module_variable(module, found->name, address, size);
}

static enum status reference_refresh(const struct host_symbol *symbol, enum ptx_symbol_kind kind,
                                     struct texture_object **reference)
{
    uint64_t module = 0;

    TRY(binary_module(symbol->binary, &module));
    TRY(module_reference(module, symbol->name, kind, reference));
    if (kind == PTX_SYMBOL_SURFACE)
        return STATUS_OK;
    return sampler_from_reference(symbol->address, symbol->reads_normalized,
                                  &(*reference)->desc.sampler);
}

enum status program_reference(const void *symbol, enum ptx_symbol_kind kind,
                              struct texture_object **reference)
{
    const struct host_symbol *found = host_symbol_find(symbol);
    const bool is_texture = kind == PTX_SYMBOL_TEXTURE;

    if (!found || found->kind != (is_texture ? HOST_TEXTURE : HOST_SURFACE))
        return fail(is_texture ? STATUS_INVALID_TEXTURE : STATUS_INVALID_SURFACE,
                    "%p is not a %s reference declared at file scope in device code", symbol,
                    is_texture ? "texture" : "surface");
    return reference_refresh(found, kind, reference);
}

enum status program_refresh_textures(const void *kernel)
{
    const struct host_symbol *launched = host_symbol_find(kernel), *symbol;
    struct texture_object *reference;

    if (!launched || !launched->binary->has_textures)
        return STATUS_OK;
    LL_FOREACH (launched->binary->symbols, symbol) {
        if (symbol->kind == HOST_TEXTURE)
            TRY(reference_refresh(symbol, PTX_SYMBOL_TEXTURE, &reference));
    }
    return STATUS_OK;
}

enum status impl_cudaGetSymbolAddress(void **pointer, const void *symbol)
{
    uint64_t address = 0;
    size_t size;

    REQUIRE(pointer);
    TRY(program_variable(symbol, &address, &size));
    *pointer = HANDLE_POINTER(address);
    return STATUS_OK;
}

enum status impl_cudaGetSymbolSize(size_t *size, const void *symbol)
{
    uint64_t address;

    REQUIRE(size);
    return program_variable(symbol, &address, size);
}
