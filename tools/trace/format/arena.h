/* Memory and text that last for one statement. No allocation here returns a failure. */
#pragma once

#include "base/util.h"

/* Starts zeroed. */
struct trace_arena {
    struct trace_chunk *chunks;
    char *next, *end;
};

/* Zeroed, and aligned for any argument. */
void *trace_allocate(struct trace_arena *arena, size_t size) __attribute__((returns_nonnull));
/* With a NUL after it. */
void *trace_copy(struct trace_arena *arena, const void *bytes, size_t size)
    __attribute__((returns_nonnull));
void trace_arena_reset(struct trace_arena *arena);
void trace_arena_free(struct trace_arena *arena);

/* Hears of a failed allocation. Unless it jumps away, the process ends. */
extern void (*trace_shortage_handler)(void);

/* For the small allocations that outlive a statement. */
void *trace_needed(void *memory) __attribute__((returns_nonnull));

/* Starts zeroed. Free `bytes` at the end. */
struct trace_text {
    char *bytes;
    size_t length, capacity;
};

/* Where `size` more bytes can be written. The caller then adds to `length`. */
char *trace_text_room(struct trace_text *text, size_t size);
void trace_text_add(struct trace_text *text, const char *more);
/* Ends the text with a NUL, and empties it for the next use. */
const char *trace_text_take(struct trace_text *text);
