#include "ptx/load/module.h"

#include <stdlib.h>

struct function *module_find_function(const struct ptx_module *module, const char *name,
                                      size_t length)
{
    struct function *function;

    HASH_FIND(hh, module->functions_by_name, name, (unsigned)length, function);
    return function && function->alias_of ? function->alias_of : function;
}

struct variable *module_find_variable(const struct ptx_module *module, const struct token *name)
{
    struct variable *variable;

    HASH_FIND(hh, module->variables_by_name, name->text, name->length, variable);
    return variable;
}

void ptx_module_free(struct ptx_module *module)
{
    if (module)
        arena_free(&module->arena);
    free(module);
}

struct ptx_symbol *ptx_module_symbols(struct ptx_module *module, size_t *count)
{
    *count = module->symbols.count;
    return module->symbols.items;
}
