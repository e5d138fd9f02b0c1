/*
 * A result trace holds a back end's answers. Comments that start with #! say where they come from,
 * and which calls have none. docs/crosscheck.md lists them.
 */
#pragma once

#include "format/statement.h"

enum mark {
    MARK_NONE,
    MARK_MACHINE, /* on a line of its own, before the first call */
    MARK_END,     /* likewise after the last */
    MARK_TRANSLATED,
    MARK_NOT_COMPARABLE,
    MARK_SKIPPED, /* not run, although later calls may depend on it */
    MARK_VARIES,
    MARK_CRASHED,
};

/* Lasts until the next call. `detail` may be NULL. */
const char *mark_spell(enum mark mark, const char *detail);
/* `comment` may be NULL. `*detail` points into it, or is "". */
enum mark mark_parse(const char *comment, const char **detail);

/* Takes the expected result and outputs away, and leaves the names that the call defines. */
void statement_strip(struct trace_statement *statement);

/* Whether the call is there to check bytes. */
bool call_reads_back(const struct trace_call *call);
/* Whether it is CUDA's or Direct3D's, or reads back. */
bool call_gets_verdict(const struct trace_call *call);
