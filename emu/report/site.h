/* Call sites: which API call was made, and from what stack. Equal sites share one address. */
#pragma once

#include "base/hash.h"
#include "base/util.h"

enum { SITE_DEPTH = 16 };

struct stack {
    uint64_t depth;
    uintptr_t returns[SITE_DEPTH];
};

/* A pointer to one is never followed: it may hold a line of a trace, which takes no memory. */
struct site;

struct site_facts {
    const char *call; /* "" outside any call */
    const char *file; /* with `line`, stands in for the stack when a trace is replayed */
    uint64_t line;
    const struct stack *stack;
};

struct site_facts site_read(const struct site *site);
/* What a loop's sites have in common. A trace gives each turn of a loop its own lines. */
const struct site *site_without_line(const struct site *site);

/* An API call in progress on this thread. */
struct site_origin {
    const char *call;
    const void *return_address, *frame;
    const struct site *site;
    struct site_origin *outer;
};

void site_enter(struct site_origin *origin);
void site_leave(const struct site_origin *origin);

/* The outermost call in progress. NULL outside a call, or when memory runs out. */
const struct site *site_current(void);
const char *site_current_call(void);

/* Until it is called with NULL, sites on this thread are `file` and `line`. `file` must last. */
void site_set_location(const char *file, uint64_t line);

/* Fills `stack` from a signal handler, starting at the instruction that faulted. Takes no lock. */
void stack_capture_fault(struct stack *stack);
const struct site *site_from_stack(const struct stack *stack);
