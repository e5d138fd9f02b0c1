/* Direct3D 9 interop for the runtime API. Works with cuemu's CUDA headers or with NVIDIA's. */
#ifndef __CUDA_D3D9_INTEROP_H__
#define __CUDA_D3D9_INTEROP_H__

#include <cuda_runtime_api.h>
#ifndef CUEMU_LIBRARY_BUILD
#include <d3d9.h>
#endif

struct IDirect3DDevice9;
struct IDirect3DResource9;
struct IDirect3DVertexBuffer9;

enum cudaD3D9DeviceList {
    cudaD3D9DeviceListAll = 1,
    cudaD3D9DeviceListCurrentFrame,
    cudaD3D9DeviceListNextFrame
};

enum cudaD3D9RegisterFlags { cudaD3D9RegisterFlagsNone, cudaD3D9RegisterFlagsArray };

enum cudaD3D9MapFlags {
    cudaD3D9MapFlagsNone,
    cudaD3D9MapFlagsReadOnly,
    cudaD3D9MapFlagsWriteDiscard
};

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t cudaD3D9GetDevice(int *device, const char *adapterName);
cudaError_t cudaD3D9GetDevices(unsigned int *count, int *devices, unsigned int capacity,
                               struct IDirect3DDevice9 *d3dDevice, enum cudaD3D9DeviceList list);
cudaError_t cudaD3D9GetDirect3DDevice(struct IDirect3DDevice9 **d3dDevice);
cudaError_t cudaGraphicsD3D9RegisterResource(struct cudaGraphicsResource **handle,
                                             struct IDirect3DResource9 *resource,
                                             unsigned int flags);

/* A device of -1 picks the CUDA device behind d3dDevice. */
#ifdef __cplusplus
cudaError_t cudaD3D9SetDirect3DDevice(struct IDirect3DDevice9 *d3dDevice, int device = -1);
#else
cudaError_t cudaD3D9SetDirect3DDevice(struct IDirect3DDevice9 *d3dDevice, int device);
#endif

/* The legacy calls, which name a resource by its Direct3D pointer */

cudaError_t cudaD3D9RegisterResource(struct IDirect3DResource9 *resource, unsigned int flags);
cudaError_t cudaD3D9UnregisterResource(struct IDirect3DResource9 *resource);
cudaError_t cudaD3D9MapResources(int count, struct IDirect3DResource9 **resources);
cudaError_t cudaD3D9UnmapResources(int count, struct IDirect3DResource9 **resources);
cudaError_t cudaD3D9ResourceSetMapFlags(struct IDirect3DResource9 *resource, unsigned int flags);
cudaError_t cudaD3D9ResourceGetMappedPointer(void **pointer, struct IDirect3DResource9 *resource,
                                             unsigned int face, unsigned int level);
cudaError_t cudaD3D9ResourceGetMappedSize(size_t *size, struct IDirect3DResource9 *resource,
                                          unsigned int face, unsigned int level);
cudaError_t cudaD3D9ResourceGetMappedPitch(size_t *pitch, size_t *slicePitch,
                                           struct IDirect3DResource9 *resource, unsigned int face,
                                           unsigned int level);
cudaError_t cudaD3D9ResourceGetMappedArray(struct cudaArray **array,
                                           struct IDirect3DResource9 *resource, unsigned int face,
                                           unsigned int level);
cudaError_t cudaD3D9ResourceGetSurfaceDimensions(size_t *width, size_t *height, size_t *depth,
                                                 struct IDirect3DResource9 *resource,
                                                 unsigned int face, unsigned int level);

/* The calls of CUDA 1.x, for vertex buffers only */

cudaError_t cudaD3D9Begin(struct IDirect3DDevice9 *d3dDevice);
cudaError_t cudaD3D9End(void);
cudaError_t cudaD3D9RegisterVertexBuffer(struct IDirect3DVertexBuffer9 *buffer);
cudaError_t cudaD3D9UnregisterVertexBuffer(struct IDirect3DVertexBuffer9 *buffer);
cudaError_t cudaD3D9MapVertexBuffer(void **pointer, struct IDirect3DVertexBuffer9 *buffer);
cudaError_t cudaD3D9UnmapVertexBuffer(struct IDirect3DVertexBuffer9 *buffer);

#ifdef __cplusplus
}
#endif

#endif
