/* Whether a thread may call CUDA, and which context its calls work in. */
#pragma once

#include "gpu/context.h"

/*
 * The gate calls one of these before a call that needs a context. They fail inside a callback,
 * after exit, and after a kernel fault. The runtime's starts the thread's device if need be.
 */
enum status context_require_for_runtime(void);
enum status context_require_for_driver(void);

/* For calls that need no context. Any use of the runtime also initialises the driver. */
enum status driver_initialize(void);
enum status driver_require(void);

/* This thread's stack. The top may be a dead context's key, or 0. */
uint64_t context_top_key(void);
struct context *context_top(void); /* NULL unless the top is alive */
enum status context_find_top(struct context **context);
enum status context_push(uint64_t key);
enum status context_pop(uint64_t *key);
enum status context_replace_top(uint64_t key); /* 0 pops */

enum status context_push_new(int ordinal, unsigned flags, struct context **created);
/* Not for a primary context. Pops it if it is this thread's top. */
enum status context_destroy(uint64_t key);

/* The runtime's view: the top context's device, or else the one that this thread last chose. */
int runtime_device(void);
void runtime_prefer_device(int ordinal);
/* Starts the device's primary context, and makes it current. */
enum status runtime_select_device(int ordinal);

/* Ends every context, for the start of another test. */
void contexts_reset(void);
/* How many times that has happened. */
uint64_t contexts_epoch(void);
/* At exit. Later calls fail as they do once the real driver has shut down. */
void contexts_shut_down(void);
