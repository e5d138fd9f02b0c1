#include "cuda/support.h"

void expect_equal(long long actual, long long expected, const char *text, const char *file,
                  int line)
{
    cr_expect_eq(actual, expected, "%s:%d: %s is %lld, not %lld", strrchr(file, '/') + 1, line,
                 text, actual, expected);
}

bool cuemu_expect_finding(const char *id) __attribute__((weak));

void expect_finding(const char *id)
{
    if (cuemu_expect_finding)
        EXPECT(cuemu_expect_finding(id), true);
}

CUcontext context_open(void)
{
    CUcontext context = NULL;

    SUCCEEDS(cuInit(0));
    SUCCEEDS(cuCtxCreate(&context, 0, 0));
    return context;
}

void *device_bytes(size_t size)
{
    void *pointer = NULL;

    SUCCEEDS(cudaMalloc(&pointer, size));
    SUCCEEDS(cudaMemset(pointer, 0, size));
    SUCCEEDS(cudaDeviceSynchronize());
    return pointer;
}

CUdeviceptr address_of(const void *pointer)
{
    return (uintptr_t)pointer;
}

uint32_t device_word(const void *pointer)
{
    uint32_t word = 0;

    SUCCEEDS(cudaMemcpy(&word, pointer, sizeof word, cudaMemcpyDeviceToHost));
    return word;
}

const uint8_t *pattern(void)
{
    static uint8_t bytes[4096];

    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(i % 251 + 1);
    return bytes;
}

struct cudaChannelFormatDesc byte_channels(int count)
{
    return cudaCreateChannelDesc(8, count > 1 ? 8 : 0, count > 2 ? 8 : 0, count > 3 ? 8 : 0,
                                 cudaChannelFormatKindUnsigned);
}

struct cudaChannelFormatDesc float_channel(void)
{
    return cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
}

cudaArray_t array_of(struct cudaChannelFormatDesc channels, size_t width, size_t height,
                     size_t depth, unsigned flags)
{
    cudaArray_t array = NULL;

    SUCCEEDS(cudaMalloc3DArray(&array, &channels, make_cudaExtent(width, height, depth), flags));
    return array;
}

CUarray driver_array_of(CUarray_format format, unsigned channels, size_t width, size_t height,
                        size_t depth, unsigned flags)
{
    const CUDA_ARRAY3D_DESCRIPTOR description = {width, height, depth, format, channels, flags};
    CUarray array = NULL;

    SUCCEEDS(cuArray3DCreate(&array, &description));
    return array;
}
