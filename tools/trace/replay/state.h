/* The replay that is running, and its current call. */
#pragma once

#include "replay/settings.h"

#include <pthread.h>

extern struct replay {
    struct replay_settings settings;
    struct replay_totals totals;
    struct trace_arena *arena;
    pthread_mutex_t mutex; /* for what a back end's own threads can reach */
    bool is_over;

    /* The current call. */
    struct replay_step step;
    uint64_t counts[TRACE_MOST_PARAMETERS]; /* of its arrays, before it has run */
    struct block *made;                     /* for its result's name to own */
    const char *null_name;                  /* a pointer or object that it uses, and that is NULL */
} replay;

/* The back end's function, typed. If it has none, the current call is declined. */
#define BACKEND_FUNCTION(library, name) ((__typeof__(&name))backend_find(library, #name))
trace_function backend_find(enum trace_library library, const char *symbol);

void difference_report(const char *subject, const char *expected, const char *actual);
/* The same for any line, which need not be the current one. */
void difference_pass_on(const struct replay_difference *difference);
/* As a trace spells it, until the end of the statement. */
const char *value_spell(const struct trace_value *value);
