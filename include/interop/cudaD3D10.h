/* Direct3D 10 interop for the driver API. Works with cuemu's CUDA headers or with NVIDIA's. */
#ifndef CUDAD3D10_H
#define CUDAD3D10_H

#include <cuda.h>

struct ID3D10Device;
struct ID3D10Resource;
struct IDXGIAdapter;

typedef enum CUd3d10DeviceList_enum {
    CU_D3D10_DEVICE_LIST_ALL = 1,
    CU_D3D10_DEVICE_LIST_CURRENT_FRAME,
    CU_D3D10_DEVICE_LIST_NEXT_FRAME
} CUd3d10DeviceList;

typedef enum CUD3D10register_flags_enum {
    CU_D3D10_REGISTER_FLAGS_NONE,
    CU_D3D10_REGISTER_FLAGS_ARRAY
} CUD3D10register_flags;

typedef enum CUD3D10map_flags_enum {
    CU_D3D10_MAPRESOURCE_FLAGS_NONE,
    CU_D3D10_MAPRESOURCE_FLAGS_READONLY,
    CU_D3D10_MAPRESOURCE_FLAGS_WRITEDISCARD
} CUD3D10map_flags;

#ifdef __cplusplus
extern "C" {
#endif

CUresult cuD3D10GetDevice(CUdevice *device, struct IDXGIAdapter *adapter);
CUresult cuD3D10GetDevices(unsigned int *count, CUdevice *devices, unsigned int capacity,
                           struct ID3D10Device *d3dDevice, CUd3d10DeviceList list);
CUresult cuD3D10CtxCreateOnDevice(CUcontext *context, unsigned int flags,
                                  struct ID3D10Device *d3dDevice, CUdevice device);
CUresult cuD3D10GetDirect3DDevice(struct ID3D10Device **d3dDevice);
CUresult cuGraphicsD3D10RegisterResource(CUgraphicsResource *handle,
                                         struct ID3D10Resource *resource, unsigned int flags);

/* The legacy calls, which name a resource by its Direct3D pointer */

CUresult cuD3D10RegisterResource(struct ID3D10Resource *resource, unsigned int flags);
CUresult cuD3D10UnregisterResource(struct ID3D10Resource *resource);
CUresult cuD3D10MapResources(unsigned int count, struct ID3D10Resource **resources);
CUresult cuD3D10UnmapResources(unsigned int count, struct ID3D10Resource **resources);
CUresult cuD3D10ResourceSetMapFlags(struct ID3D10Resource *resource, unsigned int flags);
CUresult cuD3D10ResourceGetMappedArray(CUarray *array, struct ID3D10Resource *resource,
                                       unsigned int subresource);

/* Calls with two symbols. The plain one is the first form, which has 32-bit outputs. */

CUresult cuD3D10CtxCreate(CUcontext *context, CUdevice *device, unsigned int flags,
                          struct ID3D10Device *d3dDevice);
CUresult cuD3D10ResourceGetMappedPointer(unsigned int *pointer, struct ID3D10Resource *resource,
                                         unsigned int subresource);
CUresult cuD3D10ResourceGetMappedSize(unsigned int *size, struct ID3D10Resource *resource,
                                      unsigned int subresource);
CUresult cuD3D10ResourceGetMappedPitch(unsigned int *pitch, unsigned int *slicePitch,
                                       struct ID3D10Resource *resource, unsigned int subresource);
CUresult cuD3D10ResourceGetSurfaceDimensions(unsigned int *width, unsigned int *height,
                                             unsigned int *depth, struct ID3D10Resource *resource,
                                             unsigned int subresource);

#ifndef CUDA_FORCE_API_VERSION
CUresult cuD3D10CtxCreate_v2(CUcontext *context, CUdevice *device, unsigned int flags,
                             struct ID3D10Device *d3dDevice);
CUresult cuD3D10ResourceGetMappedPointer_v2(CUdeviceptr *pointer, struct ID3D10Resource *resource,
                                            unsigned int subresource);
CUresult cuD3D10ResourceGetMappedSize_v2(size_t *size, struct ID3D10Resource *resource,
                                         unsigned int subresource);
CUresult cuD3D10ResourceGetMappedPitch_v2(size_t *pitch, size_t *slicePitch,
                                          struct ID3D10Resource *resource,
                                          unsigned int subresource);
CUresult cuD3D10ResourceGetSurfaceDimensions_v2(size_t *width, size_t *height, size_t *depth,
                                                struct ID3D10Resource *resource,
                                                unsigned int subresource);

#ifndef CUEMU_LIBRARY_BUILD
#define cuD3D10CtxCreate cuD3D10CtxCreate_v2
#define cuD3D10ResourceGetMappedPointer cuD3D10ResourceGetMappedPointer_v2
#define cuD3D10ResourceGetMappedSize cuD3D10ResourceGetMappedSize_v2
#define cuD3D10ResourceGetMappedPitch cuD3D10ResourceGetMappedPitch_v2
#define cuD3D10ResourceGetSurfaceDimensions cuD3D10ResourceGetSurfaceDimensions_v2
#endif
#endif

#ifdef __cplusplus
}
#endif

#endif
