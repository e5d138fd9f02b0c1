/* The recording, and the call that it is at. All of the recorder runs under the emulator's lock. */
#pragma once

#include "format/capture.h"
#include "format/writer.h"
#include "resource/host.h"

enum { NAME_ROOM = 48 };

struct touch {
    enum host_use use;
    struct host_rows rows;
    struct place *place; /* once it has a buffer */
    struct touch *next;
};

struct recorded_call {
    struct trace_capture capture; /* first, as its hook finds the rest from it */
    struct trace_arena arena;
    const struct trace_call *call;
    void *arguments[TRACE_MOST_PARAMETERS];
    struct snapshot {
        const uint8_t *bytes;
        size_t count;
    } before[TRACE_MOST_PARAMETERS];
    struct touch *touches, **last_touch;
    size_t measured;                 /* the bytes that it has found its array to have, or 0 */
    struct lock *lock;               /* that it has taken */
    const struct entry *stand_in;    /* that it has queued */
    const struct ptx_kernel *kernel; /* that it has launched */
    bool has_succeeded, is_unreplayable;

    /* While its values are captured. */
    const struct trace_type *object_type; /* that its IID names */
    ptrdiff_t to_before;                  /* from an output to its snapshot; 0 if it was written */
    struct layout *layout;                /* of the latest pointer, until its pitch has come */
    const struct layout *spanned;         /* of the rows that its size in bytes covers */
    bool is_layout_new;
    unsigned buffer_count;
    struct trace_value *elements; /* a kernel's argument that follows from a mapped size */
    uint64_t element_count;
};

extern struct recorder {
    struct trace_writer *writer;
    struct trace_arena arena; /* until the end of the next call */
    struct trace_text remark;
    char *borrowed; /* text from malloc, while it is being copied */
    uint64_t call_count;
    bool has_callbacks, is_short;
    const char *obstacle; /* why the trace cannot go on, or NULL */
} recorder;

/* This thread's, or NULL. */
extern _Thread_local struct recorded_call *current_call;

/* Frees `text`, from malloc, and gives a copy in the arena. */
const char *text_adopt(char *text);
/* Does nothing once there is an obstacle, so that the trace ends before the call that met it. */
void statement_write(const struct trace_statement *statement);
