/* Contexts: the one model under both the runtime and the driver API. */
#pragma once

#include "gpu/object.h"
#include "gpu/queue.h"
#include "resource/graphics.h"

/* Numbered as both APIs number them. */
enum context_limit {
    LIMIT_STACK_SIZE,
    LIMIT_PRINTF_FIFO_SIZE,
    LIMIT_MALLOC_HEAP_SIZE,
    LIMIT_SYNC_DEPTH,
    LIMIT_PENDING_LAUNCHES,
    LIMIT_L2_FETCH_GRANULARITY,
    LIMIT_PERSISTING_L2_SIZE,
    LIMIT_COUNT,
};

/* The Direct3D device that a context was created for. It holds one reference. */
struct binding {
    struct graphics_object *device;
    enum graphics_api api;
    void *pointer;
};

struct context {
    struct gpu_object object;
    struct adapter *adapter;
    bool is_primary;
    bool is_32_bit; /* made by a call's first form, so its variables need 32-bit addresses */
    unsigned flags;
    unsigned retain_count; /* of a primary context */
    unsigned attach_count; /* by cuCtxAttach */
    bool is_kept_by_runtime;

    /* A reset clears the rest. */
    uint64_t id;  /* never given twice; 0 while a primary context is inactive */
    bool is_used; /* a call has needed it, so it is too late to bind it */
    struct failure failure;
    struct gpu_object *objects;
    struct binding binding;
    bool is_begun, is_bound_by_begin;
    size_t limits[LIMIT_COUNT];
    struct ptx_heap *heap;
    unsigned cache_config;
    uint32_t peers; /* a bit for each CUDA ordinal that it may reach */

    struct stream *legacy_stream, *thread_streams;
    bool has_other_streams;
    struct clock everything, blocking_work; /* what has been issued */
    struct clock floor;                     /* what all later work follows */
};

static inline uint64_t context_key(const struct context *context)
{
    return context ? context->object.handle.key : 0;
}

/*
 * The gate calls one of these before a call that needs a context. They fail inside a callback,
 * after exit, and after a kernel fault. The runtime's starts the thread's device if need be.
 */
enum status context_require_for_runtime(void);
enum status context_require_for_driver(void);
/* The context that the last of those found. Every function in this room works in it. */
struct context *context_current(void);
/* The context's sticky fault, if a wait has brought one to light. */
enum status context_check(const struct context *context);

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

enum status context_find(uint64_t key, struct context **context);
enum status context_check_flags(unsigned flags);
/* Creates a context and pushes it. */
enum status context_create(int ordinal, unsigned flags, struct context **created);
/* Not for a primary context. Pops it if it is this thread's top. */
enum status context_destroy(uint64_t key);
enum status context_synchronize(struct context *context);

enum status device_find(int ordinal, struct adapter **adapter);
/* The device's primary context, active or not. */
enum status primary_find(int ordinal, struct context **context);
enum status primary_retain(int ordinal, struct context **context);
enum status primary_release(int ordinal);
enum status primary_reset(int ordinal);

/* The runtime's view: the top context's device, or else the one that this thread last chose. */
int runtime_device(void);
void runtime_prefer_device(int ordinal);
/* Both start the device's primary context. Selecting also makes it current. */
enum status runtime_start_device(int ordinal, struct context **context);
enum status runtime_select_device(int ordinal);

/* Lists an object in its context, which destroys it at the end, or takes it off the list. */
void context_adopt(struct gpu_object *object);
void context_disown(struct gpu_object *object);

void context_bind(struct context *context, struct binding binding);
void context_unbind(struct context *context);

/* Returns how many things were reported. */
size_t contexts_report_leaks(void);
/* Ends every context, for the start of another test. */
void contexts_reset(void);
/* How many times that has happened. */
uint64_t contexts_epoch(void);
/* At exit. Later calls fail as they do once the real driver has shut down. */
void contexts_shut_down(void);
