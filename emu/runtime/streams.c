/* The stream and event calls that are not simply the driver's. */
#include "driver/streams.h"
#include "driver/codes.h"
#include "runtime/bodies.h"

enum status impl_cudaStreamCreate(cudaStream_t *stream)
{
    return impl_cuStreamCreate(stream, 0);
}

enum status impl_cudaStreamGetDevice(cudaStream_t stream, int *device)
{
    struct stream *found;

    REQUIRE(device);
    TRY(stream_from_handle(stream, &found));
    *device = found->object.context->adapter->cuda_ordinal;
    return STATUS_OK;
}

struct callback {
    cudaStreamCallback_t function;
    cudaStream_t stream;
    void *data;
};

static void callback_run(enum status status, const void *data)
{
    const struct callback *callback = data;

    callback->function(callback->stream, (cudaError_t)runtime_code_from_status(status),
                       callback->data);
}

enum status impl_cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                       void *userData, unsigned flags)
{
    const struct callback call = {callback, stream, userData};

    REQUIRE(callback);
    TRY(flags_check(flags, 0));
    return stream_add_callback(stream_key_from_handle(stream), callback_run, &call, sizeof call);
}

enum status impl_cudaEventCreate(cudaEvent_t *event)
{
    return impl_cuEventCreate(event, 0);
}
