#include "cuda/support.h"

enum { LAYERED = cudaArrayLayered, CUBE = cudaArrayCubemap, GATHER = cudaArrayTextureGather };

Test(arrays, shapes)
{
    static const struct {
        struct cudaExtent extent;
        unsigned flags;
        cudaError_t expected;
    } rows[] = {
        {{8, 0, 0}, 0, cudaSuccess},
        {{8, 4, 0}, cudaArraySurfaceLoadStore, cudaSuccess},
        {{8, 4, 1}, 0, cudaSuccess},
        {{8, 0, 3}, LAYERED, cudaSuccess},
        {{8, 4, 3}, LAYERED, cudaSuccess},
        {{8, 8, 6}, CUBE, cudaSuccess},
        {{8, 8, 12}, CUBE | LAYERED, cudaSuccess},
        {{8, 4, 0}, GATHER, cudaSuccess},
        {{131072, 0, 0}, 0, cudaSuccess},
        {{0, 0, 0}, 0, cudaErrorInvalidValue},
        {{0, 4, 0}, 0, cudaErrorInvalidValue},
        {{8, 0, 3}, 0, cudaErrorInvalidValue},
        {{8, 4, 0}, LAYERED, cudaErrorInvalidValue},
        {{8, 4, 6}, CUBE, cudaErrorInvalidValue},
        {{8, 8, 12}, CUBE, cudaErrorInvalidValue},
        {{8, 8, 7}, CUBE | LAYERED, cudaErrorInvalidValue},
        {{8, 4, 2}, GATHER, cudaErrorInvalidValue},
        {{8, 0, 0}, GATHER, cudaErrorInvalidValue},
        {{8, 4, 0}, 0x1000, cudaErrorInvalidValue},
        {{131073, 0, 0}, 0, cudaErrorInvalidValue},
        {{8, 65537, 0}, 0, cudaErrorInvalidValue},
        {{8, 8, 32769}, 0, cudaErrorInvalidValue},
        {{8, 8, 2049}, LAYERED, cudaErrorInvalidValue},
        {{SIZE_MAX, 1, 0}, 0, cudaErrorInvalidValue},
        {{16384, 16384, 16384}, 0, cudaErrorMemoryAllocation},
    };
    const struct cudaChannelFormatDesc channels = byte_channels(4);

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct cudaChannelFormatDesc read_channels;
        struct cudaExtent extent;
        cudaArray_t array;
        unsigned flags;
        const cudaError_t code =
            cudaMalloc3DArray(&array, &channels, rows[i].extent, rows[i].flags);

        cr_expect_eq(code, rows[i].expected, "row %zu gives %d", i, code);
        if (code != cudaSuccess)
            continue;
        SUCCEEDS(cudaArrayGetInfo(&read_channels, &extent, &flags, array));
        EXPECT_BYTES(&read_channels, &channels, sizeof channels);
        EXPECT_BYTES(&extent, &rows[i].extent, sizeof extent);
        EXPECT(flags, rows[i].flags);
        SUCCEEDS(cudaFreeArray(array));
    }
}

Test(arrays, formats_are_the_same_in_both_apis)
{
    static const struct {
        struct cudaChannelFormatDesc channels;
        CUarray_format format;
        unsigned count;
    } rows[] = {
        {{8, 0, 0, 0, cudaChannelFormatKindUnsigned}, CU_AD_FORMAT_UNSIGNED_INT8, 1},
        {{16, 16, 0, 0, cudaChannelFormatKindUnsigned}, CU_AD_FORMAT_UNSIGNED_INT16, 2},
        {{32, 32, 32, 32, cudaChannelFormatKindUnsigned}, CU_AD_FORMAT_UNSIGNED_INT32, 4},
        {{8, 8, 8, 8, cudaChannelFormatKindSigned}, CU_AD_FORMAT_SIGNED_INT8, 4},
        {{16, 0, 0, 0, cudaChannelFormatKindSigned}, CU_AD_FORMAT_SIGNED_INT16, 1},
        {{32, 32, 0, 0, cudaChannelFormatKindSigned}, CU_AD_FORMAT_SIGNED_INT32, 2},
        {{16, 16, 16, 16, cudaChannelFormatKindFloat}, CU_AD_FORMAT_HALF, 4},
        {{32, 0, 0, 0, cudaChannelFormatKindFloat}, CU_AD_FORMAT_FLOAT, 1},
    };

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        CUDA_ARRAY_DESCRIPTOR description;
        struct cudaChannelFormatDesc channels;
        CUarray array;

        SUCCEEDS(
            cuArrayGetDescriptor(&description, (CUarray)array_of(rows[i].channels, 5, 3, 0, 0)));
        EXPECT(description.Format, rows[i].format);
        EXPECT(description.NumChannels, rows[i].count);
        EXPECT(description.Width * 10 + description.Height, 53);
        SUCCEEDS(cuArrayCreate(&array, &description));
        SUCCEEDS(cudaGetChannelDesc(&channels, (cudaArray_t)array));
        EXPECT_BYTES(&channels, &rows[i].channels, sizeof channels);
        SUCCEEDS(cuArrayDestroy(array));
    }
}

Test(arrays, bad_channels)
{
    static const struct cudaChannelFormatDesc rows[] = {
        {8, 8, 8, 0, cudaChannelFormatKindUnsigned},  {8, 16, 0, 0, cudaChannelFormatKindUnsigned},
        {8, 0, 8, 0, cudaChannelFormatKindUnsigned},  {0, 0, 0, 0, cudaChannelFormatKindUnsigned},
        {64, 0, 0, 0, cudaChannelFormatKindUnsigned}, {-8, 0, 0, 0, cudaChannelFormatKindSigned},
        {8, 0, 0, 0, cudaChannelFormatKindFloat},     {8, 0, 0, 0, cudaChannelFormatKindNone},
    };
    cudaArray_t array;

    for (size_t i = 0; i < COUNT_OF(rows); i++)
        EXPECT(cudaMallocArray(&array, &rows[i], 4, 4, 0), cudaErrorInvalidChannelDescriptor);
}

Test(arrays, bad_arguments)
{
    const struct cudaChannelFormatDesc channels = float_channel();
    CUDA_ARRAY_DESCRIPTOR flat = {4, 4, CU_AD_FORMAT_FLOAT, 3};
    struct cudaChannelFormatDesc read;
    cudaArray_t array;
    CUarray made;

    EXPECT(cudaMallocArray(NULL, &channels, 4, 4, 0), cudaErrorInvalidValue);
    EXPECT(cudaMallocArray(&array, NULL, 4, 4, 0), cudaErrorInvalidValue);
    EXPECT(cudaMallocArray(&array, &channels, 4, 4, LAYERED), cudaErrorInvalidValue);
    SUCCEEDS(cudaFreeArray(NULL));
    SUCCEEDS(cudaArrayGetInfo(NULL, NULL, NULL, array_of(channels, 4, 4, 0, 0)));
    EXPECT(cudaArrayGetInfo(&read, NULL, NULL, NULL), cudaErrorInvalidResourceHandle);
    EXPECT(cudaGetChannelDesc(NULL, array_of(channels, 4, 4, 0, 0)), cudaErrorInvalidValue);
    EXPECT(cuArrayCreate(&made, &flat), CUDA_ERROR_INVALID_VALUE);
    flat = (CUDA_ARRAY_DESCRIPTOR){4, 4, 0x77, 1};
    EXPECT(cuArrayCreate(&made, &flat), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuArrayCreate(&made, NULL), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuArrayDestroy(NULL), CUDA_ERROR_INVALID_HANDLE);
    EXPECT(cuArrayGetDescriptor(&flat, NULL), CUDA_ERROR_INVALID_HANDLE);
    SUCCEEDS(cuArrayGetDescriptor(&flat, (CUarray)array_of(channels, 4, 4, 4, 0)));
}

static void expect_level(cudaMipmappedArray_t mipmap, unsigned level, struct cudaExtent expected)
{
    struct cudaExtent extent = {0};
    cudaArray_t array = NULL;

    SUCCEEDS(cudaGetMipmappedArrayLevel(&array, mipmap, level));
    SUCCEEDS(cudaArrayGetInfo(NULL, &extent, NULL, array));
    EXPECT_BYTES(&extent, &expected, sizeof extent);
}

Test(arrays, mipmaps)
{
    const struct cudaChannelFormatDesc channels = float_channel();
    const CUDA_ARRAY3D_DESCRIPTOR description = {8, 2, 0, CU_AD_FORMAT_FLOAT, 1, 0};
    cudaMipmappedArray_t mipmap;
    CUmipmappedArray made;
    cudaArray_t level, again;

    SUCCEEDS(cudaMallocMipmappedArray(&mipmap, &channels, make_cudaExtent(16, 4, 8), 99, 0));
    expect_level(mipmap, 1, make_cudaExtent(8, 2, 4));
    expect_level(mipmap, 4, make_cudaExtent(1, 1, 1));
    EXPECT(cudaGetMipmappedArrayLevel(&level, mipmap, 5), cudaErrorInvalidValue);
    SUCCEEDS(cudaGetMipmappedArrayLevel(&level, mipmap, 2));
    SUCCEEDS(cudaGetMipmappedArrayLevel(&again, mipmap, 2));
    EXPECT(level, again);
    SUCCEEDS(cudaFreeArray(level));
    expect_level(mipmap, 2, make_cudaExtent(4, 1, 2));
    SUCCEEDS(cudaFreeMipmappedArray(mipmap));

    SUCCEEDS(cudaMallocMipmappedArray(&mipmap, &channels, make_cudaExtent(8, 8, 3), 2, LAYERED));
    expect_level(mipmap, 1, make_cudaExtent(4, 4, 3));
    SUCCEEDS(cudaMallocMipmappedArray(&mipmap, &channels, make_cudaExtent(8, 0, 0), 0, 0));
    expect_level(mipmap, 0, make_cudaExtent(8, 0, 0));
    EXPECT(cudaGetMipmappedArrayLevel(&level, mipmap, 1), cudaErrorInvalidValue);
    EXPECT(cudaGetMipmappedArrayLevel(&level, NULL, 0), cudaErrorInvalidResourceHandle);
    SUCCEEDS(cudaFreeMipmappedArray(NULL));

    SUCCEEDS(cuMipmappedArrayCreate(&made, &description, 3));
    expect_level((cudaMipmappedArray_t)made, 2, make_cudaExtent(2, 1, 0));
    SUCCEEDS(cuMipmappedArrayDestroy(made));
    EXPECT(cuMipmappedArrayDestroy(NULL), CUDA_ERROR_INVALID_HANDLE);
}
