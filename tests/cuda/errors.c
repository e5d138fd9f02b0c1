#include "cuda/support.h"

#include <pthread.h>

Test(errors, runtime_names_and_texts)
{
    cr_expect_str_eq(cudaGetErrorName(cudaSuccess), "cudaSuccess");
    cr_expect_str_eq(cudaGetErrorName(cudaErrorNotMapped), "cudaErrorNotMapped");
    cr_expect_str_eq(cudaGetErrorString(cudaSuccess), "no error");
    cr_expect_str_eq(cudaGetErrorString(cudaErrorInvalidValue), "invalid argument");
    cr_expect_str_eq(cudaGetErrorString(cudaErrorInvalidDevice), "invalid device ordinal");
    cr_expect_str_eq(cudaGetErrorName(12345), "unrecognized error code");
    cr_expect_str_eq(cudaGetErrorString(12345), "unrecognized error code");
}

Test(errors, driver_names_and_texts_need_no_init)
{
    const char *text = "";

    SUCCEEDS(cuGetErrorName(CUDA_ERROR_NOT_MAPPED, &text));
    cr_expect_str_eq(text, "CUDA_ERROR_NOT_MAPPED");
    SUCCEEDS(cuGetErrorString(CUDA_ERROR_INVALID_HANDLE, &text));
    cr_expect_str_eq(text, "invalid resource handle");
    EXPECT(cuGetErrorName(12345, &text), CUDA_ERROR_INVALID_VALUE);
    EXPECT(text, NULL);
    EXPECT(cuGetErrorString(12, &text), CUDA_ERROR_INVALID_VALUE);
}

static void *last_error_is_clear(void *unused)
{
    SUCCEEDS(cudaGetLastError());
    return unused;
}

Test(errors, last_error_stays_until_read_and_belongs_to_one_thread)
{
    pthread_t thread;

    EXPECT(cudaSetDevice(70), cudaErrorInvalidDevice);
    SUCCEEDS(cudaDeviceSynchronize());
    EXPECT(cudaPeekAtLastError(), cudaErrorInvalidDevice);
    SUCCEEDS(pthread_create(&thread, NULL, last_error_is_clear, NULL));
    SUCCEEDS(pthread_join(thread, NULL));
    EXPECT(cudaMalloc(NULL, 1), cudaErrorInvalidValue);
    EXPECT(cudaGetLastError(), cudaErrorInvalidValue);
    SUCCEEDS(cudaGetLastError());
    EXPECT(cuMemAlloc(NULL, 1), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cudaGetLastError());
    EXPECT(cudaMalloc(NULL, 1), cudaErrorInvalidValue);
    SUCCEEDS(cudaDeviceReset());
    EXPECT(cudaGetLastError(), cudaErrorInvalidValue);
}

Test(errors, a_kernel_fault_is_sticky)
{
    void *nowhere = NULL, *memory = device_bytes(4), *more;
    uint32_t first = 0;
    int number;
    size_t size;
    cudaStream_t stream;
    cudaEvent_t event;
    CUcontext context;
    struct cudaDeviceProp properties;
    struct cudaPointerAttributes attributes;

    expect_finding("out-of-bounds");
    kernels_register();
    SUCCEEDS(cudaEventCreate(&event));
    SUCCEEDS(launch_threads(&host_side.fill, 1, (void *[]){&nowhere, &first}, NULL));
    EXPECT(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
    EXPECT(cudaGetLastError(), cudaErrorIllegalAddress);
    SUCCEEDS(cudaGetLastError());
    EXPECT(cudaMalloc(&more, 4), cudaErrorIllegalAddress);
    EXPECT(cudaFree(memory), cudaErrorIllegalAddress);
    EXPECT(cudaStreamCreate(&stream), cudaErrorIllegalAddress);
    EXPECT(cudaEventQuery(event), cudaErrorIllegalAddress);
    EXPECT(cudaEventDestroy(event), cudaErrorIllegalAddress);
    EXPECT(cudaMemGetInfo(&size, &size), cudaErrorIllegalAddress);
    EXPECT(cuCtxSynchronize(), CUDA_ERROR_ILLEGAL_ADDRESS);
    SUCCEEDS(cudaPointerGetAttributes(&attributes, memory));
    SUCCEEDS(cudaGetDevice(&number));
    SUCCEEDS(cudaSetDevice(0));
    SUCCEEDS(cudaGetDeviceProperties(&properties, 0));
    SUCCEEDS(cuCtxGetCurrent(&context));
    SUCCEEDS(cuCtxGetDevice(&number));
    SUCCEEDS(cudaDeviceReset());
}
