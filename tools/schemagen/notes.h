/* What C's types do not say about a parameter or field. The notes file explains each word. */
#pragma once

#include <stdbool.h>

struct note {
    const char *kind;      /* a trace_kind without its prefix, in the place of the C type's */
    const char *direction; /* "in", "out" or "inout" */
    const char *traits;    /* a C expression, or NULL */
    const char *names, *count, *length, *select;
};

void notes_read(const char *path);
/* Joins every line that matches; a later one wins. `owner` is a call, a struct or "type". */
struct note note_find(const char *owner, const char *name, const char *alias);
/* Stops if a line has matched nothing, as a misspelled note would go unseen. */
void notes_check_used(void);

/* `patterns` are globs with commas between. */
bool patterns_match(const char *patterns, const char *name);
