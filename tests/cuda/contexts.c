#include "cuda/support.h"

#include <pthread.h>

static CUcontext current(void)
{
    CUcontext context = (CUcontext)1;

    SUCCEEDS(cuCtxGetCurrent(&context));
    return context;
}

static bool primary_is_active(void)
{
    unsigned flags;
    int active = -1;

    SUCCEEDS(cuDevicePrimaryCtxGetState(0, &flags, &active));
    return active;
}

Test(contexts, form_a_stack)
{
    CUcontext first = context_open(), second = context_open(), popped;

    EXPECT(current(), second);
    SUCCEEDS(cuCtxPopCurrent(&popped));
    EXPECT(popped, second);
    EXPECT(current(), first);
    SUCCEEDS(cuCtxPushCurrent(first));
    SUCCEEDS(cuCtxSetCurrent(second));
    SUCCEEDS(cuCtxSetCurrent(NULL));
    EXPECT(current(), first);
    SUCCEEDS(cuCtxPushCurrent(second));
    SUCCEEDS(cuCtxDestroy(second));
    EXPECT(current(), first);
    SUCCEEDS(cuCtxPopCurrent(NULL));
    EXPECT(current(), NULL);
    EXPECT(cuCtxPopCurrent(&popped), CUDA_ERROR_INVALID_CONTEXT);
    SUCCEEDS(cuCtxSetCurrent(NULL));
    EXPECT(cuCtxPushCurrent(NULL), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuCtxDestroy(NULL), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuCtxSynchronize(), CUDA_ERROR_INVALID_CONTEXT);
    EXPECT(cuCtxGetCurrent(NULL), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cuCtxDestroy(first));
}

Test(contexts, creation_and_queries)
{
    CUcontext context;
    CUdevice device = -1;
    unsigned number;
    unsigned long long first_id, second_id;

    SUCCEEDS(cuInit(0));
    EXPECT(cuCtxGetDevice(&device), CUDA_ERROR_INVALID_CONTEXT);
    EXPECT(cuCtxCreate(NULL, 0, 0), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuCtxCreate(&context, 0, 1), CUDA_ERROR_INVALID_DEVICE);
    EXPECT(cuCtxCreate(&context, 0x100, 0), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuCtxCreate(&context, 3, 0), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cuCtxCreate(&context, NULL, CU_CTX_SCHED_YIELD, 0));
    SUCCEEDS(cuCtxGetFlags(&number));
    EXPECT(number, CU_CTX_SCHED_YIELD);
    SUCCEEDS(cuCtxGetDevice(&device));
    EXPECT(device, 0);
    SUCCEEDS(cuCtxGetApiVersion(NULL, &number));
    EXPECT(number, 3020);
    SUCCEEDS(cuCtxGetId(context, &first_id));
    context_open();
    SUCCEEDS(cuCtxGetId(NULL, &second_id));
    EXPECT(first_id != second_id, true);
}

Test(contexts, attach_and_detach_count_uses)
{
    CUcontext context = context_open(), attached;

    EXPECT(cuCtxAttach(&attached, 1), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cuCtxAttach(&attached, 0));
    EXPECT(attached, context);
    SUCCEEDS(cuCtxDetach(context));
    SUCCEEDS(cuCtxSynchronize());
    SUCCEEDS(cuCtxDetach(context));
    EXPECT(current(), NULL);
}

static void *destroy_context(void *context)
{
    EXPECT(current(), NULL);
    SUCCEEDS(cuCtxDestroy(context));
    return NULL;
}

Test(contexts, destroyed_on_another_thread_stay_current)
{
    CUcontext context = context_open();
    CUdeviceptr pointer;
    pthread_t thread;
    void *memory;

    SUCCEEDS(pthread_create(&thread, NULL, destroy_context, context));
    SUCCEEDS(pthread_join(thread, NULL));
    EXPECT(current(), context);
    EXPECT(cuMemAlloc(&pointer, 4), CUDA_ERROR_CONTEXT_IS_DESTROYED);
    EXPECT(cudaMalloc(&memory, 4), cudaErrorDeviceUninitialized);
    SUCCEEDS(cuCtxPopCurrent(NULL));
    SUCCEEDS(cudaMalloc(&memory, 4));
}

Test(contexts, primary_is_counted)
{
    CUcontext first, second;
    CUdeviceptr pointer;
    unsigned flags;
    int active;

    SUCCEEDS(cuInit(0));
    EXPECT(primary_is_active(), false);
    EXPECT(cuDevicePrimaryCtxRelease(0), CUDA_ERROR_INVALID_CONTEXT);
    SUCCEEDS(cuDevicePrimaryCtxReset(0));
    SUCCEEDS(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_SPIN));
    EXPECT(cuDevicePrimaryCtxSetFlags(0, CU_CTX_MAP_HOST), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cuDevicePrimaryCtxRetain(&first, 0));
    SUCCEEDS(cuDevicePrimaryCtxRetain(&second, 0));
    EXPECT(first, second);
    EXPECT(current(), NULL);
    SUCCEEDS(cuDevicePrimaryCtxGetState(0, &flags, &active));
    EXPECT(flags, CU_CTX_SCHED_SPIN);
    SUCCEEDS(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_YIELD));
    EXPECT(cuCtxDestroy(first), CUDA_ERROR_INVALID_CONTEXT);
    SUCCEEDS(cuCtxPushCurrent(first));
    SUCCEEDS(cuDevicePrimaryCtxRelease(0));
    SUCCEEDS(cuMemAlloc(&pointer, 4));
    SUCCEEDS(cuDevicePrimaryCtxRelease(0));
    SUCCEEDS(cuDevicePrimaryCtxGetState(0, &flags, &active));
    EXPECT(active, false);
    EXPECT(flags, CU_CTX_SCHED_AUTO);
    EXPECT(current(), first);
    EXPECT(cuMemAlloc(&pointer, 4), CUDA_ERROR_CONTEXT_IS_DESTROYED);
    SUCCEEDS(cuDevicePrimaryCtxRetain(&second, 0));
    EXPECT(first, second);
    SUCCEEDS(cuMemAlloc(&pointer, 4));
    EXPECT(cuDevicePrimaryCtxRetain(&second, 1), CUDA_ERROR_INVALID_DEVICE);
    EXPECT(cuDevicePrimaryCtxRetain(NULL, 0), CUDA_ERROR_INVALID_VALUE);
}

Test(contexts, runtime_starts_the_primary_when_it_needs_it)
{
    struct cudaDeviceProp properties;
    CUcontext primary, popped;
    int device;

    SUCCEEDS(cudaGetDevice(&device));
    SUCCEEDS(cudaGetDeviceProperties(&properties, 0));
    EXPECT(primary_is_active(), false);
    EXPECT(current(), NULL);
    SUCCEEDS(cudaSetDevice(0));
    EXPECT(primary_is_active(), true);
    SUCCEEDS(cuDevicePrimaryCtxRetain(&primary, 0));
    EXPECT(current(), primary);

    void *memory = device_bytes(4);
    SUCCEEDS(cuCtxPopCurrent(&popped));
    EXPECT(popped, primary);
    SUCCEEDS(cuDevicePrimaryCtxRelease(0));
    EXPECT(device_word(memory), 0);
    EXPECT(current(), primary);
}

Test(contexts, runtime_works_in_a_driver_context)
{
    CUcontext context = context_open(), owner;
    void *memory = device_bytes(4);

    SUCCEEDS(cuPointerGetAttribute(&owner, CU_POINTER_ATTRIBUTE_CONTEXT, address_of(memory)));
    EXPECT(owner, context);
    EXPECT(primary_is_active(), false);
    SUCCEEDS(cudaDeviceReset());
    EXPECT(current(), context);
    EXPECT(device_word(memory), 0);
    SUCCEEDS(cudaSetDevice(0));
    EXPECT(current() != context, true);
    EXPECT(device_word(memory), 0);
    SUCCEEDS(cuCtxPopCurrent(NULL));
    EXPECT(current(), NULL);
    SUCCEEDS(cuCtxDestroy(context));
    expect_finding("stale-handle");
    EXPECT(cudaFree(memory), cudaErrorInvalidValue);
}

Test(contexts, reset_frees_everything_and_the_runtime_starts_again)
{
    void *memory = device_bytes(4);
    CUcontext primary = current();
    CUdeviceptr pointer;

    SUCCEEDS(cudaDeviceReset());
    EXPECT(primary_is_active(), false);
    EXPECT(current(), primary);
    EXPECT(cuMemAlloc(&pointer, 4), CUDA_ERROR_CONTEXT_IS_DESTROYED);
    SUCCEEDS(cudaDeviceReset());
    expect_finding("stale-handle");
    EXPECT(cudaFree(memory), cudaErrorInvalidValue);
    EXPECT(primary_is_active(), true);
    EXPECT(current(), primary);
    SUCCEEDS(cuDevicePrimaryCtxReset(0));
    EXPECT(device_word(device_bytes(4)), 0);
}
