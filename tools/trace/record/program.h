/* Device code, which travels inside the trace. */
#pragma once

#include "record/names.h"

/* Writes the module of a kernel, variable or reference of the runtime's, if that is what it is. */
struct entry *symbol_introduce(const void *address);
struct trace_value *image_spell(const void *image);
