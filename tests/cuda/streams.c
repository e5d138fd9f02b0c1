#include "cuda/support.h"

struct journal {
    int count;
    char marks[8];
    cudaStream_t stream;
};

static void mark_host_function(void *data)
{
    struct journal *journal = data;

    journal->marks[journal->count++] = 'h';
}

static void mark_runtime_callback(cudaStream_t stream, cudaError_t status, void *data)
{
    struct journal *journal = data;

    journal->marks[journal->count++] =
        status == cudaSuccess && stream == journal->stream ? 'r' : '?';
}

static void mark_driver_callback(CUstream stream, CUresult status, void *data)
{
    struct journal *journal = data;

    journal->marks[journal->count++] =
        status == CUDA_SUCCESS && stream == journal->stream ? 'd' : '?';
}

Test(streams, keep_their_flags_and_priority)
{
    cudaStream_t stream;
    CUcontext context, owner;
    unsigned long long id, default_id;
    unsigned flags;
    int number;

    SUCCEEDS(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -99));
    SUCCEEDS(cudaStreamGetFlags(stream, &flags));
    EXPECT(flags, cudaStreamNonBlocking);
    SUCCEEDS(cuStreamGetPriority(stream, &number));
    EXPECT(number, -5);
    SUCCEEDS(cudaStreamGetDevice(stream, &number));
    EXPECT(number, 0);
    SUCCEEDS(cuCtxGetCurrent(&context));
    SUCCEEDS(cuStreamGetCtx(stream, &owner));
    EXPECT(owner, context);
    SUCCEEDS(cudaStreamGetId(stream, &id));
    SUCCEEDS(cuStreamGetId(NULL, &default_id));
    EXPECT(id != default_id, true);
    SUCCEEDS(cuStreamDestroy(stream));
    SUCCEEDS(cuStreamCreateWithPriority(&stream, 0, 99));
    SUCCEEDS(cudaStreamGetPriority(stream, &number));
    EXPECT(number, 0);
    SUCCEEDS(cuStreamGetFlags(CU_STREAM_PER_THREAD, &flags));
    EXPECT(flags, 0);
}

Test(streams, bad_arguments)
{
    cudaStream_t stream;

    EXPECT(cudaStreamCreate(NULL), cudaErrorInvalidValue);
    EXPECT(cudaStreamCreateWithFlags(&stream, 2), cudaErrorInvalidValue);
    EXPECT(cudaStreamDestroy(NULL), cudaErrorInvalidResourceHandle);
    EXPECT(cudaStreamDestroy(cudaStreamPerThread), cudaErrorInvalidResourceHandle);
    EXPECT(cuStreamDestroy(NULL), CUDA_ERROR_INVALID_HANDLE);
    EXPECT(cudaStreamGetFlags(NULL, NULL), cudaErrorInvalidValue);
    EXPECT(cudaStreamWaitEvent(NULL, NULL, 0), cudaErrorInvalidResourceHandle);
    EXPECT(cudaStreamAddCallback(NULL, NULL, NULL, 0), cudaErrorInvalidValue);
    EXPECT(cudaStreamAddCallback(NULL, mark_runtime_callback, NULL, 1), cudaErrorInvalidValue);
    EXPECT(cuLaunchHostFunc(NULL, NULL, NULL), CUDA_ERROR_INVALID_VALUE);
}

Test(streams, run_their_work_in_order)
{
    struct journal journal = {0};
    uint32_t *device = device_bytes(4), *pinned;

    SUCCEEDS(cudaMallocHost((void **)&pinned, 4));
    SUCCEEDS(cudaStreamCreate(&journal.stream));
    SUCCEEDS(cudaStreamQuery(journal.stream));
    SUCCEEDS(cudaMemsetAsync(device, 1, 4, journal.stream));
    SUCCEEDS(cudaStreamAddCallback(journal.stream, mark_runtime_callback, &journal, 0));
    SUCCEEDS(cudaLaunchHostFunc(journal.stream, mark_host_function, &journal));
    SUCCEEDS(cuStreamAddCallback(journal.stream, mark_driver_callback, &journal, 0));
    SUCCEEDS(cuLaunchHostFunc(journal.stream, mark_host_function, &journal));
    SUCCEEDS(cudaMemcpyAsync(pinned, device, 4, cudaMemcpyDeviceToHost, journal.stream));
    while (cudaStreamQuery(journal.stream) == cudaErrorNotReady)
        SUCCEEDS(cudaPeekAtLastError());
    cr_expect_str_eq(journal.marks, "rhdh");
    EXPECT(*pinned, 0x01010101);
}

static void call_cuda(void *unused)
{
    int device;

    (void)unused;
    EXPECT(cudaGetDevice(&device), cudaErrorNotPermitted);
    EXPECT(cuStreamQuery(NULL), CUDA_ERROR_NOT_PERMITTED);
}

Test(streams, a_callback_may_not_call_cuda)
{
    SUCCEEDS(cudaLaunchHostFunc(NULL, call_cuda, NULL));
    SUCCEEDS(cudaDeviceSynchronize());
}

Test(streams, the_default_stream_waits_for_blocking_ones)
{
    uint32_t *device = device_bytes(8);
    cudaStream_t stream;

    SUCCEEDS(cudaStreamCreate(&stream));
    SUCCEEDS(cudaMemsetAsync(device, 2, 4, stream));
    SUCCEEDS(cudaMemsetAsync(device + 1, 3, 4, cudaStreamPerThread));
    SUCCEEDS(cudaStreamDestroy(stream));
    EXPECT(device_word(device), 0x02020202);
    EXPECT(device_word(device + 1), 0x03030303);
}

Test(streams, pageable_memory_is_done_with_when_an_async_copy_returns)
{
    uint32_t *device = device_bytes(4), word = 5;
    cudaStream_t stream;

    SUCCEEDS(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    SUCCEEDS(cudaMemcpyAsync(device, &word, 4, cudaMemcpyHostToDevice, stream));
    word = 6;
    SUCCEEDS(cudaMemcpyAsync(&word, device, 4, cudaMemcpyDeviceToHost, stream));
    EXPECT(word, 5);
}

Test(streams, events_order_two_streams)
{
    uint32_t *first = device_bytes(4), *second = device_bytes(4);
    cudaStream_t producer, consumer;
    cudaEvent_t start, made, copied;
    float elapsed = -1;

    SUCCEEDS(cudaStreamCreateWithFlags(&producer, cudaStreamNonBlocking));
    SUCCEEDS(cuStreamCreate(&consumer, CU_STREAM_NON_BLOCKING));
    SUCCEEDS(cudaEventCreate(&start));
    SUCCEEDS(cudaEventCreateWithFlags(&made, cudaEventDisableTiming));
    SUCCEEDS(cuEventCreate(&copied, CU_EVENT_BLOCKING_SYNC));
    SUCCEEDS(cudaEventRecord(start, producer));
    SUCCEEDS(cudaMemsetAsync(first, 9, 4, producer));
    SUCCEEDS(cuEventRecord(made, producer));
    SUCCEEDS(cudaStreamWaitEvent(consumer, made, 0));
    SUCCEEDS(cudaEventDestroy(made));
    SUCCEEDS(cudaMemcpyAsync(second, first, 4, cudaMemcpyDeviceToDevice, consumer));
    SUCCEEDS(cudaEventRecordWithFlags(copied, consumer, cudaEventRecordDefault));
    SUCCEEDS(cuEventSynchronize(copied));
    SUCCEEDS(cudaEventQuery(start));
    EXPECT(device_word(second), 0x09090909);
    SUCCEEDS(cuEventElapsedTime(&elapsed, start, copied));
    EXPECT(elapsed >= 0, true);
    SUCCEEDS(cuEventDestroy(copied));
}

Test(streams, events_never_recorded_or_untimed)
{
    cudaEvent_t fresh, timed, untimed;
    float elapsed;

    SUCCEEDS(cudaEventCreate(&fresh));
    SUCCEEDS(cudaEventCreate(&timed));
    SUCCEEDS(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    SUCCEEDS(cudaEventQuery(fresh));
    SUCCEEDS(cudaEventSynchronize(fresh));
    SUCCEEDS(cuStreamWaitEvent(NULL, fresh, 0));
    SUCCEEDS(cudaEventRecord(timed, NULL));
    SUCCEEDS(cudaEventRecord(untimed, NULL));
    SUCCEEDS(cudaDeviceSynchronize());
    EXPECT(cudaEventElapsedTime(&elapsed, fresh, timed), cudaErrorInvalidResourceHandle);
    EXPECT(cudaEventElapsedTime(&elapsed, timed, untimed), cudaErrorInvalidResourceHandle);
    EXPECT(cudaEventElapsedTime(NULL, timed, timed), cudaErrorInvalidValue);
    EXPECT(cudaStreamWaitEvent(NULL, timed, 2), cudaErrorInvalidValue);
    EXPECT(cudaEventRecordWithFlags(timed, NULL, cudaEventRecordExternal), cudaErrorIllegalState);
    EXPECT(cudaEventRecordWithFlags(timed, NULL, 2), cudaErrorInvalidValue);
    EXPECT(cudaEventCreateWithFlags(&fresh, 0x10), cudaErrorInvalidValue);
    EXPECT(cudaEventCreateWithFlags(&fresh, cudaEventInterprocess), cudaErrorInvalidValue);
    EXPECT(cudaEventCreate(NULL), cudaErrorInvalidValue);
    EXPECT(cudaEventRecord(NULL, NULL), cudaErrorInvalidResourceHandle);
    EXPECT(cudaEventQuery(NULL), cudaErrorInvalidResourceHandle);
    EXPECT(cudaEventDestroy(NULL), cudaErrorInvalidResourceHandle);
}

Test(streams, of_another_context)
{
    CUstream stream;
    CUevent event, local;

    context_open();
    SUCCEEDS(cuStreamCreate(&stream, 0));
    SUCCEEDS(cuEventCreate(&event, 0));
    SUCCEEDS(cuEventRecord(event, stream));
    context_open();
    SUCCEEDS(cuEventCreate(&local, 0));
    SUCCEEDS(cuStreamSynchronize(stream));
    SUCCEEDS(cuStreamWaitEvent(NULL, event, 0));
    SUCCEEDS(cuEventRecord(event, stream));
    EXPECT(cuEventRecord(local, stream), CUDA_ERROR_INVALID_HANDLE);
    EXPECT(cuEventRecord(event, NULL), CUDA_ERROR_INVALID_HANDLE);
    SUCCEEDS(cuMemsetD8Async(address_of(device_bytes(4)), 0, 4, stream));
    EXPECT(cuLaunchKernel(kernel_named(kernels_load(), "count"), 1, 1, 1, 1, 1, 1, 0, stream, NULL,
                          NULL),
           CUDA_ERROR_INVALID_HANDLE);
    SUCCEEDS(cuCtxSetCurrent(NULL));
    SUCCEEDS(cuCtxSetCurrent(NULL));
    EXPECT(cuStreamSynchronize(NULL), CUDA_ERROR_INVALID_CONTEXT);
    SUCCEEDS(cuStreamSynchronize(stream));
    SUCCEEDS(cuEventSynchronize(event));
    SUCCEEDS(cuEventDestroy(event));
    SUCCEEDS(cuStreamDestroy(stream));
}
