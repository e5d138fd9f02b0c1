/* The driver API: CUDA 13's functions, with the removed ones added back. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#define CUDA_VERSION 13000

#if defined(CUDA_FORCE_API_VERSION) && CUDA_FORCE_API_VERSION != 3010
#error "CUDA_FORCE_API_VERSION can only be 3010, which selects the 32-bit forms"
#endif

#include "cuemu_host/driver_api_types.h"
#include "cuemu_host/driver_names.h"

#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start-up, errors and devices */

CUresult cuInit(unsigned int flags);
CUresult cuDriverGetVersion(int *version);
CUresult cuGetErrorName(CUresult error, const char **name);
CUresult cuGetErrorString(CUresult error, const char **text);
CUresult cuGetProcAddress_v2(const char *symbol, void **function, int version, cuuint64_t flags,
                             CUdriverProcAddressQueryResult *result);
CUresult cuDeviceGet(CUdevice *device, int ordinal);
CUresult cuDeviceGetCount(int *count);
CUresult cuDeviceGetName(char *name, int size, CUdevice device);
CUresult cuDeviceGetUuid_v2(CUuuid *uuid, CUdevice device);
CUresult cuDeviceGetLuid(char *luid, unsigned int *nodeMask, CUdevice device);
CUresult cuDeviceGetPCIBusId(char *text, int size, CUdevice device);
CUresult cuDeviceGetByPCIBusId(CUdevice *device, const char *text);
CUresult CUEMU_V2(cuDeviceTotalMem)(cuemu_size_t *bytes, CUdevice device);
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device);
CUresult cuDeviceGetProperties(CUdevprop *properties, CUdevice device);
CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device);
CUresult cuDeviceCanAccessPeer(int *canAccess, CUdevice device, CUdevice peer);
CUresult cuDeviceGetP2PAttribute(int *value, CUdevice_P2PAttribute attribute, CUdevice device,
                                 CUdevice peer);

/* Contexts */

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device);
CUresult CUEMU_V2(cuDevicePrimaryCtxRelease)(CUdevice device);
CUresult CUEMU_V2(cuDevicePrimaryCtxReset)(CUdevice device);
CUresult CUEMU_V2(cuDevicePrimaryCtxSetFlags)(CUdevice device, unsigned int flags);
CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned int *flags, int *active);
CUresult(cuCtxCreate)(CUcontext *context, unsigned int flags, CUdevice device);
CUresult cuCtxCreate_v2(CUcontext *context, unsigned int flags, CUdevice device);
CUresult cuCtxCreate_v4(CUcontext *context, CUctxCreateParams *parameters, unsigned int flags,
                        CUdevice device);
CUresult CUEMU_V2(cuCtxDestroy)(CUcontext context);
CUresult cuCtxAttach(CUcontext *context, unsigned int flags);
CUresult cuCtxDetach(CUcontext context);
CUresult CUEMU_V2(cuCtxPushCurrent)(CUcontext context);
CUresult CUEMU_V2(cuCtxPopCurrent)(CUcontext *context);
CUresult cuCtxSetCurrent(CUcontext context);
CUresult cuCtxGetCurrent(CUcontext *context);
CUresult cuCtxGetDevice(CUdevice *device);
CUresult cuCtxGetFlags(unsigned int *flags);
CUresult cuCtxGetId(CUcontext context, unsigned long long *id);
CUresult cuCtxGetApiVersion(CUcontext context, unsigned int *version);
CUresult cuCtxSynchronize(void);
CUresult cuCtxSetLimit(CUlimit limit, size_t value);
CUresult cuCtxGetLimit(size_t *value, CUlimit limit);
CUresult cuCtxSetCacheConfig(CUfunc_cache config);
CUresult cuCtxGetCacheConfig(CUfunc_cache *config);
CUresult cuCtxSetSharedMemConfig(CUsharedconfig config);
CUresult cuCtxGetSharedMemConfig(CUsharedconfig *config);
CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest);
CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned int flags);
CUresult cuCtxDisablePeerAccess(CUcontext peer);

/* Linear memory */

CUresult CUEMU_V2(cuMemGetInfo)(cuemu_size_t *freeBytes, cuemu_size_t *totalBytes);
CUresult CUEMU_V2(cuMemAlloc)(CUdeviceptr *pointer, cuemu_size_t size);
CUresult CUEMU_V2(cuMemAllocPitch)(CUdeviceptr *pointer, cuemu_size_t *pitch, cuemu_size_t width,
                                   cuemu_size_t height, unsigned int elementSize);
CUresult cuMemAllocManaged(CUdeviceptr_v2 *pointer, size_t size, unsigned int flags);
CUresult CUEMU_V2(cuMemFree)(CUdeviceptr pointer);
CUresult CUEMU_V2(cuMemGetAddressRange)(CUdeviceptr *base, cuemu_size_t *size, CUdeviceptr pointer);
CUresult CUEMU_V2(cuMemAllocHost)(void **pointer, cuemu_size_t size);
CUresult cuMemHostAlloc(void **pointer, size_t size, unsigned int flags);
CUresult cuMemFreeHost(void *pointer);
CUresult CUEMU_V2(cuMemHostRegister)(void *pointer, size_t size, unsigned int flags);
CUresult cuMemHostUnregister(void *pointer);
CUresult CUEMU_V2(cuMemHostGetDevicePointer)(CUdeviceptr *devicePointer, void *hostPointer,
                                             unsigned int flags);
CUresult cuMemHostGetFlags(unsigned int *flags, void *pointer);
CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr_v2 pointer);
CUresult cuPointerGetAttributes(unsigned int count, CUpointer_attribute *attributes, void **values,
                                CUdeviceptr_v2 pointer);

/* Arrays */

CUresult CUEMU_V2(cuArrayCreate)(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *description);
CUresult CUEMU_V2(cuArrayGetDescriptor)(CUDA_ARRAY_DESCRIPTOR *description, CUarray array);
CUresult CUEMU_V2(cuArray3DCreate)(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *description);
CUresult CUEMU_V2(cuArray3DGetDescriptor)(CUDA_ARRAY3D_DESCRIPTOR *description, CUarray array);
CUresult cuArrayDestroy(CUarray array);
CUresult cuMipmappedArrayCreate(CUmipmappedArray *mipmap,
                                const CUDA_ARRAY3D_DESCRIPTOR_v2 *description, unsigned int levels);
CUresult cuMipmappedArrayGetLevel(CUarray *array, CUmipmappedArray mipmap, unsigned int level);
CUresult cuMipmappedArrayDestroy(CUmipmappedArray mipmap);

/* Copies and fills */

CUresult cuMemcpy(CUdeviceptr_v2 dst, CUdeviceptr_v2 src, size_t size);
CUresult cuMemcpyAsync(CUdeviceptr_v2 dst, CUdeviceptr_v2 src, size_t size, CUstream stream);
CUresult cuMemcpyPeer(CUdeviceptr_v2 dst, CUcontext dstContext, CUdeviceptr_v2 src,
                      CUcontext srcContext, size_t size);
CUresult cuMemcpyPeerAsync(CUdeviceptr_v2 dst, CUcontext dstContext, CUdeviceptr_v2 src,
                           CUcontext srcContext, size_t size, CUstream stream);
CUresult CUEMU_V2(cuMemcpyHtoD)(CUdeviceptr dst, const void *src, cuemu_size_t size);
CUresult CUEMU_V2(cuMemcpyHtoDAsync)(CUdeviceptr dst, const void *src, cuemu_size_t size,
                                     CUstream stream);
CUresult CUEMU_V2(cuMemcpyDtoH)(void *dst, CUdeviceptr src, cuemu_size_t size);
CUresult CUEMU_V2(cuMemcpyDtoHAsync)(void *dst, CUdeviceptr src, cuemu_size_t size,
                                     CUstream stream);
CUresult CUEMU_V2(cuMemcpyDtoD)(CUdeviceptr dst, CUdeviceptr src, cuemu_size_t size);
CUresult CUEMU_V2(cuMemcpyDtoDAsync)(CUdeviceptr dst, CUdeviceptr src, cuemu_size_t size,
                                     CUstream stream);
CUresult CUEMU_V2(cuMemcpyHtoA)(CUarray dst, cuemu_size_t offset, const void *src,
                                cuemu_size_t size);
CUresult CUEMU_V2(cuMemcpyHtoAAsync)(CUarray dst, cuemu_size_t offset, const void *src,
                                     cuemu_size_t size, CUstream stream);
CUresult CUEMU_V2(cuMemcpyAtoH)(void *dst, CUarray src, cuemu_size_t offset, cuemu_size_t size);
CUresult CUEMU_V2(cuMemcpyAtoHAsync)(void *dst, CUarray src, cuemu_size_t offset, cuemu_size_t size,
                                     CUstream stream);
CUresult CUEMU_V2(cuMemcpyDtoA)(CUarray dst, cuemu_size_t offset, CUdeviceptr src,
                                cuemu_size_t size);
CUresult CUEMU_V2(cuMemcpyAtoD)(CUdeviceptr dst, CUarray src, cuemu_size_t offset,
                                cuemu_size_t size);
CUresult CUEMU_V2(cuMemcpyAtoA)(CUarray dst, cuemu_size_t dstOffset, CUarray src,
                                cuemu_size_t srcOffset, cuemu_size_t size);
CUresult CUEMU_V2(cuMemcpy2D)(const CUDA_MEMCPY2D *copy);
CUresult CUEMU_V2(cuMemcpy2DAsync)(const CUDA_MEMCPY2D *copy, CUstream stream);
CUresult CUEMU_V2(cuMemcpy2DUnaligned)(const CUDA_MEMCPY2D *copy);
CUresult CUEMU_V2(cuMemcpy3D)(const CUDA_MEMCPY3D *copy);
CUresult CUEMU_V2(cuMemcpy3DAsync)(const CUDA_MEMCPY3D *copy, CUstream stream);
CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER *copy);
CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER *copy, CUstream stream);
CUresult CUEMU_V2(cuMemsetD8)(CUdeviceptr dst, unsigned char value, cuemu_size_t count);
CUresult CUEMU_V2(cuMemsetD16)(CUdeviceptr dst, unsigned short value, cuemu_size_t count);
CUresult CUEMU_V2(cuMemsetD32)(CUdeviceptr dst, unsigned int value, cuemu_size_t count);
CUresult CUEMU_V2(cuMemsetD2D8)(CUdeviceptr dst, cuemu_size_t pitch, unsigned char value,
                                cuemu_size_t width, cuemu_size_t height);
CUresult CUEMU_V2(cuMemsetD2D16)(CUdeviceptr dst, cuemu_size_t pitch, unsigned short value,
                                 cuemu_size_t width, cuemu_size_t height);
CUresult CUEMU_V2(cuMemsetD2D32)(CUdeviceptr dst, cuemu_size_t pitch, unsigned int value,
                                 cuemu_size_t width, cuemu_size_t height);
CUresult cuMemsetD8Async(CUdeviceptr_v2 dst, unsigned char value, size_t count, CUstream stream);
CUresult cuMemsetD16Async(CUdeviceptr_v2 dst, unsigned short value, size_t count, CUstream stream);
CUresult cuMemsetD32Async(CUdeviceptr_v2 dst, unsigned int value, size_t count, CUstream stream);
CUresult cuMemsetD2D8Async(CUdeviceptr_v2 dst, size_t pitch, unsigned char value, size_t width,
                           size_t height, CUstream stream);
CUresult cuMemsetD2D16Async(CUdeviceptr_v2 dst, size_t pitch, unsigned short value, size_t width,
                            size_t height, CUstream stream);
CUresult cuMemsetD2D32Async(CUdeviceptr_v2 dst, size_t pitch, unsigned int value, size_t width,
                            size_t height, CUstream stream);

/* Streams and events */

CUresult cuStreamCreate(CUstream *stream, unsigned int flags);
CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned int flags, int priority);
CUresult CUEMU_V2(cuStreamDestroy)(CUstream stream);
CUresult cuStreamGetFlags(CUstream stream, unsigned int *flags);
CUresult cuStreamGetPriority(CUstream stream, int *priority);
CUresult cuStreamGetCtx(CUstream stream, CUcontext *context);
CUresult cuStreamGetId(CUstream stream, unsigned long long *id);
CUresult cuStreamQuery(CUstream stream);
CUresult cuStreamSynchronize(CUstream stream);
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned int flags);
CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void *userData,
                             unsigned int flags);
CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *userData);
CUresult cuEventCreate(CUevent *event, unsigned int flags);
CUresult CUEMU_V2(cuEventDestroy)(CUevent event);
CUresult cuEventRecord(CUevent event, CUstream stream);
CUresult cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned int flags);
CUresult cuEventQuery(CUevent event);
CUresult cuEventSynchronize(CUevent event);
CUresult CUEMU_V2(cuEventElapsedTime)(float *milliseconds, CUevent start, CUevent end);

/* Modules and kernels */

CUresult cuModuleLoad(CUmodule *module, const char *path);
CUresult cuModuleLoadData(CUmodule *module, const void *image);
CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned int count,
                            CUjit_option *options, void **values);
CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image);
CUresult cuModuleUnload(CUmodule module);
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name);
CUresult CUEMU_V2(cuModuleGetGlobal)(CUdeviceptr *pointer, cuemu_size_t *size, CUmodule module,
                                     const char *name);
CUresult cuModuleGetTexRef(CUtexref *reference, CUmodule module, const char *name);
CUresult cuModuleGetSurfRef(CUsurfref *reference, CUmodule module, const char *name);
CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function);
CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value);
CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache config);
CUresult cuFuncSetSharedMemConfig(CUfunction function, CUsharedconfig config);
CUresult cuFuncGetModule(CUmodule *module, CUfunction function);
CUresult cuFuncGetName(const char **name, CUfunction function);
CUresult cuLaunchKernel(CUfunction function, unsigned int gridX, unsigned int gridY,
                        unsigned int gridZ, unsigned int blockX, unsigned int blockY,
                        unsigned int blockZ, unsigned int sharedBytes, CUstream stream,
                        void **arguments, void **extra);
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function,
                                                     int blockSize, size_t sharedBytes);
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, CUfunction function,
                                                              int blockSize, size_t sharedBytes,
                                                              unsigned int flags);
CUresult cuOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, CUfunction function,
                                          CUoccupancyB2DSize sharedBytesOfBlock, size_t sharedBytes,
                                          int blockSizeLimit);
CUresult cuOccupancyMaxPotentialBlockSizeWithFlags(int *gridSize, int *blockSize,
                                                   CUfunction function,
                                                   CUoccupancyB2DSize sharedBytesOfBlock,
                                                   size_t sharedBytes, int blockSizeLimit,
                                                   unsigned int flags);

/* Launches from before cuLaunchKernel, where the function keeps the shape and the arguments */

CUresult cuFuncSetBlockShape(CUfunction function, int x, int y, int z);
CUresult cuFuncSetSharedSize(CUfunction function, unsigned int bytes);
CUresult cuParamSetSize(CUfunction function, unsigned int bytes);
CUresult cuParamSeti(CUfunction function, int offset, unsigned int value);
CUresult cuParamSetf(CUfunction function, int offset, float value);
CUresult cuParamSetv(CUfunction function, int offset, void *value, unsigned int size);
CUresult cuParamSetTexRef(CUfunction function, int unit, CUtexref reference);
CUresult cuLaunch(CUfunction function);
CUresult cuLaunchGrid(CUfunction function, int width, int height);
CUresult cuLaunchGridAsync(CUfunction function, int width, int height, CUstream stream);

/* Texture and surface objects */

CUresult cuTexObjectCreate(CUtexObject *object, const CUDA_RESOURCE_DESC *resource,
                           const CUDA_TEXTURE_DESC *sampling, const CUDA_RESOURCE_VIEW_DESC *view);
CUresult cuTexObjectDestroy(CUtexObject object);
CUresult cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUtexObject object);
CUresult cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC *sampling, CUtexObject object);
CUresult cuTexObjectGetResourceViewDesc(CUDA_RESOURCE_VIEW_DESC *view, CUtexObject object);
CUresult cuSurfObjectCreate(CUsurfObject *object, const CUDA_RESOURCE_DESC *resource);
CUresult cuSurfObjectDestroy(CUsurfObject object);
CUresult cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUsurfObject object);

/* Texture and surface references */

CUresult cuTexRefCreate(CUtexref *reference);
CUresult cuTexRefDestroy(CUtexref reference);
CUresult cuTexRefSetArray(CUtexref reference, CUarray array, unsigned int flags);
CUresult cuTexRefGetArray(CUarray *array, CUtexref reference);
CUresult cuTexRefSetMipmappedArray(CUtexref reference, CUmipmappedArray mipmap, unsigned int flags);
CUresult cuTexRefGetMipmappedArray(CUmipmappedArray *mipmap, CUtexref reference);
CUresult CUEMU_V2(cuTexRefSetAddress)(cuemu_size_t *offset, CUtexref reference, CUdeviceptr pointer,
                                      cuemu_size_t size);
CUresult CUEMU_V3(cuTexRefSetAddress2D)(CUtexref reference,
                                        const CUDA_ARRAY_DESCRIPTOR *description,
                                        CUdeviceptr pointer, cuemu_size_t pitch);
CUresult CUEMU_V2(cuTexRefGetAddress)(CUdeviceptr *pointer, CUtexref reference);
CUresult cuTexRefSetFormat(CUtexref reference, CUarray_format format, int channels);
CUresult cuTexRefGetFormat(CUarray_format *format, int *channels, CUtexref reference);
CUresult cuTexRefSetAddressMode(CUtexref reference, int dimension, CUaddress_mode mode);
CUresult cuTexRefGetAddressMode(CUaddress_mode *mode, CUtexref reference, int dimension);
CUresult cuTexRefSetFilterMode(CUtexref reference, CUfilter_mode mode);
CUresult cuTexRefGetFilterMode(CUfilter_mode *mode, CUtexref reference);
CUresult cuTexRefSetMipmapFilterMode(CUtexref reference, CUfilter_mode mode);
CUresult cuTexRefGetMipmapFilterMode(CUfilter_mode *mode, CUtexref reference);
CUresult cuTexRefSetMipmapLevelBias(CUtexref reference, float bias);
CUresult cuTexRefGetMipmapLevelBias(float *bias, CUtexref reference);
CUresult cuTexRefSetMipmapLevelClamp(CUtexref reference, float lowest, float highest);
CUresult cuTexRefGetMipmapLevelClamp(float *lowest, float *highest, CUtexref reference);
CUresult cuTexRefSetMaxAnisotropy(CUtexref reference, unsigned int anisotropy);
CUresult cuTexRefGetMaxAnisotropy(int *anisotropy, CUtexref reference);
CUresult cuTexRefSetBorderColor(CUtexref reference, float *color);
CUresult cuTexRefGetBorderColor(float *color, CUtexref reference);
CUresult cuTexRefSetFlags(CUtexref reference, unsigned int flags);
CUresult cuTexRefGetFlags(unsigned int *flags, CUtexref reference);
CUresult cuSurfRefSetArray(CUsurfref reference, CUarray array, unsigned int flags);
CUresult cuSurfRefGetArray(CUarray *array, CUsurfref reference);

/* Graphics interop. Each Direct3D version's header has the call that registers. */

CUresult cuGraphicsUnregisterResource(CUgraphicsResource resource);
CUresult CUEMU_V2(cuGraphicsResourceSetMapFlags)(CUgraphicsResource resource, unsigned int flags);
CUresult cuGraphicsMapResources(unsigned int count, CUgraphicsResource *resources, CUstream stream);
CUresult cuGraphicsUnmapResources(unsigned int count, CUgraphicsResource *resources,
                                  CUstream stream);
CUresult CUEMU_V2(cuGraphicsResourceGetMappedPointer)(CUdeviceptr *pointer, cuemu_size_t *size,
                                                      CUgraphicsResource resource);
CUresult cuGraphicsSubResourceGetMappedArray(CUarray *array, CUgraphicsResource resource,
                                             unsigned int arrayIndex, unsigned int mipLevel);
CUresult cuGraphicsResourceGetMappedMipmappedArray(CUmipmappedArray *mipmap,
                                                   CUgraphicsResource resource);

#ifdef __cplusplus
}
#endif

#endif
