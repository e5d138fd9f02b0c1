/* Streams, events and host callbacks. */
#include "driver/streams.h"

#include "driver/attributes.h"
#include "driver/bodies.h"
#include "driver/codes.h"
#include "gpu/event.h"
#include "gpu/thread.h"

enum status stream_from_handle(CUstream handle, struct stream **stream)
{
    const uint64_t key = stream_key_from_handle(handle);

    if (key <= STREAM_PER_THREAD)
        TRY(context_require_for_driver());
    return stream_find(key, stream);
}

static enum status key_from_handle(CUstream handle, uint64_t *key)
{
    struct stream *stream;

    *key = stream_key_from_handle(handle);
    return stream_from_handle(handle, &stream);
}

enum status impl_cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority)
{
    uint64_t key;

    REQUIRE(stream);
    TRY(flags_check(flags, CU_STREAM_NON_BLOCKING));
    if (priority < GREATEST_PRIORITY)
        priority = GREATEST_PRIORITY;
    TRY(stream_create(flags != 0, priority > 0 ? 0 : priority, &key));
    *stream = HANDLE_POINTER(key);
    return STATUS_OK;
}

enum status impl_cuStreamCreate(CUstream *stream, unsigned flags)
{
    return impl_cuStreamCreateWithPriority(stream, flags, 0);
}

enum status impl_cuStreamDestroy(CUstream stream)
{
    return stream_destroy(HANDLE_KEY(stream));
}

enum status impl_cuStreamGetFlags(CUstream stream, unsigned *flags)
{
    struct stream *found;

    REQUIRE(flags);
    TRY(stream_from_handle(stream, &found));
    *flags = found->is_non_blocking ? CU_STREAM_NON_BLOCKING : CU_STREAM_DEFAULT;
    return STATUS_OK;
}

enum status impl_cuStreamGetPriority(CUstream stream, int *priority)
{
    struct stream *found;

    REQUIRE(priority);
    TRY(stream_from_handle(stream, &found));
    *priority = found->priority;
    return STATUS_OK;
}

enum status impl_cuStreamGetCtx(CUstream stream, CUcontext *context)
{
    struct stream *found;

    REQUIRE(context);
    TRY(stream_from_handle(stream, &found));
    *context = HANDLE_POINTER(context_key(found->object.context));
    return STATUS_OK;
}

enum status impl_cuStreamGetCtx_v2(CUstream stream, CUcontext *context, CUgreenCtx *greenContext)
{
    TRY(impl_cuStreamGetCtx(stream, context));
    if (greenContext)
        *greenContext = NULL;
    return STATUS_OK;
}

enum status impl_cuStreamGetId(CUstream stream, unsigned long long *id)
{
    struct stream *found;

    REQUIRE(id);
    TRY(stream_from_handle(stream, &found));
    *id = found->object.handle.key;
    return STATUS_OK;
}

enum status impl_cuStreamQuery(CUstream stream)
{
    uint64_t key;

    TRY(key_from_handle(stream, &key));
    return stream_query(key);
}

enum status impl_cuStreamSynchronize(CUstream stream)
{
    uint64_t key;

    TRY(key_from_handle(stream, &key));
    return stream_synchronize(key);
}

/* The one flag of this call and of recording is for stream capture. */
static enum status external_check(unsigned flags)
{
    TRY(flags_check(flags, CU_EVENT_WAIT_EXTERNAL));
    return flags ? fail(STATUS_ILLEGAL_STATE,
                        "the External flag needs a stream that is being captured")
                 : STATUS_OK;
}

enum status impl_cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags)
{
    uint64_t key;

    TRY(external_check(flags));
    TRY(key_from_handle(stream, &key));
    return stream_wait_event(key, HANDLE_KEY(event));
}

struct callback {
    CUstreamCallback with_status;
    CUhostFn plain;
    CUstream stream;
    void *data;
};

/* Measured: after a fault a stream callback is told of it, and a host function is skipped. */
static void callback_run(enum status status, const void *data)
{
    const struct callback *callback = data;

    if (callback->with_status)
        callback->with_status(callback->stream, (CUresult)driver_code_from_status(status),
                              callback->data);
    else if (status == STATUS_OK)
        callback->plain(callback->data);
}

static enum status callback_add(struct callback callback)
{
    uint64_t key;

    TRY(key_from_handle(callback.stream, &key));
    return stream_add_callback(key, callback_run, &callback, sizeof callback);
}

enum status impl_cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void *userData,
                                     unsigned flags)
{
    REQUIRE(callback);
    TRY(flags_check(flags, 0));
    return callback_add((struct callback){callback, NULL, stream, userData});
}

enum status impl_cuLaunchHostFunc(CUstream stream, CUhostFn function, void *userData)
{
    REQUIRE(function);
    return callback_add((struct callback){NULL, function, stream, userData});
}

enum status impl_cuEventCreate(CUevent *event, unsigned flags)
{
    const bool is_timed = !(flags & CU_EVENT_DISABLE_TIMING);
    uint64_t key;

    REQUIRE(event);
    TRY(flags_check(flags,
                    CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING | CU_EVENT_INTERPROCESS));
    if (flags & CU_EVENT_INTERPROCESS && is_timed)
        return fail(STATUS_INVALID_VALUE, "an interprocess event must have timing disabled");
    TRY(event_create(is_timed, &key));
    *event = HANDLE_POINTER(key);
    return STATUS_OK;
}

enum status impl_cuEventDestroy(CUevent event)
{
    return event_destroy(HANDLE_KEY(event));
}

enum status impl_cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags)
{
    uint64_t key;

    TRY(external_check(flags));
    TRY(key_from_handle(stream, &key));
    return event_record(HANDLE_KEY(event), key);
}

enum status impl_cuEventRecord(CUevent event, CUstream stream)
{
    return impl_cuEventRecordWithFlags(event, stream, 0);
}

enum status impl_cuEventQuery(CUevent event)
{
    return event_query(HANDLE_KEY(event));
}

enum status impl_cuEventSynchronize(CUevent event)
{
    return event_synchronize(HANDLE_KEY(event));
}

enum status impl_cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end)
{
    REQUIRE(milliseconds);
    return event_elapsed(HANDLE_KEY(start), HANDLE_KEY(end), milliseconds);
}
