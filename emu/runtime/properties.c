/* cudaGetDeviceProperties, which is the attributes in another shape. */
#include "driver/attributes.h"
#include "gpu/context.h"
#include "runtime/bodies.h"

#define FROM(member, attribute)                                                              \
    {                                                                                        \
        offsetof(struct cudaDeviceProp, member), sizeof((struct cudaDeviceProp *)0)->member, \
            cudaDevAttr##attribute                                                           \
    }
/* An array takes a run of attributes, and a size_t takes one. */
#define WIDE(member, attribute)                                            \
    {                                                                      \
        offsetof(struct cudaDeviceProp, member), 0, cudaDevAttr##attribute \
    }

/* The members that are left out describe features which cuemu does not provide, and are 0. */
static const struct property {
    size_t offset, size;
    enum cudaDeviceAttr first;
} members[] = {
    WIDE(sharedMemPerBlock, MaxSharedMemoryPerBlock),
    WIDE(memPitch, MaxPitch),
    WIDE(totalConstMem, TotalConstantMemory),
    WIDE(textureAlignment, TextureAlignment),
    WIDE(texturePitchAlignment, TexturePitchAlignment),
    WIDE(surfaceAlignment, SurfaceAlignment),
    WIDE(sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor),
    WIDE(sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin),
    WIDE(reservedSharedMemPerBlock, ReservedSharedMemoryPerBlock),
    FROM(regsPerBlock, MaxRegistersPerBlock),
    FROM(warpSize, WarpSize),
    FROM(maxThreadsPerBlock, MaxThreadsPerBlock),
    FROM(maxThreadsDim, MaxBlockDimX),
    FROM(maxGridSize, MaxGridDimX),
    FROM(major, ComputeCapabilityMajor),
    FROM(minor, ComputeCapabilityMinor),
    FROM(multiProcessorCount, MultiProcessorCount),
    FROM(canMapHostMemory, CanMapHostMemory),
    FROM(maxTexture1D, MaxTexture1DWidth),
    FROM(maxTexture1DMipmap, MaxTexture1DMipmappedWidth),
    FROM(maxTexture1DLinear, MaxTexture1DLinearWidth),
    FROM(maxTexture2D, MaxTexture2DWidth),
    FROM(maxTexture2DMipmap, MaxTexture2DMipmappedWidth),
    FROM(maxTexture2DLinear, MaxTexture2DLinearWidth),
    FROM(maxTexture2DGather, MaxTexture2DGatherWidth),
    FROM(maxTexture3D, MaxTexture3DWidth),
    FROM(maxTexture3DAlt, MaxTexture3DWidthAlt),
    FROM(maxTextureCubemap, MaxTextureCubemapWidth),
    FROM(maxTexture1DLayered, MaxTexture1DLayeredWidth),
    FROM(maxTexture2DLayered, MaxTexture2DLayeredWidth),
    FROM(maxTextureCubemapLayered, MaxTextureCubemapLayeredWidth),
    FROM(maxSurface1D, MaxSurface1DWidth),
    FROM(maxSurface2D, MaxSurface2DWidth),
    FROM(maxSurface3D, MaxSurface3DWidth),
    FROM(maxSurface1DLayered, MaxSurface1DLayeredWidth),
    FROM(maxSurface2DLayered, MaxSurface2DLayeredWidth),
    FROM(maxSurfaceCubemap, MaxSurfaceCubemapWidth),
    FROM(maxSurfaceCubemapLayered, MaxSurfaceCubemapLayeredWidth),
    FROM(concurrentKernels, ConcurrentKernels),
    FROM(pciBusID, PciBusId),
    FROM(asyncEngineCount, AsyncEngineCount),
    FROM(unifiedAddressing, UnifiedAddressing),
    FROM(memoryBusWidth, GlobalMemoryBusWidth),
    FROM(l2CacheSize, L2CacheSize),
    FROM(maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor),
    FROM(streamPrioritiesSupported, StreamPrioritiesSupported),
    FROM(globalL1CacheSupported, GlobalL1CacheSupported),
    FROM(localL1CacheSupported, LocalL1CacheSupported),
    FROM(regsPerMultiprocessor, MaxRegistersPerMultiprocessor),
    FROM(managedMemory, ManagedMemory),
    FROM(multiGpuBoardGroupID, MultiGpuBoardGroupID),
    FROM(concurrentManagedAccess, ConcurrentManagedAccess),
    FROM(computePreemptionSupported, ComputePreemptionSupported),
    FROM(canUseHostPointerForRegisteredMem, CanUseHostPointerForRegisteredMem),
    FROM(maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor),
    FROM(hostRegisterSupported, HostRegisterSupported),
    FROM(hostRegisterReadOnlySupported, HostRegisterReadOnlySupported),
    FROM(deviceNumaId, NumaId),
    FROM(gpuPciDeviceID, GpuPciDeviceId),
    FROM(clockRate, ClockRate),
    FROM(memoryClockRate, MemoryClockRate),
    FROM(deviceOverlap, GpuOverlap),
    FROM(singleToDoublePrecisionPerfRatio, SingleToDoublePrecisionPerfRatio),
};

enum status impl_cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    struct adapter *adapter;

    REQUIRE(properties);
    TRY(device_find(device, &adapter));
    memset(properties, 0, sizeof *properties);
    for (const struct property *member = members; member < members + ARRAY_SIZE(members);
         member++) {
        void *place = (char *)properties + member->offset;

        if (member->size == 0)
            *(size_t *)place = (size_t)device_attribute(adapter, (CUdevice_attribute)member->first);
        for (unsigned i = 0; i < member->size / sizeof(int); i++)
            ((int *)place)[i] = device_attribute(adapter, member->first + i);
    }
    TRY(impl_cuDeviceGetName(properties->name, sizeof properties->name, device));
    TRY(impl_cuDeviceGetUuid(&properties->uuid, device));
    TRY(impl_cuDeviceGetLuid(properties->luid, &properties->luidDeviceNodeMask, device));
    return impl_cuDeviceTotalMem(&properties->totalGlobalMem, device);
}
