/* Writes the schema's constants: those that spell each type, and all that a trace may use. */
#pragma once

#include "declarations.h"

void constants_start(const struct declarations *found);
/* These give the designators for a struct trace_type; "" if `patterns` is NULL. */
const char *group_from_patterns(const char *patterns);
const char *group_from_enum(const struct type *type);
/* Once every call has been written. */
void constants_write(void);
