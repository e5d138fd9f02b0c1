/* Files that a call reads, which travel inside the trace. */
#pragma once

#include "record/state.h"

struct trace_value *file_spell(const struct trace_type *character, const void *path);
void include_note(const char *name, const void *bytes, size_t size);
