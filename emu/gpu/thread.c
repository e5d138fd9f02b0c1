#include "gpu/thread.h"

#include "base/options.h"

enum { DEEPEST_STACK = 64 };

static bool is_initialized, is_shut_down;
static uint64_t epoch;

static _Thread_local struct thread_state {
    uint64_t epoch; /* contexts_reset empties every thread's stack by changing this */
    uint64_t keys[DEEPEST_STACK];
    size_t depth;
    int device;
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

enum status context_push_new(int ordinal, unsigned flags, struct context **created)
{
    TRY(context_create(ordinal, flags, created));

    const enum status status = context_push(context_key(*created));
    if (status != STATUS_OK)
        context_free(*created);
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

int runtime_device(void)
{
    const struct context *top = context_top();

    return top ? top->adapter->cuda_ordinal : thread.device;
}

void runtime_prefer_device(int ordinal)
{
    this_thread()->device = ordinal;
}

enum status runtime_select_device(int ordinal)
{
    struct context *context;

    TRY(driver_initialize());
    TRY(primary_keep_for_runtime(ordinal, &context));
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

static enum status top_enter(void)
{
    struct context *context;

    TRY(context_find_top(&context));
    return context_make_current(context);
}

enum status context_require_for_runtime(void)
{
    TRY(driver_initialize());

    const struct context *top = context_top();
    if (!context_top_key() || (top && top->is_primary && !top->is_kept_by_runtime))
        TRY(runtime_select_device(runtime_device()));
    return top_enter();
}

enum status context_require_for_driver(void)
{
    TRY(driver_require());
    return top_enter();
}

void contexts_reset(void)
{
    contexts_free();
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
