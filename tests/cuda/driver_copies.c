#include "cuda/support.h"

static CUdeviceptr allocate(size_t size)
{
    return address_of(device_bytes(size));
}

Test(driver_copies, linear)
{
    CUcontext context = context_open();
    const CUdeviceptr first = allocate(64), second = allocate(64);
    uint8_t host[64];

    SUCCEEDS(cuMemcpyHtoD(first, pattern(), 32));
    SUCCEEDS(cuMemcpyHtoDAsync(first + 32, pattern() + 32, 32, NULL));
    SUCCEEDS(cuMemcpyDtoD(second, first + 48, 16));
    SUCCEEDS(cuMemcpyDtoDAsync(second + 16, first, 16, NULL));
    SUCCEEDS(cuMemcpyPeer(second + 32, context, first + 16, context, 16));
    SUCCEEDS(cuMemcpyAsync(second + 48, first + 32, 16, NULL));
    SUCCEEDS(cuMemcpyDtoH(host, second, 32));
    SUCCEEDS(cuMemcpy(address_of(host + 32), second + 32, 32));
    EXPECT_BYTES(host, pattern() + 48, 16);
    EXPECT_BYTES(host + 16, pattern(), 48);

    SUCCEEDS(cuMemcpyHtoD(0, NULL, 0));
    EXPECT(cuMemcpyHtoD(first, NULL, 4), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemcpyHtoD(first, host, 65), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemcpyDtoH(host, address_of(pattern()), 4), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemcpyDtoD(first, 0, 4), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cuMemcpyPeer(second, NULL, first, context, 4));
}

Test(driver_copies, one_dimensional_arrays)
{
    context_open();
    CUarray first = driver_array_of(CU_AD_FORMAT_FLOAT, 1, 8, 0, 0, 0),
            second = driver_array_of(CU_AD_FORMAT_FLOAT, 1, 8, 0, 0, 0);
    CUarray flat = driver_array_of(CU_AD_FORMAT_FLOAT, 1, 4, 4, 0, 0);
    const CUdeviceptr device = allocate(32);
    uint8_t host[64];

    SUCCEEDS(cuMemcpyHtoA(first, 0, pattern(), 32));
    SUCCEEDS(cuMemcpyAtoA(second, 4, first, 8, 16));
    SUCCEEDS(cuMemcpyAtoD(device, second, 8, 12));
    SUCCEEDS(cuMemcpyDtoA(first, 20, device, 12));
    SUCCEEDS(cuMemcpyAtoH(host, first, 20, 12));
    EXPECT_BYTES(host, pattern() + 12, 12);
    SUCCEEDS(cuMemcpyHtoAAsync(first, 4, pattern() + 100, 4, NULL));
    SUCCEEDS(cuMemcpyAtoHAsync(host, first, 4, 4, NULL));
    SUCCEEDS(cuCtxSynchronize());
    EXPECT_BYTES(host, pattern() + 100, 4);
    EXPECT(cuMemcpyHtoA(first, 4, host, 32), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemcpyHtoA(NULL, 0, host, 4), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cuMemcpyHtoA(flat, 0, host, 16));
    EXPECT(cuMemcpyHtoA(flat, 0, host, 64), CUDA_ERROR_INVALID_VALUE);
}

Test(driver_copies, rectangles)
{
    context_open();
    CUarray array = driver_array_of(CU_AD_FORMAT_UNSIGNED_INT8, 4, 4, 4, 0, 0);
    const CUdeviceptr device = allocate(2048);
    uint8_t host[16];
    const CUDA_MEMCPY2D up = {.srcMemoryType = CU_MEMORYTYPE_HOST,
                              .srcHost = pattern(),
                              .srcPitch = 20,
                              .srcXInBytes = 3,
                              .srcY = 1,
                              .dstMemoryType = CU_MEMORYTYPE_ARRAY,
                              .dstArray = array,
                              .WidthInBytes = 16,
                              .Height = 4};
    const CUDA_MEMCPY2D across = {.srcMemoryType = CU_MEMORYTYPE_ARRAY,
                                  .srcArray = array,
                                  .srcXInBytes = 4,
                                  .srcY = 2,
                                  .dstMemoryType = CU_MEMORYTYPE_DEVICE,
                                  .dstDevice = device,
                                  .dstPitch = 512,
                                  .dstY = 1,
                                  .WidthInBytes = 8,
                                  .Height = 2};
    const CUDA_MEMCPY2D down = {.srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                                .srcDevice = device + 512,
                                .srcPitch = 512,
                                .dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                                .dstDevice = address_of(host),
                                .dstPitch = 8,
                                .WidthInBytes = 8,
                                .Height = 2};

    SUCCEEDS(cuMemcpy2D(&up));
    SUCCEEDS(cuMemcpy2DAsync(&across, NULL));
    SUCCEEDS(cuMemcpy2DUnaligned(&down));
    EXPECT_BYTES(host, pattern() + 67, 8);
    EXPECT_BYTES(host + 8, pattern() + 87, 8);

#define CHANGED(member, value, code)        \
    do {                                    \
        CUDA_MEMCPY2D changed = up;         \
        changed.member = value;             \
        EXPECT(cuMemcpy2D(&changed), code); \
    } while (0)
    CHANGED(Height, 0, CUDA_SUCCESS);
    CHANGED(Height, 5, CUDA_ERROR_INVALID_VALUE);
    CHANGED(srcPitch, 8, CUDA_ERROR_INVALID_VALUE);
    CHANGED(srcPitch, 18, CUDA_ERROR_INVALID_VALUE);
    CHANGED(srcPitch, 0, CUDA_SUCCESS);
    CHANGED(srcMemoryType, 0, CUDA_ERROR_INVALID_VALUE);
    CHANGED(srcHost, NULL, CUDA_ERROR_INVALID_VALUE);
    CHANGED(dstArray, NULL, CUDA_ERROR_INVALID_VALUE);
    CHANGED(dstXInBytes, 4, CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemcpy2D(NULL), CUDA_ERROR_INVALID_VALUE);

    const CUDA_MEMCPY2D line = {.srcMemoryType = CU_MEMORYTYPE_HOST,
                                .srcHost = pattern(),
                                .dstMemoryType = CU_MEMORYTYPE_ARRAY,
                                .dstArray = array,
                                .WidthInBytes = 16,
                                .Height = 1};
    SUCCEEDS(cuMemcpy2D(&line));
}

Test(driver_copies, volumes)
{
    CUcontext context = context_open();
    CUarray array = driver_array_of(CU_AD_FORMAT_UNSIGNED_INT8, 1, 4, 4, 4, 0);
    uint8_t host[8];
    CUDA_MEMCPY3D up = {.srcMemoryType = CU_MEMORYTYPE_HOST,
                        .srcHost = pattern(),
                        .srcPitch = 4,
                        .srcHeight = 5,
                        .srcZ = 1,
                        .dstMemoryType = CU_MEMORYTYPE_ARRAY,
                        .dstArray = array,
                        .WidthInBytes = 4,
                        .Height = 4,
                        .Depth = 4};
    const CUDA_MEMCPY3D_PEER down = {.srcMemoryType = CU_MEMORYTYPE_ARRAY,
                                     .srcArray = array,
                                     .srcContext = context,
                                     .srcY = 3,
                                     .srcZ = 2,
                                     .dstMemoryType = CU_MEMORYTYPE_HOST,
                                     .dstHost = host,
                                     .dstContext = context,
                                     .dstPitch = 4,
                                     .dstHeight = 1,
                                     .WidthInBytes = 4,
                                     .Height = 1,
                                     .Depth = 2};

    SUCCEEDS(cuMemcpy3DAsync(&up, NULL));
    SUCCEEDS(cuMemcpy3DPeer(&down));
    SUCCEEDS(cuCtxSynchronize());
    EXPECT_BYTES(host, pattern() + 72, 4);
    EXPECT_BYTES(host + 4, pattern() + 92, 4);
    up.dstLOD = 1;
    EXPECT(cuMemcpy3D(&up), CUDA_ERROR_INVALID_VALUE);
    up.dstLOD = 0;
    up.srcHeight = 3;
    EXPECT(cuMemcpy3D(&up), CUDA_ERROR_INVALID_VALUE);
    up.srcHeight = 0;
    SUCCEEDS(cuMemcpy3D(&up));
    EXPECT(cuMemcpy3D(NULL), CUDA_ERROR_INVALID_VALUE);
}

Test(driver_copies, a_zero_pitch_or_height_is_the_least_that_fits)
{
    uint8_t *device = device_bytes(32), host[32];
    const CUDA_MEMCPY2D rows = {.srcMemoryType = CU_MEMORYTYPE_HOST,
                                .srcHost = pattern(),
                                .srcXInBytes = 3,
                                .srcY = 1,
                                .dstMemoryType = CU_MEMORYTYPE_DEVICE,
                                .dstDevice = address_of(device),
                                .dstPitch = 8,
                                .WidthInBytes = 8,
                                .Height = 3};
    const CUDA_MEMCPY3D slices = {.srcMemoryType = CU_MEMORYTYPE_HOST,
                                  .srcHost = pattern(),
                                  .srcPitch = 8,
                                  .srcY = 1,
                                  .srcZ = 1,
                                  .dstMemoryType = CU_MEMORYTYPE_DEVICE,
                                  .dstDevice = address_of(device),
                                  .dstPitch = 8,
                                  .dstHeight = 2,
                                  .WidthInBytes = 8,
                                  .Height = 2,
                                  .Depth = 2};

    SUCCEEDS(cuMemcpy2D(&rows));
    SUCCEEDS(cuMemcpyDtoH(host, address_of(device), sizeof host));
    EXPECT(host[16], 37);
    SUCCEEDS(cuMemcpy3D(&slices));
    SUCCEEDS(cuMemcpyDtoH(host, address_of(device), sizeof host));
    EXPECT(host[24], 65);
}

Test(driver_copies, fills)
{
    static const uint32_t expected[] = {0x00111111, 0x22332233, 0x44556677, 0,
                                        0x8888,     0x99aa,     0xbbccddee, 0,
                                        0x8888,     0x99aa,     0xbbccddee, 0};
    uint32_t words[COUNT_OF(expected)];

    context_open();
    const CUdeviceptr now = allocate(sizeof words), later = allocate(sizeof words);
    SUCCEEDS(cuMemsetD8(now, 0x11, 3));
    SUCCEEDS(cuMemsetD16(now + 4, 0x2233, 2));
    SUCCEEDS(cuMemsetD32(now + 8, 0x44556677, 1));
    SUCCEEDS(cuMemsetD2D8(now + 16, 16, 0x88, 2, 2));
    SUCCEEDS(cuMemsetD2D16(now + 20, 16, 0x99aa, 1, 2));
    SUCCEEDS(cuMemsetD2D32(now + 24, 16, 0xbbccddee, 1, 2));
    SUCCEEDS(cuMemcpyDtoH(words, now, sizeof words));
    EXPECT_BYTES(words, expected, sizeof words);
    SUCCEEDS(cuMemsetD8Async(later, 0x11, 3, NULL));
    SUCCEEDS(cuMemsetD16Async(later + 4, 0x2233, 2, NULL));
    SUCCEEDS(cuMemsetD32Async(later + 8, 0x44556677, 1, NULL));
    SUCCEEDS(cuMemsetD2D8Async(later + 16, 16, 0x88, 2, 2, NULL));
    SUCCEEDS(cuMemsetD2D16Async(later + 20, 16, 0x99aa, 1, 2, NULL));
    SUCCEEDS(cuMemsetD2D32Async(later + 24, 16, 0xbbccddee, 1, 2, NULL));
    SUCCEEDS(cuMemcpyDtoHAsync(words, later, sizeof words, NULL));
    SUCCEEDS(cuStreamSynchronize(NULL));
    EXPECT_BYTES(words, expected, sizeof words);

    EXPECT(cuMemsetD16(now + 1, 0, 1), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemsetD32(now + 2, 0, 1), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemsetD32(now, 0, 13), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemsetD2D32(now, 6, 0, 1, 2), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemsetD2D32(now, 4, 0, 2, 2), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cuMemsetD32(0, 0, 0));
}
