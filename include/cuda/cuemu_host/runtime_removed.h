/* Runtime calls that CUDA 13 no longer has, and that code of the legacy interop's age needs. */
#ifndef CUEMU_HOST_RUNTIME_REMOVED_H
#define CUEMU_HOST_RUNTIME_REMOVED_H

#include "../cuda_runtime_api.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The cudaDevice calls under their first names */

cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache config);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *config);

/* A launch in three steps */

cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t sharedBytes CUEMU_DEFAULT(0),
                              cudaStream_t stream CUEMU_DEFAULT(0));
cudaError_t cudaSetupArgument(const void *argument, size_t size, size_t offset);
cudaError_t cudaLaunch(const void *kernel);

/* Texture and surface references */

cudaError_t cudaBindTexture(size_t *offset, const struct textureReference *reference,
                            const void *pointer, const struct cudaChannelFormatDesc *channels,
                            size_t size CUEMU_DEFAULT(UINT_MAX));
cudaError_t cudaBindTexture2D(size_t *offset, const struct textureReference *reference,
                              const void *pointer, const struct cudaChannelFormatDesc *channels,
                              size_t width, size_t height, size_t pitch);
cudaError_t cudaBindTextureToArray(const struct textureReference *reference,
                                   cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *channels);
cudaError_t cudaBindTextureToMipmappedArray(const struct textureReference *reference,
                                            cudaMipmappedArray_const_t mipmap,
                                            const struct cudaChannelFormatDesc *channels);
cudaError_t cudaUnbindTexture(const struct textureReference *reference);
cudaError_t cudaGetTextureAlignmentOffset(size_t *offset, const struct textureReference *reference);
cudaError_t cudaGetTextureReference(const struct textureReference **reference, const void *symbol);
cudaError_t cudaBindSurfaceToArray(const struct surfaceReference *reference,
                                   cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *channels);
cudaError_t cudaGetSurfaceReference(const struct surfaceReference **reference, const void *symbol);

#ifdef __cplusplus
}

/* Before CUDA 13 these named a device by its ordinal. */
extern "C++" {
static inline cudaMemLocation cuemu_location_from_device(int device)
{
    const cudaMemLocation location = {
        device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
    return location;
}

static inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device,
                                               cudaStream_t stream = 0)
{
    return cudaMemPrefetchAsync(pointer, size, cuemu_location_from_device(device), 0, stream);
}

static inline cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice,
                                        int device)
{
    return cudaMemAdvise(pointer, size, advice, cuemu_location_from_device(device));
}
}
#endif

#endif
