/* What names stand for, and so the values of expressions. */
#pragma once

#include "replay/memory.h"

/* What a name stands for. */
struct binding {
    uint64_t value;
    bool is_declined;
    const struct trace_type *object_type; /* of an object, with its vtable, as it may be freed */
    const trace_function *vtable;
    struct block *block; /* that it owns */
};

struct binding *binding_of(const struct trace_name *name);
void bindings_forget(void);
