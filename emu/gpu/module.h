/* Loaded PTX, with its variables, references and functions. */
#pragma once

#include "gpu/texture.h"
#include "ptx/ptx.h"

struct module {
    struct gpu_object object;
    struct ptx_module *code;
    struct ptx_symbol *symbols;
    size_t symbol_count;
    struct function *functions;
};

struct function {
    struct gpu_object object;
    struct module *module;
    const struct ptx_kernel *kernel;
    const struct ptx_kernel_info *info;
    uint32_t most_dynamic_shared_bytes;
    int shared_carveout;
    /* What cuFuncSetBlockShape, cuFuncSetSharedSize and cuParamSet* have set. */
    uint32_t block[3], dynamic_shared_bytes, parameter_size;
    uint8_t parameters[4096];
    UT_hash_handle hh;
};

/* A variable of the program that device code has too. If it is managed, they are one and the same.
 */
struct host_variable {
    const char *name;
    void *bytes;
    size_t size;
    struct region *region; /* once it is shared; its owner frees it with memory_destroy_variable */
    struct host_variable *next;
};

/* Shares those that the image calls managed, and gives them their first values. Needs no context.
 */
enum status host_variables_share(const void *image, struct host_variable *variables);

/* `size` is SIZE_MAX when it is not known. `variables` may be NULL. */
enum status module_load(const void *image, size_t size, struct host_variable *variables,
                        uint64_t *key);
enum status module_unload(uint64_t key);

enum status module_function(uint64_t key, const char *name, struct function **found);
enum status function_find(uint64_t key, struct function **found);

/* A global, constant or managed variable. */
enum status module_variable(uint64_t key, const char *name, uint64_t *address, size_t *size);
/* `kind` is PTX_SYMBOL_TEXTURE or PTX_SYMBOL_SURFACE. */
enum status module_reference(uint64_t key, const char *name, enum ptx_symbol_kind kind,
                             struct texture_object **found);

/* The reference behind a symbol, or NULL if it is a variable. */
struct texture_object *symbol_reference(const struct ptx_symbol *symbol);
