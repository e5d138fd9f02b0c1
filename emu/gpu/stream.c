#include "gpu/stream.h"

#include <utlist.h>

static struct lane {
    struct clock clock;
    unsigned users;
} lanes[LANE_COUNT];

static _Thread_local char thread_identity;

static void stream_free(struct gpu_object *object)
{
    lanes[((struct stream *)object)->lane].users--;
    context_disown(object);
    object_bury(object);
}

static const struct gpu_class stream_class = {"stream", HANDLE_STREAM, stream_free,
                                              object_report_alive};
static const struct gpu_class default_class = {"default stream", HANDLE_STREAM, stream_free, NULL};

/* A lane whose earlier work the host has not waited for would lend its order to the new stream. */
static uint32_t lane_choose(void)
{
    uint32_t best = 0;
    uint64_t best_cost = UINT64_MAX;

    for (uint32_t lane = 0; lane < LANE_COUNT && best_cost > 0; lane++) {
        const struct tick last = {lane, lanes[lane].clock.times[lane]};
        const uint64_t cost =
            2 * (uint64_t)lanes[lane].users + !clock_covers(queue_host_clock(), last);

        if (cost < best_cost) {
            best = lane;
            best_cost = cost;
        }
    }
    return best;
}

static enum status stream_allocate(const struct gpu_class *class, struct stream **created)
{
    struct stream *stream = object_create(sizeof *stream, class, context_current());

    if (!stream)
        return STATUS_OUT_OF_MEMORY;
    stream->lane = lane_choose();
    lanes[stream->lane].users++;
    context_adopt(&stream->object);
    *created = stream;
    return STATUS_OK;
}

enum status stream_create(bool is_non_blocking, int priority, uint64_t *key)
{
    struct stream *stream;

    TRY(stream_allocate(&stream_class, &stream));
    stream->is_non_blocking = is_non_blocking;
    stream->priority = priority;
    context_current()->has_other_streams = true;
    *key = stream->object.handle.key;
    return STATUS_OK;
}

enum status stream_destroy(uint64_t key)
{
    if (key <= STREAM_PER_THREAD)
        return fail(STATUS_INVALID_HANDLE, "a default stream cannot be destroyed");

    struct stream *stream = object_find(key, &stream_class);
    if (!stream)
        return STATUS_INVALID_HANDLE;
    stream_free(&stream->object);
    return STATUS_OK;
}

static enum status thread_stream_find(struct context *context, struct stream **stream)
{
    LL_SEARCH_SCALAR2(context->thread_streams, *stream, thread, &thread_identity, next_of_thread);
    if (*stream)
        return STATUS_OK;
    TRY(stream_allocate(&default_class, stream));
    (*stream)->thread = &thread_identity;
    LL_PREPEND2(context->thread_streams, *stream, next_of_thread);
    context->has_other_streams = true;
    return STATUS_OK;
}

enum status stream_find(uint64_t key, struct stream **stream)
{
    struct context *context = context_current();

    if (key == STREAM_PER_THREAD)
        return thread_stream_find(context, stream);
    if (key > STREAM_PER_THREAD) {
        *stream = object_find(key, &stream_class);
        return *stream ? STATUS_OK : STATUS_INVALID_HANDLE;
    }
    if (!context->legacy_stream)
        TRY(stream_allocate(&default_class, &context->legacy_stream));
    *stream = context->legacy_stream;
    return STATUS_OK;
}

enum status stream_find_own(uint64_t key, struct stream **stream)
{
    TRY(stream_find(key, stream));
    if ((*stream)->object.context != context_current())
        return fail(STATUS_INVALID_HANDLE, "the stream belongs to another context");
    return STATUS_OK;
}

const struct clock *stream_clock(const struct stream *stream)
{
    return &lanes[stream->lane].clock;
}

void stream_follow(struct stream *stream, const struct clock *clock)
{
    clock_join(&lanes[stream->lane].clock, clock);
}

struct tick stream_step(struct stream *stream)
{
    static uint64_t now;
    struct context *context = stream->object.context;
    struct clock *clock = &lanes[stream->lane].clock;
    const struct tick tick = {stream->lane, ++now};

    clock_join(clock, queue_host_clock());
    clock_join(clock, &context->floor);
    if (stream == context->legacy_stream)
        clock_join(clock, &context->blocking_work);
    else if (!stream->is_non_blocking && context->legacy_stream)
        clock_join(clock, stream_clock(context->legacy_stream));
    clock_advance(clock, tick);
    if (!stream->is_non_blocking)
        clock_join(&context->blocking_work, clock);
    clock_join(&context->everything, clock);
    return tick;
}

void stream_submit(struct stream *stream, struct work *work, const struct work_class *class)
{
    work->class = class;
    work->context = stream->object.context;
    work->failure = &stream->object.context->failure;
    work->site = site_current();
    work->stream = stream->object.class == &stream_class ? stream->object.handle.key
                   : stream->thread                      ? STREAM_PER_THREAD
                                                         : STREAM_LEGACY;
    work->tick = stream_step(stream);
    work->clock = *stream_clock(stream);
    queue_submit(work);
}

/* Waiting for the legacy stream also waits for the blocking streams. */
static const struct clock *stream_horizon(const struct stream *stream)
{
    const struct context *context = stream->object.context;

    return stream == context->legacy_stream ? &context->blocking_work : stream_clock(stream);
}

enum status stream_synchronize(uint64_t key)
{
    struct stream *stream;

    TRY(stream_find(key, &stream));
    const struct context *context = stream->object.context;
    if (stream == context->legacy_stream)
        stream_step(stream);
    queue_await(stream_horizon(stream));
    return context_check(context);
}

enum status stream_query(uint64_t key)
{
    struct stream *stream;

    TRY(stream_find(key, &stream));
    if (!queue_poll(stream_horizon(stream)))
        return fail(STATUS_NOT_READY, "the stream still has work to do");
    return context_check(stream->object.context);
}

struct callback_work {
    struct work work;
    stream_callback *function;
    max_align_t data[];
};

static enum status callback_work_run(struct work *work)
{
    const struct callback_work *callback = (const struct callback_work *)work;

    callback->function(work->failure->status, callback->data);
    return STATUS_OK;
}

enum status stream_add_callback(uint64_t key, stream_callback *function, const void *data,
                                size_t size)
{
    static const struct work_class class = {.run = callback_work_run, .runs_unlocked = true};
    struct stream *stream;

    TRY(stream_find(key, &stream));
    struct callback_work *callback = calloc(1, sizeof *callback + size);
    if (!callback)
        return fail_no_memory();
    callback->work.is_seen_by_host = true;
    callback->function = function;
    memcpy(callback->data, data, size);
    stream_submit(stream, &callback->work, &class);
    return STATUS_OK;
}
