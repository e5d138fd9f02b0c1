#include "cuda/support.h"

#define UP cudaMemcpyHostToDevice
#define DOWN cudaMemcpyDeviceToHost
#define ACROSS cudaMemcpyDeviceToDevice

Test(runtime_copies, linear)
{
    uint8_t *first = device_bytes(64), *second = device_bytes(64), host[64], more[64];

    SUCCEEDS(cudaMemcpy(first, pattern(), 64, UP));
    SUCCEEDS(cudaMemcpy(second, first + 4, 32, ACROSS));
    SUCCEEDS(cudaMemcpyPeer(second + 32, 0, first, 0, 32));
    SUCCEEDS(cudaMemcpy(host, second, 64, cudaMemcpyDefault));
    SUCCEEDS(cudaMemcpy(more, host, 64, cudaMemcpyHostToHost));
    EXPECT_BYTES(more, pattern() + 4, 32);
    EXPECT_BYTES(more + 32, pattern(), 32);

    SUCCEEDS(cudaMemcpy(NULL, NULL, 0, UP));
    EXPECT(cudaMemcpy(NULL, host, 4, UP), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(first, NULL, 4, UP), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(NULL, first, 4, DOWN), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(first + 1, host, 64, UP), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(host, first + 1, 64, DOWN), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(first, host, SIZE_MAX, UP), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(first, host, 4, 9), cudaErrorInvalidMemcpyDirection);
    SUCCEEDS(cudaMemcpy(first, host, 0, 9));
    EXPECT(cudaMemcpyPeer(second, 1, first, 0, 4), cudaErrorInvalidDevice);
}

Test(runtime_copies, which_wrong_directions_are_noticed)
{
    uint8_t *device = device_bytes(64), *other = device_bytes(64), host[64] = {0}, more[64] = {0},
            *pinned;

    SUCCEEDS(cudaMallocHost((void **)&pinned, 64));
    memset(pinned, 0, 64);
    EXPECT(cudaMemcpy(host, device, 4, UP), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(device, host, 4, DOWN), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(host, more, 4, UP), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(host, more, 4, DOWN), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(device, host, 4, ACROSS), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(host, device, 4, ACROSS), cudaErrorInvalidValue);
    SUCCEEDS(cudaMemcpy(device, other, 4, UP));
    SUCCEEDS(cudaMemcpy(device, other, 4, DOWN));
    SUCCEEDS(cudaMemcpy(device, other, 4, cudaMemcpyHostToHost));
    SUCCEEDS(cudaMemcpy(host, other, 4, cudaMemcpyHostToHost));
    SUCCEEDS(cudaMemcpy(device, pinned, 4, ACROSS));
    SUCCEEDS(cudaMemcpy(pinned, host, 4, UP));
    SUCCEEDS(cudaMemcpy(host, more, 4, cudaMemcpyDefault));
}

Test(runtime_copies, pitched)
{
    uint8_t *device = device_bytes(64), host[64] = {0};

    SUCCEEDS(cudaMemcpy2D(device + 1, 16, pattern(), 10, 7, 4, UP));
    SUCCEEDS(cudaMemcpy2DAsync(host, 8, device, 16, 8, 4, DOWN, NULL));
    SUCCEEDS(cudaDeviceSynchronize());
    for (size_t y = 0; y < 4; y++) {
        EXPECT(host[y * 8], 0);
        EXPECT_BYTES(host + y * 8 + 1, pattern() + y * 10, 7);
    }
    SUCCEEDS(cudaMemcpy2D(device, 20, host, 4, 4, 4, UP));
    EXPECT(cudaMemcpy2D(device, 21, host, 4, 4, 4, UP), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy2D(device, 4, host, 8, 8, 2, UP), cudaErrorInvalidPitchValue);
    EXPECT(cudaMemcpy2D(device, 8, host, 4, 8, 2, UP), cudaErrorInvalidPitchValue);
    EXPECT(cudaMemcpy2D(device, 4, host, 4, 8, 1, UP), cudaErrorInvalidValue);
    SUCCEEDS(cudaMemcpy2D(device, 0, host, 0, 8, 1, UP));
    EXPECT(cudaMemcpy2D(device, (size_t)1 << 40, host, 8, 8, 2, UP), cudaErrorInvalidValue);
    SUCCEEDS(cudaMemcpy2D(NULL, 0, NULL, 0, 0, 4, UP));
    SUCCEEDS(cudaMemcpy2D(NULL, 4, NULL, 4, 8, 0, UP));
    EXPECT(cudaMemcpy2D(device, 8, host, 8, 8, 2, 9), cudaErrorInvalidMemcpyDirection);
    EXPECT(cudaMemcpy2D(host, 8, device, 8, 8, 2, UP), cudaErrorInvalidValue);
}

Test(runtime_copies, rectangles_of_arrays)
{
    cudaArray_t first = array_of(byte_channels(4), 4, 4, 0, 0),
                second = array_of(byte_channels(4), 8, 2, 0, 0);
    uint8_t host[64] = {0}, *device = device_bytes(64);

    SUCCEEDS(cudaMemcpy2DToArray(first, 0, 0, pattern(), 16, 16, 4, UP));
    SUCCEEDS(cudaMemcpy2DArrayToArray(second, 20, 0, first, 4, 2, 8, 2, ACROSS));
    SUCCEEDS(cudaMemcpy2DFromArrayAsync(device, 8, second, 20, 0, 8, 2, ACROSS, NULL));
    SUCCEEDS(cudaMemcpy2DToArrayAsync(first, 8, 0, device, 8, 8, 2, cudaMemcpyDefault, NULL));
    SUCCEEDS(cudaMemcpy2DFromArray(host, 8, first, 8, 0, 8, 2, DOWN));
    EXPECT_BYTES(host, pattern() + 36, 8);
    EXPECT_BYTES(host + 8, pattern() + 52, 8);

    SUCCEEDS(cudaMemcpy2DToArray(first, 0, 0, host, 16, 14, 4, UP));
    SUCCEEDS(cudaMemcpy2DToArray(first, 2, 0, host, 16, 4, 4, UP));
    EXPECT(cudaMemcpy2DToArray(first, 4, 0, host, 16, 16, 1, UP), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy2DToArray(first, 0, 1, host, 16, 16, 4, UP), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy2DToArray(first, 0, 0, host, 8, 16, 2, UP), cudaErrorInvalidPitchValue);
    EXPECT(cudaMemcpy2DToArray(first, 0, 0, host, 8, 16, 1, UP), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy2DToArray(first, 0, 0, host, 16, 16, 1, DOWN),
           cudaErrorInvalidMemcpyDirection);
    EXPECT(cudaMemcpy2DToArray(first, 0, 0, host, 16, 16, 1, cudaMemcpyHostToHost),
           cudaErrorInvalidMemcpyDirection);
    EXPECT(cudaMemcpy2DToArray(first, 0, 0, host, 16, 16, 1, ACROSS), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy2DToArray(first, 0, 0, device, 16, 16, 1, UP), cudaSuccess);
    EXPECT(cudaMemcpy2DFromArray(host, 16, first, 0, 0, 16, 1, UP),
           cudaErrorInvalidMemcpyDirection);
    EXPECT(cudaMemcpy2DArrayToArray(second, 0, 0, first, 0, 0, 4, 1, UP),
           cudaErrorInvalidMemcpyDirection);
    EXPECT(cudaMemcpy2DToArray(NULL, 0, 0, host, 16, 16, 1, UP), cudaErrorInvalidResourceHandle);
    SUCCEEDS(cudaMemcpy2DToArray(NULL, 0, 0, NULL, 0, 0, 0, UP));
    SUCCEEDS(cudaMemcpy2DArrayToArray(array_of(byte_channels(1), 16, 4, 0, 0), 0, 0, first, 0, 0,
                                      16, 4, ACROSS));
}

Test(runtime_copies, runs_of_bytes_wrap_round_an_arrays_rows)
{
    cudaArray_t first = array_of(byte_channels(4), 4, 4, 0, 0),
                second = array_of(byte_channels(4), 3, 6, 0, 0);
    uint8_t host[72] = {0};

    SUCCEEDS(cudaMemcpyToArray(first, 0, 0, host, 64, UP));
    SUCCEEDS(cudaMemcpyToArrayAsync(first, 12, 0, pattern(), 44, UP, NULL));
    SUCCEEDS(cudaMemcpy2DFromArray(host, 16, first, 0, 0, 16, 4, DOWN));
    EXPECT_BYTES(host + 12, pattern(), 44);
    EXPECT(host[11] | host[56], 0);
    SUCCEEDS(cudaMemcpyArrayToArray(second, 4, 1, first, 12, 0, 44, ACROSS));
    SUCCEEDS(cudaMemcpyFromArray(host, second, 8, 1, 40, DOWN));
    EXPECT_BYTES(host, pattern() + 4, 40);
    EXPECT(cudaMemcpyToArray(first, 4, 0, host, 64, UP), cudaErrorInvalidValue);
    EXPECT(cudaMemcpyToArray(first, 0, 4, host, 4, UP), cudaErrorInvalidValue);
    EXPECT(cudaMemcpyToArray(first, 20, 0, host, 4, UP), cudaErrorInvalidValue);
    EXPECT(cudaMemcpyFromArrayAsync(host, first, 0, 0, 4, UP, NULL),
           cudaErrorInvalidMemcpyDirection);
    SUCCEEDS(cudaMemcpyToArray(array_of(byte_channels(4), 8, 0, 0, 0), 4, 0, host, 28, UP));
}

/* Beside an array, x counts texels in the linear memory too. */
Test(runtime_copies, volumes)
{
    cudaArray_t array = array_of(byte_channels(2), 4, 3, 3, 0);
    uint8_t host[128] = {0};
    struct cudaPitchedPtr volume;

    SUCCEEDS(cudaMalloc3D(&volume, make_cudaExtent(8, 3, 3)));
    const struct cudaMemcpy3DParms up = {.srcPtr = {(void *)pattern(), 10, 8, 4},
                                         .srcPos = {1, 1, 0},
                                         .dstArray = array,
                                         .extent = {4, 3, 3},
                                         .kind = UP};
    const struct cudaMemcpy3DPeerParms across = {
        .srcArray = array, .srcPos = {1, 1, 1}, .dstPtr = volume, .extent = {3, 2, 2}};
    const struct cudaMemcpy3DParms down = {
        .srcPtr = volume, .dstPtr = {host, 6, 6, 2}, .extent = {6, 2, 2}, .kind = DOWN};
    SUCCEEDS(cudaMemcpy3D(&up));
    SUCCEEDS(cudaMemcpy3DPeer(&across));
    SUCCEEDS(cudaMemcpy3DAsync(&down, NULL));
    SUCCEEDS(cudaDeviceSynchronize());
    for (size_t z = 0; z < 2; z++)
        for (size_t y = 0; y < 2; y++)
            EXPECT_BYTES(host + z * 12 + y * 6, pattern() + (z + 1) * 40 + (y + 2) * 10 + 4, 6);

#define CHANGED(member, value, code)           \
    do {                                       \
        struct cudaMemcpy3DParms changed = up; \
        changed.member = value;                \
        EXPECT(cudaMemcpy3D(&changed), code);  \
    } while (0)
    CHANGED(extent.depth, 0, cudaSuccess);
    CHANGED(extent.depth, 4, cudaErrorInvalidValue);
    CHANGED(dstPos.x, 1, cudaErrorInvalidValue);
    CHANGED(dstPos.z, SIZE_MAX, cudaErrorInvalidValue);
    CHANGED(srcPtr.pitch, 6, cudaErrorInvalidValue);
    CHANGED(srcPtr.pitch, 3, cudaErrorInvalidPitchValue);
    CHANGED(srcPos.x, 2, cudaErrorInvalidValue);
    CHANGED(srcPtr.ysize, 2, cudaErrorInvalidPitchValue);
    CHANGED(srcPtr.ysize, 0, cudaErrorInvalidPitchValue);
    CHANGED(srcPos.y, 2, cudaErrorInvalidValue);
    CHANGED(srcPtr.ptr, NULL, cudaErrorInvalidValue);
    CHANGED(srcArray, array, cudaErrorInvalidValue);
    CHANGED(dstArray, NULL, cudaErrorInvalidValue);
    CHANGED(kind, DOWN, cudaErrorInvalidValue);
    CHANGED(kind, 9, cudaErrorInvalidMemcpyDirection);
    EXPECT(cudaMemcpy3D(NULL), cudaErrorInvalidValue);

    const struct cudaMemcpy3DParms unlike = {.srcArray = array,
                                             .dstArray = array_of(byte_channels(4), 4, 3, 3, 0),
                                             .extent = {1, 1, 1},
                                             .kind = ACROSS};
    EXPECT(cudaMemcpy3D(&unlike), cudaErrorInvalidValue);
}

Test(runtime_copies, layers_and_faces_are_slices)
{
    cudaArray_t cube = array_of(byte_channels(1), 2, 2, 6, cudaArrayCubemap),
                lines = array_of(byte_channels(1), 4, 0, 3, cudaArrayLayered);
    uint8_t host[4] = {0};
    struct cudaMemcpy3DParms up = {
        .srcPtr = {(void *)pattern(), 2, 2, 2}, .dstArray = cube, .extent = {2, 2, 6}, .kind = UP};
    struct cudaMemcpy3DParms down = {.srcArray = cube,
                                     .srcPos = {0, 0, 5},
                                     .dstPtr = {host, 2, 2, 2},
                                     .extent = {2, 2, 1},
                                     .kind = DOWN};

    SUCCEEDS(cudaMemcpy3D(&up));
    SUCCEEDS(cudaMemcpy3D(&down));
    EXPECT_BYTES(host, pattern() + 20, 4);
    up = (struct cudaMemcpy3DParms){
        .srcPtr = {(void *)pattern(), 4, 4, 1}, .dstArray = lines, .extent = {4, 1, 3}, .kind = UP};
    down = (struct cudaMemcpy3DParms){.srcArray = lines,
                                      .srcPos = {0, 0, 2},
                                      .dstPtr = {host, 4, 4, 0},
                                      .extent = {4, 1, 1},
                                      .kind = DOWN};
    SUCCEEDS(cudaMemcpy3D(&up));
    SUCCEEDS(cudaMemcpy3D(&down));
    EXPECT_BYTES(host, pattern() + 8, 4);
    SUCCEEDS(cudaMemcpy2DFromArray(host, 2, cube, 0, 0, 2, 2, DOWN));
    EXPECT_BYTES(host, pattern(), 4);
}

Test(runtime_copies, fills)
{
    uint8_t *device = device_bytes(64), host[64];
    const struct cudaPitchedPtr volume = {device + 32, 4, 4, 4};

    SUCCEEDS(cudaMemset(device + 1, 0x1ab, 2));
    SUCCEEDS(cudaMemset2DAsync(device + 8, 8, 0xcd, 3, 2, NULL));
    SUCCEEDS(cudaMemset3D(volume, 0xef, make_cudaExtent(2, 1, 2)));
    EXPECT(device_word(device), 0x00abab00);
    EXPECT(device_word(device + 12), 0);
    EXPECT(device_word(device + 16), 0x00cdcdcd);
    EXPECT(device_word(device + 36), 0);
    EXPECT(device_word(device + 48), 0xefef);

    SUCCEEDS(cudaMemset(NULL, 0, 0));
    EXPECT(cudaMemset(NULL, 0, 4), cudaErrorInvalidValue);
    EXPECT(cudaMemset(host, 0, 4), cudaErrorInvalidValue);
    EXPECT(cudaMemsetAsync(device, 0, 65, NULL), cudaErrorInvalidValue);
    EXPECT(cudaMemset2D(device, 4, 0, 8, 2), cudaErrorInvalidValue);
    SUCCEEDS(cudaMemset2D(device, 4, 0, 8, 1));
    EXPECT(cudaMemset2D(device, 32, 0, 8, 3), cudaErrorInvalidValue);
    EXPECT(cudaMemset3DAsync(volume, 0, make_cudaExtent(4, 4, 3), NULL), cudaErrorInvalidValue);
    EXPECT(cudaMemset3D(volume, 0, make_cudaExtent(5, 2, 1)), cudaErrorInvalidValue);
    EXPECT(cudaMemset3D((struct cudaPitchedPtr){device, 4, 4, 2}, 0, make_cudaExtent(4, 3, 2)),
           cudaErrorInvalidValue);
    SUCCEEDS(cudaMemset3D(volume, 0, make_cudaExtent(4, 4, 0)));
}
