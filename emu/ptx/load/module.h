/* A module's declarations. Function bodies stay as text until a kernel needs them. */
#pragma once

#include "ptx/load/declaration.h"
#include "ptx/load/table.h"

struct function {
    const char *name;
    u32 number;
    declaration_list parameters, results;
    const char *body; /* at its opening brace; NULL for a mere declaration */
    u32 body_line, body_length;
    u32 max_threads, required_threads[3];
    bool is_kernel, is_address_taken;
    struct function *alias_of;
    struct ptx_kernel *kernel; /* once compiled */
    UT_hash_handle hh;
};

/* Part of an initial value: plain bytes, or the address of something. */
struct initializer {
    u64 offset, size;
    const uint8_t *bytes;
    struct token target;
    s64 addend;
    u32 shift; /* of the byte that a mask picks from the address */
};

struct variable {
    struct declaration declaration;
    bool is_extern;
    u32 symbol; /* its index among the symbols, if it is global or constant */
    LIST(struct initializer) initializers;
    UT_hash_handle hh;
};

struct ptx_module {
    struct arena arena;
    u32 target; /* 52 for sm_52 */
    bool has_wide_addresses, is_debug, knows_taken_addresses;
    struct function *functions_by_name;
    struct variable *variables_by_name;
    LIST(struct function *) functions;
    LIST(struct ptx_symbol) symbols;
    LIST(struct source_file) files;
};

struct function *module_find_function(const struct ptx_module *module, const char *name,
                                      size_t length);
struct variable *module_find_variable(const struct ptx_module *module, const struct token *name);

static inline u64 function_address(const struct function *function)
{
    return ((u64)function->number + 1) * FUNCTION_SPACING;
}

static inline bool variable_has_symbol(const struct variable *variable)
{
    return variable->declaration.space == SPACE_GLOBAL ||
           variable->declaration.space == SPACE_CONSTANT;
}
