/* The compiler's entry points. They run before main, so they only take notes. */
#include "runtime/registry.h"

#include "base/lock.h"
#include "gpu/memory.h"
#include "gpu/queue.h"
#include "report/finding.h"
#include "resource/host.h"

#include <utlist.h>

/* Compilers pass more arguments than these, which say nothing that the PTX does not. */
EXPORT void **__cudaRegisterFatBinary(void *image);
EXPORT void __cudaRegisterFatBinaryEnd(void **handle);
EXPORT void __cudaUnregisterFatBinary(void **handle);
EXPORT void __cudaRegisterFunction(void **handle, const void *stub, const char *unused,
                                   const char *name);
EXPORT void __cudaRegisterVar(void **handle, void *variable, const char *unused, const char *name,
                              int is_external, size_t size);
EXPORT void __cudaRegisterManagedVar(void **handle, void **pointer, const char *unused,
                                     const char *name, int is_external, size_t size);
EXPORT void __cudaRegisterTexture(void **handle, const void *reference, const void *unused,
                                  const char *name, int dimensions, int reads_normalized);
EXPORT void __cudaRegisterSurface(void **handle, const void *reference, const void *unused,
                                  const char *name, int dimensions);
EXPORT char __cudaInitModule(void **handle);

enum { MANAGED_ALIGNMENT = 512 };

static struct host_symbol *symbols;

const struct host_symbol *host_symbol_find(const void *address)
{
    struct host_symbol *symbol;

    HASH_FIND_PTR(symbols, &address, symbol);
    return symbol;
}

/* These calls have no way to return a failure. */
static void *needed(void *memory)
{
    return memory_require(memory, "the program's device code");
}

static void symbol_add(void **handle, struct host_symbol description)
{
    struct binary *binary = (struct binary *)handle;
    struct host_symbol *symbol = needed(malloc(sizeof *symbol));

    *symbol = description;
    symbol->binary = binary;
    lock_acquire();
    binary->has_textures |= symbol->kind == HOST_TEXTURE;
    LL_PREPEND(binary->symbols, symbol);
    HASH_ADD_PTR(symbols, address, symbol);
    needed(symbol->hh.tbl);
    lock_release();
}

void **__cudaRegisterFatBinary(void *image)
{
    struct binary *binary = needed(calloc(1, sizeof *binary));

    binary->image = image;
    return (void **)binary;
}

void __cudaRegisterFunction(void **handle, const void *stub, const char *unused UNUSED,
                            const char *name)
{
    symbol_add(handle, (struct host_symbol){.address = stub, .kind = HOST_KERNEL, .name = name});
}

void __cudaRegisterVar(void **handle, void *variable, const char *unused UNUSED, const char *name,
                       int is_external UNUSED, size_t size)
{
    symbol_add(handle, (struct host_symbol){
                           .address = variable, .kind = HOST_VARIABLE, .name = name, .size = size});
}

/* nvcc's code reaches the variable through `pointer` even in destructors. Only a replay has none.
 */
void __cudaRegisterManagedVar(void **handle, void **pointer, const char *unused UNUSED,
                              const char *name, int is_external UNUSED, size_t size)
{
    const size_t room = round_up(max_u64(size, 1), MANAGED_ALIGNMENT);

    *pointer = memset(needed(aligned_alloc(MANAGED_ALIGNMENT, room)), 0, room);
    ((struct binary *)handle)->has_managed = true;
    symbol_add(handle, (struct host_symbol){.address = *pointer,
                                            .kind = HOST_VARIABLE,
                                            .name = name,
                                            .size = size,
                                            .owns_address = host_is_replaying()});
}

void __cudaRegisterTexture(void **handle, const void *reference, const void *unused UNUSED,
                           const char *name, int dimensions, int reads_normalized)
{
    symbol_add(handle, (struct host_symbol){.address = reference,
                                            .kind = HOST_TEXTURE,
                                            .name = name,
                                            .dimensions = (unsigned)dimensions,
                                            .reads_normalized = reads_normalized});
}

void __cudaRegisterSurface(void **handle, const void *reference, const void *unused UNUSED,
                           const char *name, int dimensions)
{
    symbol_add(handle, (struct host_symbol){.address = reference,
                                            .kind = HOST_SURFACE,
                                            .name = name,
                                            .dimensions = (unsigned)dimensions});
}

/* clang has no managed variables of its own: `cuemu cc` marks them in its plain PTX text. */
static bool has_managed_variables(const struct binary *binary)
{
    const struct {
        uint32_t magic, version;
        const char *contents;
    } *wrapper = binary->image;

    return binary->has_managed || strstr(wrapper->contents, ".attribute(.managed)");
}

/* The host may use a managed variable before any call, so its first value cannot wait. */
void __cudaRegisterFatBinaryEnd(void **handle)
{
    struct binary *binary = (struct binary *)handle;
    struct host_symbol *symbol;

    if (!has_managed_variables(binary))
        return;
    lock_acquire();
    LL_FOREACH (binary->symbols, symbol) {
        if (symbol->kind != HOST_VARIABLE)
            continue;

        struct host_variable *variable = needed(malloc(sizeof *variable));
        *variable = (struct host_variable){symbol->name, (void *)symbol->address, symbol->size,
                                           NULL, binary->variables};
        binary->variables = variable;
    }
    if (host_variables_share(binary->image, binary->variables) != STATUS_OK)
        report_trouble("the program's managed variables cannot be set up: %s", reason_get());
    lock_release();
}

char __cudaInitModule(void **handle UNUSED)
{
    return 1;
}

/* Modules stay until their contexts end, as queued launches may still need them. */
void __cudaUnregisterFatBinary(void **handle)
{
    struct binary *binary = (struct binary *)handle;
    struct host_symbol *symbol, *next_symbol;
    struct host_variable *variable, *next_variable;
    struct loaded *loaded, *next_loaded;

    lock_acquire();
    if (binary->variables)
        queue_flush();
    LL_FOREACH_SAFE (binary->variables, variable, next_variable) {
        if (variable->region)
            memory_destroy_variable(variable->region);
        free(variable);
    }
    LL_FOREACH_SAFE (binary->symbols, symbol, next_symbol) {
        HASH_DELETE(hh, symbols, symbol);
        if (symbol->owns_address)
            free((void *)symbol->address);
        free(symbol);
    }
    LL_FOREACH_SAFE (binary->loaded, loaded, next_loaded)
        free(loaded);
    lock_release();
    free(binary);
}
