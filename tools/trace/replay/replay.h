/*
 * Runs a trace on a back end and compares what happens with what the trace expects. It uses
 * public APIs only, and builds on Linux and under MinGW. A process runs one replay at a time.
 */
#pragma once

#include "format/writer.h"
#include "reader/reader.h"

#include <cuemu/replay.h>

enum replay_outcome {
    REPLAY_RAN,        /* the real function or method was called */
    REPLAY_STOOD_IN,   /* the back end did the work itself; the outputs count, the code does not */
    REPLAY_DECLINED,   /* not run; nor is any later call that needs one of its outputs */
    REPLAY_IMPOSSIBLE, /* not run, since an earlier call did not give what it needs; a difference */
};

struct replay_backend {
    /* The function with that symbol. NULL declines the call. Not asked for methods. */
    trace_function (*find)(enum trace_library library, const char *symbol);

    /* The rest may be NULL. */

    /*
     * Sees every call first, built-in ones too. `arguments` holds the address of each argument.
     * Returns false to have the call run as usual. An object that it makes needs no vtable.
     */
    bool (*intercept)(const struct trace_call *call, void *const *arguments, void *result,
                      enum replay_outcome *outcome);
    /* The interface that an object really has; NULL if it is no object. Otherwise casts are
     * trusted. */
    const char *(*identify)(const void *object);
    /* What lies at an address outside the trace's own buffers. Otherwise the trace is trusted. */
    enum cuemu_memory (*reach)(const void *bytes, size_t size);
    /* Called on the calling thread before each call. */
    void (*locate)(const char *path, uint64_t line);
    bool has_findings; /* it calls replay_note_finding */
};

struct replay_difference {
    uint64_t line;
    const char *call, *subject, *expected, *actual;
};

struct replay_finding {
    char id[64], message[640];
    uint64_t line; /* of the call at fault, which may be before the one that brought it out */
    bool is_error, is_expected;
    struct replay_finding *next;
};

/* A statement that has been carried out. */
struct replay_step {
    /* With a writer, it has been updated with what was seen, and is written after the observer. */
    struct trace_statement *statement;
    enum replay_outcome outcome;
    void *const *arguments; /* of a call: the address of each, with the outputs in place */
    const void *result;
    size_t difference_count;
    const struct replay_finding *findings;
};

struct replay_settings {
    struct trace_reader *reader;
    const struct replay_backend *backend;
    struct trace_writer *writer; /* may be NULL */
    /* Either may be NULL. A step that returns false ends the replay. */
    void (*difference)(void *context, const struct replay_difference *difference);
    bool (*step)(void *context, const struct replay_step *step);
    void *context;
};

struct replay_totals {
    uint64_t calls, declined, differences;
};

/* False if the trace is at fault, as trace_reader_error then explains. */
bool replay_run(const struct replay_settings *settings, struct replay_totals *totals);

/* ---- For back ends and observers, during replay_run ---- */

/* The one that is being carried out; NULL before the first and after the last. */
struct trace_statement *replay_statement(void);
/* What a name, a constant or an expression of them stands for now. */
uint64_t replay_evaluate(const struct trace_value *value);
/* May be called from any thread. */
void replay_note_finding(const struct replay_finding *finding);
/*
 * Whether the bytes are the trace's own. If not, the replay ends with an error after this call.
 * Bytes that are `kept` are used after the call returns, and so are never freed.
 */
bool replay_permits(const void *bytes, size_t size, bool is_kept);
/* Ends the replay with an error at the current line. */
#define REPLAY_REFUSE(...) trace_reader_refuse(replay_reader(), 0, __VA_ARGS__)
struct trace_reader *replay_reader(void);
