/* Direct3D 10 interop for the runtime API. Works with cuemu's CUDA headers or with NVIDIA's. */
#ifndef __CUDA_D3D10_INTEROP_H__
#define __CUDA_D3D10_INTEROP_H__

#include <cuda_runtime_api.h>
#ifndef CUEMU_LIBRARY_BUILD
#include <d3d10_1.h>
#endif

struct ID3D10Device;
struct ID3D10Resource;
struct IDXGIAdapter;

enum cudaD3D10DeviceList {
    cudaD3D10DeviceListAll = 1,
    cudaD3D10DeviceListCurrentFrame,
    cudaD3D10DeviceListNextFrame
};

enum cudaD3D10RegisterFlags { cudaD3D10RegisterFlagsNone, cudaD3D10RegisterFlagsArray };

enum cudaD3D10MapFlags {
    cudaD3D10MapFlagsNone,
    cudaD3D10MapFlagsReadOnly,
    cudaD3D10MapFlagsWriteDiscard
};

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t cudaD3D10GetDevice(int *device, struct IDXGIAdapter *adapter);
cudaError_t cudaD3D10GetDevices(unsigned int *count, int *devices, unsigned int capacity,
                                struct ID3D10Device *d3dDevice, enum cudaD3D10DeviceList list);
cudaError_t cudaD3D10GetDirect3DDevice(struct ID3D10Device **d3dDevice);
cudaError_t cudaGraphicsD3D10RegisterResource(struct cudaGraphicsResource **handle,
                                              struct ID3D10Resource *resource, unsigned int flags);

/* A device of -1 picks the CUDA device behind d3dDevice. */
#ifdef __cplusplus
cudaError_t cudaD3D10SetDirect3DDevice(struct ID3D10Device *d3dDevice, int device = -1);
#else
cudaError_t cudaD3D10SetDirect3DDevice(struct ID3D10Device *d3dDevice, int device);
#endif

/* The legacy calls, which name a resource by its Direct3D pointer */

cudaError_t cudaD3D10RegisterResource(struct ID3D10Resource *resource, unsigned int flags);
cudaError_t cudaD3D10UnregisterResource(struct ID3D10Resource *resource);
cudaError_t cudaD3D10MapResources(int count, struct ID3D10Resource **resources);
cudaError_t cudaD3D10UnmapResources(int count, struct ID3D10Resource **resources);
cudaError_t cudaD3D10ResourceSetMapFlags(struct ID3D10Resource *resource, unsigned int flags);
cudaError_t cudaD3D10ResourceGetMappedPointer(void **pointer, struct ID3D10Resource *resource,
                                              unsigned int subresource);
cudaError_t cudaD3D10ResourceGetMappedSize(size_t *size, struct ID3D10Resource *resource,
                                           unsigned int subresource);
cudaError_t cudaD3D10ResourceGetMappedPitch(size_t *pitch, size_t *slicePitch,
                                            struct ID3D10Resource *resource,
                                            unsigned int subresource);
cudaError_t cudaD3D10ResourceGetMappedArray(struct cudaArray **array,
                                            struct ID3D10Resource *resource,
                                            unsigned int subresource);
cudaError_t cudaD3D10ResourceGetSurfaceDimensions(size_t *width, size_t *height, size_t *depth,
                                                  struct ID3D10Resource *resource,
                                                  unsigned int subresource);

#ifdef __cplusplus
}
#endif

#endif
