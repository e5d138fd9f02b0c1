/* Turns what lies in memory into the values of a trace. */
#pragma once

#include "format/statement.h"

struct trace_capture {
    struct trace_arena *arena;
    bool is_output; /* an input leaves out what is zero, and an output what it cannot know */
    /*
     * May be NULL. Is offered everything but structs and arrays, and returns NULL to decline.
     * `all` is the struct around it, or the call's arguments.
     */
    struct trace_value *(*leaf)(struct trace_capture *capture, const struct trace_field *field,
                                const struct trace_type *type, const void *bytes, const void *all);
};

/* `type` is the field's own, or that of what it holds or points at. */
struct trace_value *trace_capture_value(struct trace_capture *capture,
                                        const struct trace_field *field,
                                        const struct trace_type *type, const void *bytes,
                                        const void *all);
struct trace_value *trace_capture_array(struct trace_capture *capture,
                                        const struct trace_field *field,
                                        const struct trace_type *element, const void *bytes,
                                        size_t count);
/* Up to a NUL, or `most` characters. A wide one keeps its low byte. */
struct trace_value *trace_capture_text(struct trace_arena *arena,
                                       const struct trace_type *character, const void *bytes,
                                       size_t most);
