/* A trace reckons in 64 bits and has no pointer types. These add the casts that C then needs. */
#pragma once

#include "export/state.h"

bool type_is_pointer(const struct trace_type *type);
/* A number, handle or pointer, as a value of that type. */
const char *expression_spell(const struct trace_value *value, const struct trace_type *type);
/* The same as its own type, which is `*type` and takes trace_value_natural_size bytes. */
const char *expression_spell_alone(const struct trace_value *value, const char **type);
