/* A trace's names as C's. A name that C could take for something else gets a prefix. */
#pragma once

#include "export/state.h"

/* A name has a variable for each type that it is given, and an array for each block. */
struct variable {
    char *name, *type;
    size_t width, rows; /* of a block */
    bool is_set;
    bool owns_buffer; /* it is from host_alloc, and no call may have kept it */
    struct variable *next;
};

/* What the name stands for now. */
struct variable *variable_of(const struct trace_name *name);
/* Declares it if it is new. The name stands for it only after variable_bind. */
struct variable *variable_for(const struct trace_value *binding);
void variable_bind(const struct trace_value *binding);
const struct variable *block_name(const struct trace_statement *statement);
