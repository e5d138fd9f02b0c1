/* Reads memory of the program's that may not be there. */
#pragma once

#include "format/arena.h"

/* A copy of as much of the program's memory as can be read, which is then `*size`. */
const uint8_t *memory_peek(struct trace_arena *arena, const void *bytes, size_t *size);
