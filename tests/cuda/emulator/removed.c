/* What CUDA 13 has removed, so that its libraries could not be asked. */
#include "cuda/support.h"

void __cudaRegisterTexture(void **binary, const void *reference, const void *unused,
                           const char *name, int dimensions, int reads_normalized, int external);
void __cudaRegisterSurface(void **binary, const void *reference, const void *unused,
                           const char *name, int dimensions, int external);
void __cudaUnregisterFatBinary(void **binary);
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, void *stream);
cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, void *stream);

static struct textureReference picture;
static struct surfaceReference canvas;
static char sample_picture, fetch_picture, store_canvas;

static void references_register(void)
{
    void **binary = kernels_register();

    kernel_register(binary, &sample_picture, "sample_picture");
    kernel_register(binary, &fetch_picture, "fetch_picture");
    kernel_register(binary, &store_canvas, "store_canvas");
    __cudaRegisterTexture(binary, &picture, "picture", "picture", 2, 0, 0);
    __cudaRegisterSurface(binary, &canvas, "canvas", "canvas", 2, 0);
}

Test(removed, thread_calls)
{
    enum cudaFuncCache cache;
    void *memory = device_bytes(4);
    size_t limit;

    SUCCEEDS(cudaThreadSetLimit(cudaLimitStackSize, 2048));
    SUCCEEDS(cudaThreadGetLimit(&limit, cudaLimitStackSize));
    EXPECT(limit, 2048);
    SUCCEEDS(cudaThreadSetCacheConfig(cudaFuncCachePreferShared));
    SUCCEEDS(cudaThreadGetCacheConfig(&cache));
    EXPECT(cache, cudaFuncCachePreferShared);
    SUCCEEDS(cudaThreadSynchronize());
    SUCCEEDS(cudaThreadExit());
    expect_finding("stale-handle");
    EXPECT(cudaFree(memory), cudaErrorInvalidValue);
}

Test(removed, members)
{
    struct cudaPointerAttributes attributes;
    struct cudaDeviceProp properties;
    void *managed;
    int rate;

    SUCCEEDS(cudaGetDeviceProperties(&properties, 0));
    SUCCEEDS(cudaDeviceGetAttribute(&rate, cudaDevAttrClockRate, 0));
    EXPECT(properties.clockRate, rate);
    EXPECT(properties.deviceOverlap, 1);
    EXPECT(properties.computeMode, cudaComputeModeDefault);
    SUCCEEDS(cudaMallocManaged(&managed, 4, cudaMemAttachGlobal));
    SUCCEEDS(cudaPointerGetAttributes(&attributes, managed));
    EXPECT(attributes.memoryType, cudaMemoryTypeDevice);
    EXPECT(attributes.isManaged, 1);
}

Test(removed, a_launch_in_three_steps)
{
    uint32_t *out = device_bytes(24), first = 30;
    void **binary = kernels_register();

    EXPECT(cudaSetupArgument(&out, 8, 0), cudaErrorMissingConfiguration);
    SUCCEEDS(cudaConfigureCall((dim3){2, 1, 1}, (dim3){3, 1, 1}, 0, NULL));
    SUCCEEDS(cudaSetupArgument(&out, 8, 0));
    SUCCEEDS(cudaSetupArgument(&first, 4, 8));
    EXPECT(cudaSetupArgument(&first, 4, 4096), cudaErrorInvalidValue);
    SUCCEEDS(cudaLaunch(&host_side.fill));
    EXPECT(cudaLaunch(&host_side.fill), cudaErrorMissingConfiguration);
    __cudaUnregisterFatBinary(binary);
    EXPECT(device_word(out + 5), 35);
    EXPECT(launch_threads(&host_side.count, 1, NULL, NULL), cudaErrorInvalidResourceHandle);
}

Test(removed, configurations_nest)
{
    const dim3 one = {1, 1, 1};
    dim3 grid, block;
    size_t shared;
    void *stream;

    for (size_t depth = 0; depth < 16; depth++)
        SUCCEEDS(__cudaPushCallConfiguration(one, one, depth, NULL));
    EXPECT(__cudaPushCallConfiguration(one, one, 0, NULL), cudaErrorMemoryAllocation);
    for (size_t depth = 16; depth-- > 0;) {
        SUCCEEDS(__cudaPopCallConfiguration(&grid, &block, &shared, &stream));
        EXPECT(shared, depth);
    }
    EXPECT(__cudaPopCallConfiguration(&grid, &block, &shared, &stream),
           cudaErrorMissingConfiguration);
}

static void sample_into(float *out, float x, float y)
{
    SUCCEEDS(launch_threads(&sample_picture, 1, (void *[]){&out, &x, &y}, NULL));
}

Test(removed, a_launch_sees_a_texture_as_it_is_then)
{
    static const float texels[] = {10, 20, 30, 40};
    const struct cudaChannelFormatDesc channels = float_channel();
    cudaArray_t array = array_of(channels, 2, 2, 0, 0);
    float *out = device_bytes(12), *linear = device_bytes(64), seen[3];
    const struct textureReference *found;

    references_register();
    SUCCEEDS(cudaMemcpyToArray(array, 0, 0, texels, 16, cudaMemcpyHostToDevice));
    SUCCEEDS(cudaMemcpy(linear + 8, texels, 16, cudaMemcpyHostToDevice));
    SUCCEEDS(cudaGetTextureReference(&found, &picture));
    SUCCEEDS(cudaBindTextureToArray(found, array, &channels));
    sample_into(out, 1, 0.5F);
    picture.filterMode = cudaFilterModeLinear;
    sample_into(out + 1, 1, 0.5F);
    SUCCEEDS(cudaBindTexture2D(NULL, &picture, linear, &channels, 4, 2, 32));
    sample_into(out + 2, 3, 1.5F);
    SUCCEEDS(cudaUnbindTexture(&picture));
    SUCCEEDS(cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost));
    EXPECT(seen[0], 20);
    EXPECT(seen[1], 15);
    EXPECT(seen[2], 35);
}

Test(removed, a_texture_on_unaligned_memory)
{
    const struct cudaChannelFormatDesc channels = byte_channels(1);
    uint8_t *device = device_bytes(64);
    void *out = device_bytes(4);
    size_t offset, again;
    int index = 63;

    references_register();
    SUCCEEDS(cudaMemcpy(device, pattern(), 64, cudaMemcpyHostToDevice));
    EXPECT(cudaGetTextureAlignmentOffset(&again, &picture), cudaErrorInvalidTextureBinding);
    EXPECT(cudaBindTexture(NULL, &picture, device + 5, &channels, UINT_MAX), cudaErrorInvalidValue);
    SUCCEEDS(cudaBindTexture(&offset, &picture, device + 5, &channels, UINT_MAX));
    SUCCEEDS(cudaGetTextureAlignmentOffset(&again, &picture));
    EXPECT(offset, 5);
    EXPECT(again, 5);
    SUCCEEDS(launch_threads(&fetch_picture, 1, (void *[]){&out, &index}, NULL));
    EXPECT(device_word(out), 64);
}

Test(removed, bad_bindings)
{
    const struct cudaChannelFormatDesc channels = byte_channels(4);
    const struct textureReference stranger = {0};
    cudaArray_t array = array_of(channels, 2, 2, 0, 0);

    references_register();
    EXPECT(cudaBindTextureToArray(&stranger, array, &channels), cudaErrorInvalidTexture);
    EXPECT(cudaBindTextureToArray(&picture, NULL, &channels), cudaErrorInvalidResourceHandle);
    EXPECT(cudaBindTextureToMipmappedArray(&picture, (cudaMipmappedArray_t)array, &channels),
           cudaErrorInvalidResourceHandle);
    picture.filterMode = cudaFilterModeLinear;
    EXPECT(cudaBindTextureToArray(&picture, array, &channels), cudaErrorInvalidFilterSetting);
    EXPECT(cudaBindSurfaceToArray((const void *)&picture, array, &channels),
           cudaErrorInvalidSurface);
    EXPECT(cudaBindSurfaceToArray(&canvas, array, &channels), cudaErrorInvalidValue);
}

Test(removed, a_surface_reference)
{
    const struct cudaChannelFormatDesc channels = byte_channels(4);
    cudaArray_t array = array_of(channels, 2, 2, 0, cudaArraySurfaceLoadStore);
    const struct surfaceReference *found;
    uint32_t word = 77, read = 0;

    references_register();
    SUCCEEDS(cudaGetSurfaceReference(&found, &canvas));
    SUCCEEDS(cudaBindSurfaceToArray(found, array, &channels));
    SUCCEEDS(launch_threads(&store_canvas, 1, (void *[]){&word}, NULL));
    SUCCEEDS(cudaMemcpyFromArray(&read, array, 4, 1, 4, cudaMemcpyDeviceToHost));
    EXPECT(read, word);
}
