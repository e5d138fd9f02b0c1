#include "gpu/context.h"

#include <utlist.h>

static const struct gpu_class context_class = {.noun = "context", .kind = HANDLE_CONTEXT};

static struct gpu_object *contexts;
static struct context *primaries[MOST_ADAPTERS];
static _Thread_local struct context *current;

enum status context_find(uint64_t key, struct context **context)
{
    *context = object_find(key, &context_class);
    return *context ? STATUS_OK : STATUS_INVALID_CONTEXT;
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

void context_free(struct context *context)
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
    TRY(context_check_flags(flags));
    TRY(context_allocate(ordinal, created));
    (*created)->flags = flags;
    context_activate(*created);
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

enum status primary_keep_for_runtime(int ordinal, struct context **context)
{
    TRY(primary_find(ordinal, context));
    context_activate(*context);
    (*context)->is_kept_by_runtime = true;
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

enum status context_make_current(struct context *context)
{
    context->is_used = true;
    current = context;
    return context_check(context);
}

struct context *context_current(void)
{
    return current;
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

void contexts_free(void)
{
    while (contexts)
        context_free((struct context *)contexts);
    memset(primaries, 0, sizeof primaries);
}
