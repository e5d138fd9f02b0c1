/* Which statements of a trace need which, and files that hold only some of them. */
#pragma once

#include "format/statement.h"

/* Calls and blocks are numbered from 0. Remarks have no number, and are never copied. */
struct outline {
    struct entry {
        bool is_call;
        size_t first_need, need_count;
    } * entries;
    size_t *needs; /* the statements that define the names that an entry uses */
    size_t count;
};

/* The numbers of some statements, in order. */
struct selection {
    size_t *items;
    size_t count;
};

/* This and excerpt_write print the cause when they fail. */
bool outline_read(struct outline *outline, const char *path);
void outline_free(struct outline *outline);

/* Sets the flags of all that the flagged statements in `among` need. */
void outline_complete(const struct outline *outline, const struct selection *among, bool *flags);
size_t outline_count_calls(const struct outline *outline, const struct selection *selection);

struct excerpt {
    const char *from, *to;
    const struct selection *held, *wanted; /* what `from` holds; a NULL `held` is everything */
    const char *heading;                   /* a comment, or NULL */
    /* May be NULL. It sees each statement before it is written, with no `reports`. */
    void (*edit)(struct trace_statement *statement, size_t number, struct trace_arena *arena,
                 void *data);
    void *data;
};

bool excerpt_write(const struct excerpt *excerpt);
