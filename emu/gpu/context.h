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

static inline bool context_has_peer(const struct context *context, const struct context *other)
{
    return context->peers >> other->adapter->cuda_ordinal & 1;
}

/* Every function in this room works in the context that its thread last made current. */
enum status context_make_current(struct context *context);
struct context *context_current(void);
/* The context's sticky fault, if a wait has brought one to light. */
enum status context_check(const struct context *context);

enum status context_find(uint64_t key, struct context **context);
enum status context_check_flags(unsigned flags);
enum status context_create(int ordinal, unsigned flags, struct context **created);
void context_free(struct context *context);
enum status context_synchronize(struct context *context);

enum status device_find(int ordinal, struct adapter **adapter);
/* The device's primary context, active or not. */
enum status primary_find(int ordinal, struct context **context);
enum status primary_retain(int ordinal, struct context **context);
/* Starts it, and keeps it until a reset, whatever the count. */
enum status primary_keep_for_runtime(int ordinal, struct context **context);
enum status primary_release(int ordinal);
enum status primary_reset(int ordinal);

/* Lists an object in its context, which destroys it at the end, or takes it off the list. */
void context_adopt(struct gpu_object *object);
void context_disown(struct gpu_object *object);

void context_bind(struct context *context, struct binding binding);
void context_unbind(struct context *context);

/* Returns how many things were reported. */
size_t contexts_report_leaks(void);
void contexts_free(void);
