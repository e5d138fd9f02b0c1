#include "replay/program.h"

#include "format/fatbin.h"
#include "replay/built_in.h"
#include "replay/memory.h"

#include <stdlib.h>
#include <string.h>

/* The compiler's entry points, as libcudart has them. */
void **__cudaRegisterFatBinary(void *wrapper);
void __cudaRegisterFatBinaryEnd(void **handle);
void __cudaUnregisterFatBinary(void **handle);
void __cudaRegisterFunction(void **handle, const void *stub, const char *device_name,
                            const char *name, int thread_limit, void *thread, void *block,
                            void *block_shape, void *grid_shape, int *warp_size);
void __cudaRegisterVar(void **handle, void *variable, const char *device_name, const char *name,
                       int is_external, size_t size, int is_constant, int is_global);
void __cudaRegisterManagedVar(void **handle, void **pointer, const char *device_name,
                              const char *name, int is_external, size_t size, int is_constant,
                              int is_global);
void __cudaRegisterTexture(void **handle, const void *reference, const void *device_name,
                           const char *name, int dimensions, int reads_normalized, int is_external);
void __cudaRegisterSurface(void **handle, const void *reference, const void *device_name,
                           const char *name, int dimensions, int is_external);
char __cudaInitModule(void **handle);

struct fatbin {
    struct fatbin_header header;
    struct {
        uint16_t kind, version;
        uint32_t header_bytes;
        uint64_t payload_bytes;
        uint32_t compressed_bytes, options_offset;
        uint16_t minor, major;
        uint32_t target;
        uint64_t name, flags, reserved, text_bytes;
        uint32_t options_start, options_bytes; /* the real driver reads these even if it has none */
        uint64_t options;
    } entry;
    char text[];
};

struct trace_module {
    struct {
        uint32_t magic, version;
        struct fatbin *fatbin;
        void *unused;
    } wrapper;
    void **handle;
    size_t text_bytes;
    bool is_complete, has_managed;
    struct trace_module *next;
};

static struct trace_module *modules; /* newest first */
/* What the runtime follows pointers in is out of the trace's reach. */
static struct trace_arena hidden;

static void *kept_allocate(size_t size)
{
    struct block *block = block_create(NULL, size);

    if (!block)
        return NULL;
    block->is_kept = true;
    block_free(block);
    return block->bytes;
}

static struct fatbin *fatbin_from_text(const char *text)
{
    const char *version = strstr(text, ".version "), *target = strstr(text, ".target sm_");
    const size_t length = strlen(text), padded = round_up(length + 1, 8);
    struct fatbin *fatbin = trace_allocate(&hidden, sizeof *fatbin + padded);
    char *dot = NULL;

    *fatbin =
        (struct fatbin){{FATBIN_MAGIC, 1, sizeof fatbin->header, sizeof fatbin->entry + padded},
                        .entry = {1, 0x101, sizeof fatbin->entry, padded, .options_offset = 64,
                                  .flags = 0x11, .options_start = 72}};
    if (version)
        fatbin->entry.major = (uint16_t)strtoul(strchr(version, ' '), &dot, 10);
    if (dot && *dot == '.')
        fatbin->entry.minor = (uint16_t)strtoul(dot + 1, NULL, 10);
    if (target)
        fatbin->entry.target = (uint32_t)strtoul(strchr(target, '_') + 1, NULL, 10);
    memcpy(fatbin->text, text, length);
    return fatbin;
}

trace_module_t runtime_module(const void *image)
{
    __typeof__(&__cudaRegisterFatBinary) add =
        BACKEND_FUNCTION(TRACE_RUNTIME, __cudaRegisterFatBinary);

    if (!image)
        REPLAY_REFUSE("runtime_module needs PTX");
    if (!add || !image || !budget_take(strlen(image)))
        return NULL;

    struct trace_module *module = trace_allocate(&hidden, sizeof *module);
    *module = (struct trace_module){{FATBIN_WRAPPER_MAGIC, 1, fatbin_from_text(image), NULL},
                                    .text_bytes = strlen(image),
                                    .next = modules};
    module->handle = add(&module->wrapper);
    return modules = module;
}

void modules_complete(void)
{
    for (struct trace_module *module = modules; module && !module->is_complete;
         module = module->next) {
        module->is_complete = true;
        if (replay.settings.backend->find(TRACE_RUNTIME, "__cudaRegisterFatBinaryEnd"))
            BACKEND_FUNCTION(TRACE_RUNTIME, __cudaRegisterFatBinaryEnd)(module->handle);
        if (module->has_managed && replay.settings.backend->find(TRACE_RUNTIME, "__cudaInitModule"))
            BACKEND_FUNCTION(TRACE_RUNTIME, __cudaInitModule)(module->handle);
    }
}

void modules_forget(void)
{
    for (; modules; modules = modules->next) {
        BACKEND_FUNCTION(TRACE_RUNTIME, __cudaUnregisterFatBinary)(modules->handle);
        budget_give_back(modules->text_bytes);
    }
    trace_arena_free(&hidden);
}

/* The host's stand-in for a symbol, or NULL if it cannot be registered. */
static void *symbol_prepare(trace_module_t module, const char **name, size_t size,
                            trace_function registrar)
{
    const struct trace_module *known = modules;

    while (known && known != module)
        known = known->next;
    if (!known || known->is_complete || !*name) {
        REPLAY_REFUSE("a symbol needs a name, and must follow its runtime_module with no other "
                      "kind of call between");
        return NULL;
    }
    *name = trace_copy(&hidden, *name, strlen(*name));
    return registrar ? kept_allocate(size) : NULL;
}

/* Declares `add`, the runtime's function, and `symbol`. */
#define SYMBOL_PREPARE(function, size)                                     \
    __typeof__(&function) add = BACKEND_FUNCTION(TRACE_RUNTIME, function); \
    void *symbol = symbol_prepare(module, &name, size, (trace_function)add)

void *runtime_kernel(trace_module_t module, const char *name)
{
    SYMBOL_PREPARE(__cudaRegisterFunction, 1);

    if (symbol)
        add(module->handle, symbol, name, name, -1, NULL, NULL, NULL, NULL, NULL);
    return symbol;
}

void *runtime_variable(trace_module_t module, const char *name, size_t size)
{
    SYMBOL_PREPARE(__cudaRegisterVar, size);

    if (symbol)
        add(module->handle, symbol, name, name, 0, size, 0, 0);
    return symbol;
}

void *runtime_managed(trace_module_t module, const char *name, size_t size)
{
    SYMBOL_PREPARE(__cudaRegisterManagedVar, size);
    void **pointer = trace_allocate(&hidden, sizeof *pointer);

    if (symbol) {
        add(module->handle, pointer, name, name, 0, size, 0, 0);
        module->has_managed = true;
    }
    return *pointer;
}

void *runtime_texture(trace_module_t module, const char *name, int dimensions, int reads_normalized)
{
    SYMBOL_PREPARE(__cudaRegisterTexture, sizeof(struct textureReference));

    if (symbol)
        add(module->handle, symbol, NULL, name, dimensions, reads_normalized, 0);
    return symbol;
}

void *runtime_surface(trace_module_t module, const char *name, int dimensions)
{
    SYMBOL_PREPARE(__cudaRegisterSurface, sizeof(struct surfaceReference));

    if (symbol)
        add(module->handle, symbol, NULL, name, dimensions, 0);
    return symbol;
}
