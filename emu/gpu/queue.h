/*
 * Work that has been issued but not yet done. It runs only when something waits for it, so a
 * missing synchronisation shows on every run.
 */
#pragma once

#include "base/status.h"
#include "gpu/clock.h"
#include "report/site.h"

/* A context's first fault. It stays until the context ends. */
struct failure {
    enum status status;
    char reason[REASON_SIZE];
};

struct context;
struct work;

struct work_class {
    enum status (*run)(struct work *work);
    bool runs_after_failure;
    bool runs_unlocked; /* on the background thread, as the program's callbacks must */
};

/* The start of a malloc'd block, which the queue frees. */
struct work {
    const struct work_class *class;
    const struct context *context;
    struct failure *failure; /* the context's */
    const struct site *site;
    uint64_t stream; /* its handle; all legacy streams share one, as do all per-thread ones */
    struct tick tick;
    struct clock clock;   /* covers this work, and all that it follows */
    bool is_seen_by_host; /* the program could wait for it without making a call */
    bool is_awaited;
    struct work *prev, *next;
};

void queue_submit(struct work *work);
/* May be NULL. Is told of work when it is submitted, and again when it is over. */
extern void (*queue_watcher)(const struct work *work, bool is_over);

/* What the host has waited for. Everything that is issued later follows it. */
const struct clock *queue_host_clock(void);

/* Runs what `clock` covers. Only queue_await counts as the program's synchronisation. */
void queue_run(const struct clock *clock);
void queue_await(const struct clock *clock);
/* Either of those. False if it waited for a callback, and so let other threads make calls. */
bool queue_finish(const struct clock *wanted, bool is_awaited);
/* True if it was all done. Otherwise starts it, so that a polling loop ends. */
bool queue_poll(const struct clock *clock);
/* Runs whatever can run without waiting for a callback. */
void queue_flush(void);
/* At exit: flushes, but starts no more callbacks. */
void queue_close(void);

/* Whether work that is not ordered against the running `work` may yet run. */
bool queue_has_rival(const struct work *work);
/* Whether this thread is inside the program's callback or stand-in kernel. */
bool queue_is_calling_back(void);
