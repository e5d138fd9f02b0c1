/* What the compiler's start-up code has told the runtime about the program's device code. */
#pragma once

#include "gpu/module.h"

enum host_kind { HOST_KERNEL, HOST_VARIABLE, HOST_TEXTURE, HOST_SURFACE };

struct host_symbol {
    const void *address;
    enum host_kind kind;
    const char *name;
    size_t size;
    unsigned dimensions;   /* of a texture or surface */
    bool reads_normalized; /* of a texture */
    bool owns_address;
    struct binary *binary;
    struct host_symbol *next;
    UT_hash_handle hh;
};

/* One compiled source file. */
struct binary {
    const void *image; /* first, as the compiler's handle points here */
    struct host_symbol *symbols;
    struct host_variable *variables; /* listed only if some are managed */
    bool has_textures, has_managed;
    struct loaded *loaded;
};

/* The binary's module in one context. */
struct loaded {
    uint64_t context_id, module_key;
    struct loaded *next;
};

const struct host_symbol *host_symbol_find(const void *address);
