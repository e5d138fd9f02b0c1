#include "gpu/context.h"

#include "base/options.h"

#include <utlist.h>

enum { DEEPEST_STACK = 64 };

static const struct gpu_class context_class = {.noun = "context", .kind = HANDLE_CONTEXT};

static struct gpu_object *contexts;
static struct context *primaries[MOST_ADAPTERS];
static bool is_initialized, is_shut_down;
static uint64_t epoch;

static _Thread_local struct thread_state {
    uint64_t epoch; /* contexts_reset empties every thread's stack by changing this */
    uint64_t keys[DEEPEST_STACK];
    size_t depth;
    int device;
    struct context *current;
} thread;

static struct thread_state *this_thread(void)
{
    if (thread.epoch != epoch)
        thread = (struct thread_state){.epoch = epoch};
    return &thread;
}

static enum status call_is_allowed(void)
{
    if (is_shut_down)
        return fail(STATUS_SHUT_DOWN, "the process is exiting, and CUDA has shut down");
    if (queue_is_calling_back())
        return fail(STATUS_NOT_PERMITTED, "a callback must not call CUDA");
    return STATUS_OK;
}

enum status driver_initialize(void)
{
    TRY(call_is_allowed());
    if (adapter_cuda_count() == 0)
        return fail(STATUS_NO_DEVICE, "no adapter has CUDA (option adapters=%s)", options.adapters);
    is_initialized = true;
    return STATUS_OK;
}

enum status driver_require(void)
{
    TRY(call_is_allowed());
    return is_initialized ? STATUS_OK : fail(STATUS_NOT_INITIALIZED, "cuInit has not been called");
}

uint64_t context_top_key(void)
{
    const struct thread_state *state = this_thread();

    return state->depth ? state->keys[state->depth - 1] : 0;
}

struct context *context_top(void)
{
    return (struct context *)registry_find(context_top_key(), HANDLE_CONTEXT);
}

enum status context_find(uint64_t key, struct context **context)
{
    *context = object_find(key, &context_class);
    return *context ? STATUS_OK : STATUS_INVALID_CONTEXT;
}

enum status context_push(uint64_t key)
{
    struct thread_state *state = this_thread();
    struct context *context;

    TRY(context_find(key, &context));
    if (state->depth == DEEPEST_STACK)
        return fail(STATUS_OUT_OF_MEMORY, "a thread's stack holds at most %d contexts",
                    DEEPEST_STACK);
    state->keys[state->depth++] = key;
    return STATUS_OK;
}

enum status context_pop(uint64_t *key)
{
    *key = context_top_key();
    if (!*key)
        return fail(STATUS_INVALID_CONTEXT, "no context is current on this thread");
    thread.depth--;
    return STATUS_OK;
}

enum status context_replace_top(uint64_t key)
{
    struct context *context;

    if (key)
        TRY(context_find(key, &context));
    if (context_top_key())
        thread.depth--;
    return key ? context_push(key) : STATUS_OK;
}

enum status device_find(int ordinal, struct adapter **adapter)
{
    *adapter = adapter_from_ordinal(ordinal);
    if (*adapter)
        return STATUS_OK;
    return fail(STATUS_INVALID_DEVICE, "there is no CUDA device %d; the machine has %u", ordinal,
                adapter_cuda_count());
}

static void context_activate(struct context *context)
{
    static const size_t limits[LIMIT_COUNT] = {
        [LIMIT_STACK_SIZE] = 1024,          [LIMIT_PRINTF_FIFO_SIZE] = 8650752,
        [LIMIT_MALLOC_HEAP_SIZE] = 8 << 20, [LIMIT_PENDING_LAUNCHES] = 2048,
        [LIMIT_L2_FETCH_GRANULARITY] = 64,
    };
    static uint64_t last_id;

    if (context->id)
        return;
    context->id = ++last_id;
    memcpy(context->limits, limits, sizeof limits);
}

static enum status context_allocate(int ordinal, struct context **created)
{
    struct adapter *adapter;

    TRY(device_find(ordinal, &adapter));
    struct context *context = object_create(sizeof *context, &context_class, NULL);
    if (!context)
        return STATUS_OUT_OF_MEMORY;
    context->adapter = adapter;
    DL_APPEND(contexts, &context->object);
    *created = context;
    return STATUS_OK;
}

static void context_clear(struct context *context)
{
    queue_await(&context->everything);
    while (context->objects) {
        struct gpu_object *newest = context->objects->prev;

        newest->died_with_context = true;
        newest->class->destroy(newest);
    }
    context_unbind(context);
    memset(&context->id, 0, sizeof *context - offsetof(struct context, id));
    context->is_kept_by_runtime = false;
}

static void context_free(struct context *context)
{
    context_clear(context);
    DL_DELETE(contexts, &context->object);
    object_bury(&context->object);
}

enum status context_check_flags(unsigned flags)
{
    enum { SCHEDULING = 7, KNOWN = 0xff };

    if (flags & ~(unsigned)KNOWN || __builtin_popcount(flags & SCHEDULING) > 1)
        return fail(STATUS_INVALID_VALUE,
                    "context flags %#x have an unknown bit or more than one way of scheduling",
                    flags);
    return STATUS_OK;
}

enum status context_create(int ordinal, unsigned flags, struct context **created)
{
    struct context *context = NULL;

    TRY(context_check_flags(flags));
    TRY(context_allocate(ordinal, &context));
    context->flags = flags;
    context_activate(context);

    const enum status status = context_push(context_key(context));
    if (status == STATUS_OK)
        *created = context;
    else
        context_free(context);
    return status;
}

enum status context_destroy(uint64_t key)
{
    struct context *context;

    TRY(context_find(key, &context));
    if (context->is_primary)
        return fail(STATUS_INVALID_CONTEXT,
                    "a primary context is released or reset, not destroyed");
    if (context_top_key() == key)
        thread.depth--;
    context_free(context);
    return STATUS_OK;
}

enum status context_check(const struct context *context)
{
    if (context->failure.status == STATUS_OK)
        return STATUS_OK;
    return fail(context->failure.status, "earlier work failed, which lasts until a reset: %s",
                context->failure.reason);
}

enum status context_synchronize(struct context *context)
{
    queue_await(&context->everything);
    return context_check(context);
}

enum status primary_find(int ordinal, struct context **context)
{
    struct adapter *adapter;

    TRY(device_find(ordinal, &adapter));
    if (!primaries[ordinal]) {
        TRY(context_allocate(ordinal, &primaries[ordinal]));
        primaries[ordinal]->is_primary = true;
    }
    if (!primaries[ordinal]->id)
        primaries[ordinal]->adapter = adapter;
    *context = primaries[ordinal];
    return STATUS_OK;
}

enum status primary_retain(int ordinal, struct context **context)
{
    TRY(primary_find(ordinal, context));
    context_activate(*context);
    (*context)->retain_count++;
    (*context)->is_used = true;
    return STATUS_OK;
}

enum status primary_release(int ordinal)
{
    struct context *context;

    TRY(primary_find(ordinal, &context));
    if (context->retain_count == 0)
        return fail(STATUS_INVALID_CONTEXT, "the primary context of device %d is not retained",
                    ordinal);
    if (--context->retain_count == 0 && !context->is_kept_by_runtime)
        return primary_reset(ordinal);
    return STATUS_OK;
}

enum status primary_reset(int ordinal)
{
    struct context *context;

    TRY(primary_find(ordinal, &context));
    context_clear(context);
    context->flags = 0;
    return STATUS_OK;
}

int runtime_device(void)
{
    const struct context *top = context_top();

    return top ? top->adapter->cuda_ordinal : thread.device;
}

void runtime_prefer_device(int ordinal)
{
    this_thread()->device = ordinal;
}

enum status runtime_start_device(int ordinal, struct context **context)
{
    TRY(primary_find(ordinal, context));
    context_activate(*context);
    (*context)->is_kept_by_runtime = true;
    return STATUS_OK;
}

enum status runtime_select_device(int ordinal)
{
    struct context *context;

    TRY(driver_initialize());
    TRY(runtime_start_device(ordinal, &context));
    TRY(context_replace_top(context_key(context)));
    runtime_prefer_device(ordinal);
    return STATUS_OK;
}

enum status context_find_top(struct context **context)
{
    *context = context_top();
    if (!context_top_key())
        return fail(STATUS_INVALID_CONTEXT, "no context is current on this thread");
    if (!*context || !(*context)->id)
        return fail(STATUS_CONTEXT_DESTROYED, "this thread's context has been destroyed or reset");
    return STATUS_OK;
}

static enum status context_enter(void)
{
    struct context *context;

    TRY(context_find_top(&context));
    context->is_used = true;
    thread.current = context;
    return context_check(context);
}

enum status context_require_for_runtime(void)
{
    TRY(driver_initialize());

    const struct context *top = context_top();
    if (!context_top_key() || (top && top->is_primary && !top->is_kept_by_runtime))
        TRY(runtime_select_device(runtime_device()));
    return context_enter();
}

enum status context_require_for_driver(void)
{
    TRY(driver_require());
    return context_enter();
}

struct context *context_current(void)
{
    return thread.current;
}

void context_adopt(struct gpu_object *object)
{
    DL_APPEND(object->context->objects, object);
}

void context_disown(struct gpu_object *object)
{
    DL_DELETE(object->context->objects, object);
}

void context_bind(struct context *context, struct binding binding)
{
    graphics_hold_for_cuda(binding.device);
    context_unbind(context);
    context->binding = binding;
}

void context_unbind(struct context *context)
{
    struct graphics_object *device = context->binding.device;

    context->binding = (struct binding){0};
    if (device)
        graphics_drop_for_cuda(device);
}

size_t contexts_report_leaks(void)
{
    struct gpu_object *each, *object;
    size_t count = 0;

    DL_FOREACH (contexts, each) {
        const struct context *context = (const struct context *)each;

        DL_FOREACH (context->objects, object) {
            if (object->class->report_leak)
                object->class->report_leak(object);
            count += object->class->report_leak != NULL;
        }
        if (!context->is_primary)
            object_report_alive(each);
        count += !context->is_primary;
    }
    return count;
}

void contexts_reset(void)
{
    while (contexts)
        context_free((struct context *)contexts);
    memset(primaries, 0, sizeof primaries);
    is_initialized = false;
    epoch++;
}

uint64_t contexts_epoch(void)
{
    return epoch;
}

void contexts_shut_down(void)
{
    is_shut_down = true;
}
