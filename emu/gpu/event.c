#include "gpu/event.h"

#include "gpu/stream.h"

#include <time.h>

struct event {
    struct gpu_object object;
    bool is_timed, is_recorded, is_reached;
    struct tick tick;
    struct clock clock;
    struct timespec time;
};

struct stamp_work {
    struct work work;
    uint64_t event_key;
};

static void event_free(struct gpu_object *object)
{
    context_disown(object);
    object_bury(object);
}

static const struct gpu_class event_class = {"CUDA event", HANDLE_EVENT, event_free,
                                             object_report_alive};

static enum status event_find(uint64_t key, struct event **event)
{
    *event = object_find(key, &event_class);
    return *event ? STATUS_OK : STATUS_INVALID_HANDLE;
}

enum status event_create(bool is_timed, uint64_t *key)
{
    struct event *event = object_create(sizeof *event, &event_class, context_current());

    if (!event)
        return STATUS_OUT_OF_MEMORY;
    event->is_timed = is_timed;
    context_adopt(&event->object);
    *key = event->object.handle.key;
    return STATUS_OK;
}

enum status event_destroy(uint64_t key)
{
    struct event *event;

    TRY(event_find(key, &event));
    event_free(&event->object);
    return STATUS_OK;
}

/* The event may have been destroyed, or recorded again, since this was queued. */
static enum status stamp_work_run(struct work *work)
{
    const uint64_t key = ((const struct stamp_work *)work)->event_key;
    struct event *event = (struct event *)registry_find(key, HANDLE_EVENT);

    if (event && work->tick.time >= event->tick.time) {
        clock_gettime(CLOCK_MONOTONIC, &event->time);
        event->is_reached = true;
    }
    return STATUS_OK;
}

enum status event_record(uint64_t key, uint64_t stream_key)
{
    static const struct work_class class = {.run = stamp_work_run, .runs_after_failure = true};
    struct event *event;
    struct stream *stream;

    TRY(event_find(key, &event));
    TRY(stream_find(stream_key, &stream));
    if (event->object.context != stream->object.context)
        return fail(STATUS_INVALID_HANDLE, "the event and the stream belong to different contexts");

    struct stamp_work *stamp = calloc(1, sizeof *stamp);
    if (!stamp)
        return fail_no_memory();
    stamp->event_key = key;
    event->is_recorded = true;
    event->is_reached = false;
    stream_submit(stream, &stamp->work, &class);
    event->clock = *stream_clock(stream);
    event->tick = (struct tick){stream->lane, event->clock.times[stream->lane]};
    return STATUS_OK;
}

enum status event_query(uint64_t key)
{
    struct event *event;

    TRY(event_find(key, &event));
    if (!queue_poll(&event->clock))
        return fail(STATUS_NOT_READY, "the work before the event is not finished");
    return context_check(event->object.context);
}

enum status event_synchronize(uint64_t key)
{
    struct event *event;

    TRY(event_find(key, &event));
    const struct context *context = event->object.context;
    queue_await(&event->clock);
    return context_check(context);
}

enum status event_elapsed(uint64_t start_key, uint64_t end_key, float *milliseconds)
{
    struct event *start, *end;

    TRY(event_find(start_key, &start));
    TRY(event_find(end_key, &end));
    if (!start->is_timed || !end->is_timed)
        return fail(STATUS_INVALID_HANDLE, "an event was created with timing disabled");
    if (!start->is_recorded || !end->is_recorded)
        return fail(STATUS_INVALID_HANDLE, "an event has not been recorded");
    if (!start->is_reached || !end->is_reached) {
        queue_poll(&start->clock);
        queue_poll(&end->clock);
        return fail(STATUS_NOT_READY, "an event has not been reached; synchronise with it first");
    }
    *milliseconds = (float)(end->time.tv_sec - start->time.tv_sec) * 1e3f +
                    (float)(end->time.tv_nsec - start->time.tv_nsec) / 1e6f;
    return STATUS_OK;
}

enum status stream_wait_event(uint64_t stream_key, uint64_t key)
{
    struct event *event;
    struct stream *stream;

    TRY(stream_find(stream_key, &stream));
    TRY(event_find(key, &event));
    stream_follow(stream, &event->clock);
    stream_step(stream);
    return STATUS_OK;
}
