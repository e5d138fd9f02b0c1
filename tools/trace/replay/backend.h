/* What a replay asks of a back end, and what back ends and observers may ask of it. */
#pragma once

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

struct replay_finding {
    char id[64], message[640];
    uint64_t line; /* of the call at fault, which may be before the one that brought it out */
    bool is_error, is_expected;
    struct replay_finding *next;
};

/* ---- During replay_run ---- */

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
