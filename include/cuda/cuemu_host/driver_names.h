/* Which symbol a driver function's name stands for. */
#ifndef CUEMU_HOST_DRIVER_NAMES_H
#define CUEMU_HOST_DRIVER_NAMES_H

/* Calls that use stream 0 have a second symbol, for which it is the calling thread's stream. */
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define CUEMU_PTDS(name) name##_ptds
#define CUEMU_PTSZ(name) name##_ptsz
#else
#define CUEMU_PTDS(name) name
#define CUEMU_PTSZ(name) name
#endif

/* The library defines every symbol, so it takes none of the names below. */
#ifdef CUEMU_LIBRARY_BUILD
#define CUEMU_V2(name) name##_v2
#define CUEMU_V3(name) name##_v3
#else
#define CUEMU_V2(name) name
#define CUEMU_V3(name) name

#define cuGetProcAddress cuGetProcAddress_v2
#define cuDeviceGetUuid cuDeviceGetUuid_v2

/* Plain symbols are the first forms, with 32-bit sizes and device pointers. */
#ifndef CUDA_FORCE_API_VERSION

/* CUDA 13 gave cuCtxCreate a fourth argument. The number of arguments picks the form. */
#define CUEMU_FIFTH(first, second, third, fourth, fifth, ...) fifth
#define cuCtxCreate(...) CUEMU_FIFTH(__VA_ARGS__, cuCtxCreate_v4, cuCtxCreate_v2, 0)(__VA_ARGS__)

#define cuTexRefSetAddress2D cuTexRefSetAddress2D_v3
#define cuDeviceTotalMem cuDeviceTotalMem_v2
#define cuDevicePrimaryCtxRelease cuDevicePrimaryCtxRelease_v2
#define cuDevicePrimaryCtxReset cuDevicePrimaryCtxReset_v2
#define cuDevicePrimaryCtxSetFlags cuDevicePrimaryCtxSetFlags_v2
#define cuCtxDestroy cuCtxDestroy_v2
#define cuCtxPushCurrent cuCtxPushCurrent_v2
#define cuCtxPopCurrent cuCtxPopCurrent_v2
#define cuMemGetInfo cuMemGetInfo_v2
#define cuMemAlloc cuMemAlloc_v2
#define cuMemAllocPitch cuMemAllocPitch_v2
#define cuMemFree cuMemFree_v2
#define cuMemGetAddressRange cuMemGetAddressRange_v2
#define cuMemAllocHost cuMemAllocHost_v2
#define cuMemHostRegister cuMemHostRegister_v2
#define cuMemHostGetDevicePointer cuMemHostGetDevicePointer_v2
#define cuArrayCreate cuArrayCreate_v2
#define cuArrayGetDescriptor cuArrayGetDescriptor_v2
#define cuArray3DCreate cuArray3DCreate_v2
#define cuArray3DGetDescriptor cuArray3DGetDescriptor_v2
#define cuMemcpyHtoD CUEMU_PTDS(cuMemcpyHtoD_v2)
#define cuMemcpyHtoDAsync CUEMU_PTSZ(cuMemcpyHtoDAsync_v2)
#define cuMemcpyDtoH CUEMU_PTDS(cuMemcpyDtoH_v2)
#define cuMemcpyDtoHAsync CUEMU_PTSZ(cuMemcpyDtoHAsync_v2)
#define cuMemcpyDtoD CUEMU_PTDS(cuMemcpyDtoD_v2)
#define cuMemcpyDtoDAsync CUEMU_PTSZ(cuMemcpyDtoDAsync_v2)
#define cuMemcpyHtoA CUEMU_PTDS(cuMemcpyHtoA_v2)
#define cuMemcpyHtoAAsync CUEMU_PTSZ(cuMemcpyHtoAAsync_v2)
#define cuMemcpyAtoH CUEMU_PTDS(cuMemcpyAtoH_v2)
#define cuMemcpyAtoHAsync CUEMU_PTSZ(cuMemcpyAtoHAsync_v2)
#define cuMemcpyDtoA CUEMU_PTDS(cuMemcpyDtoA_v2)
#define cuMemcpyAtoD CUEMU_PTDS(cuMemcpyAtoD_v2)
#define cuMemcpyAtoA CUEMU_PTDS(cuMemcpyAtoA_v2)
#define cuMemcpy2D CUEMU_PTDS(cuMemcpy2D_v2)
#define cuMemcpy2DAsync CUEMU_PTSZ(cuMemcpy2DAsync_v2)
#define cuMemcpy2DUnaligned CUEMU_PTDS(cuMemcpy2DUnaligned_v2)
#define cuMemcpy3D CUEMU_PTDS(cuMemcpy3D_v2)
#define cuMemcpy3DAsync CUEMU_PTSZ(cuMemcpy3DAsync_v2)
#define cuMemsetD8 CUEMU_PTDS(cuMemsetD8_v2)
#define cuMemsetD16 CUEMU_PTDS(cuMemsetD16_v2)
#define cuMemsetD32 CUEMU_PTDS(cuMemsetD32_v2)
#define cuMemsetD2D8 CUEMU_PTDS(cuMemsetD2D8_v2)
#define cuMemsetD2D16 CUEMU_PTDS(cuMemsetD2D16_v2)
#define cuMemsetD2D32 CUEMU_PTDS(cuMemsetD2D32_v2)
#define cuStreamDestroy cuStreamDestroy_v2
#define cuEventDestroy cuEventDestroy_v2
#define cuEventElapsedTime cuEventElapsedTime_v2
#define cuModuleGetGlobal cuModuleGetGlobal_v2
#define cuTexRefSetAddress cuTexRefSetAddress_v2
#define cuTexRefGetAddress cuTexRefGetAddress_v2
#define cuGraphicsResourceSetMapFlags cuGraphicsResourceSetMapFlags_v2
#define cuGraphicsResourceGetMappedPointer cuGraphicsResourceGetMappedPointer_v2
#endif

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define cuMemcpy cuMemcpy_ptds
#define cuMemcpyPeer cuMemcpyPeer_ptds
#define cuMemcpy3DPeer cuMemcpy3DPeer_ptds
#define cuMemcpyAsync cuMemcpyAsync_ptsz
#define cuMemcpyPeerAsync cuMemcpyPeerAsync_ptsz
#define cuMemcpy3DPeerAsync cuMemcpy3DPeerAsync_ptsz
#define cuMemsetD8Async cuMemsetD8Async_ptsz
#define cuMemsetD16Async cuMemsetD16Async_ptsz
#define cuMemsetD32Async cuMemsetD32Async_ptsz
#define cuMemsetD2D8Async cuMemsetD2D8Async_ptsz
#define cuMemsetD2D16Async cuMemsetD2D16Async_ptsz
#define cuMemsetD2D32Async cuMemsetD2D32Async_ptsz
#define cuStreamGetFlags cuStreamGetFlags_ptsz
#define cuStreamGetPriority cuStreamGetPriority_ptsz
#define cuStreamGetCtx cuStreamGetCtx_ptsz
#define cuStreamGetId cuStreamGetId_ptsz
#define cuStreamQuery cuStreamQuery_ptsz
#define cuStreamSynchronize cuStreamSynchronize_ptsz
#define cuStreamWaitEvent cuStreamWaitEvent_ptsz
#define cuStreamAddCallback cuStreamAddCallback_ptsz
#define cuLaunchHostFunc cuLaunchHostFunc_ptsz
#define cuLaunchKernel cuLaunchKernel_ptsz
#define cuEventRecord cuEventRecord_ptsz
#define cuEventRecordWithFlags cuEventRecordWithFlags_ptsz
#define cuGraphicsMapResources cuGraphicsMapResources_ptsz
#define cuGraphicsUnmapResources cuGraphicsUnmapResources_ptsz
#endif

#endif
#endif
