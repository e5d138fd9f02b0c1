/* What a replay is given, and what it tells its observer. */
#pragma once

#include "format/writer.h"
#include "replay/backend.h"

struct replay_difference {
    uint64_t line;
    const char *call, *subject, *expected, *actual;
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
    uint64_t left_out; /* by the recorder */
};
