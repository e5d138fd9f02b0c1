/* Direct3D 9 interop for the driver API. Works with cuemu's CUDA headers or with NVIDIA's. */
#ifndef CUDAD3D9_H
#define CUDAD3D9_H

#include <cuda.h>

struct IDirect3DDevice9;
struct IDirect3DResource9;
struct IDirect3DVertexBuffer9;

typedef enum CUd3d9DeviceList_enum {
    CU_D3D9_DEVICE_LIST_ALL = 1,
    CU_D3D9_DEVICE_LIST_CURRENT_FRAME,
    CU_D3D9_DEVICE_LIST_NEXT_FRAME
} CUd3d9DeviceList;

typedef enum CUd3d9register_flags_enum {
    CU_D3D9_REGISTER_FLAGS_NONE,
    CU_D3D9_REGISTER_FLAGS_ARRAY
} CUd3d9register_flags;

typedef enum CUd3d9map_flags_enum {
    CU_D3D9_MAPRESOURCE_FLAGS_NONE,
    CU_D3D9_MAPRESOURCE_FLAGS_READONLY,
    CU_D3D9_MAPRESOURCE_FLAGS_WRITEDISCARD
} CUd3d9map_flags;

#ifdef __cplusplus
extern "C" {
#endif

CUresult cuD3D9GetDevice(CUdevice *device, const char *adapterName);
CUresult cuD3D9GetDevices(unsigned int *count, CUdevice *devices, unsigned int capacity,
                          struct IDirect3DDevice9 *d3dDevice, CUd3d9DeviceList list);
CUresult cuD3D9CtxCreateOnDevice(CUcontext *context, unsigned int flags,
                                 struct IDirect3DDevice9 *d3dDevice, CUdevice device);
CUresult cuD3D9GetDirect3DDevice(struct IDirect3DDevice9 **d3dDevice);
CUresult cuGraphicsD3D9RegisterResource(CUgraphicsResource *handle,
                                        struct IDirect3DResource9 *resource, unsigned int flags);

/* The legacy calls, which name a resource by its Direct3D pointer */

CUresult cuD3D9RegisterResource(struct IDirect3DResource9 *resource, unsigned int flags);
CUresult cuD3D9UnregisterResource(struct IDirect3DResource9 *resource);
CUresult cuD3D9MapResources(unsigned int count, struct IDirect3DResource9 **resources);
CUresult cuD3D9UnmapResources(unsigned int count, struct IDirect3DResource9 **resources);
CUresult cuD3D9ResourceSetMapFlags(struct IDirect3DResource9 *resource, unsigned int flags);
CUresult cuD3D9ResourceGetMappedArray(CUarray *array, struct IDirect3DResource9 *resource,
                                      unsigned int face, unsigned int level);

/* The calls of CUDA 1.x, for vertex buffers only */

CUresult cuD3D9Begin(struct IDirect3DDevice9 *d3dDevice);
CUresult cuD3D9End(void);
CUresult cuD3D9RegisterVertexBuffer(struct IDirect3DVertexBuffer9 *buffer);
CUresult cuD3D9UnregisterVertexBuffer(struct IDirect3DVertexBuffer9 *buffer);
CUresult cuD3D9UnmapVertexBuffer(struct IDirect3DVertexBuffer9 *buffer);

/* Calls with two symbols. The plain one is the first form, which has 32-bit outputs. */

CUresult cuD3D9CtxCreate(CUcontext *context, CUdevice *device, unsigned int flags,
                         struct IDirect3DDevice9 *d3dDevice);
CUresult cuD3D9ResourceGetMappedPointer(unsigned int *pointer, struct IDirect3DResource9 *resource,
                                        unsigned int face, unsigned int level);
CUresult cuD3D9ResourceGetMappedSize(unsigned int *size, struct IDirect3DResource9 *resource,
                                     unsigned int face, unsigned int level);
CUresult cuD3D9ResourceGetMappedPitch(unsigned int *pitch, unsigned int *slicePitch,
                                      struct IDirect3DResource9 *resource, unsigned int face,
                                      unsigned int level);
CUresult cuD3D9ResourceGetSurfaceDimensions(unsigned int *width, unsigned int *height,
                                            unsigned int *depth,
                                            struct IDirect3DResource9 *resource, unsigned int face,
                                            unsigned int level);
CUresult cuD3D9MapVertexBuffer(unsigned int *pointer, unsigned int *size,
                               struct IDirect3DVertexBuffer9 *buffer);

#ifndef CUDA_FORCE_API_VERSION
CUresult cuD3D9CtxCreate_v2(CUcontext *context, CUdevice *device, unsigned int flags,
                            struct IDirect3DDevice9 *d3dDevice);
CUresult cuD3D9ResourceGetMappedPointer_v2(CUdeviceptr *pointer,
                                           struct IDirect3DResource9 *resource, unsigned int face,
                                           unsigned int level);
CUresult cuD3D9ResourceGetMappedSize_v2(size_t *size, struct IDirect3DResource9 *resource,
                                        unsigned int face, unsigned int level);
CUresult cuD3D9ResourceGetMappedPitch_v2(size_t *pitch, size_t *slicePitch,
                                         struct IDirect3DResource9 *resource, unsigned int face,
                                         unsigned int level);
CUresult cuD3D9ResourceGetSurfaceDimensions_v2(size_t *width, size_t *height, size_t *depth,
                                               struct IDirect3DResource9 *resource,
                                               unsigned int face, unsigned int level);
CUresult cuD3D9MapVertexBuffer_v2(CUdeviceptr *pointer, size_t *size,
                                  struct IDirect3DVertexBuffer9 *buffer);

#ifndef CUEMU_LIBRARY_BUILD
#define cuD3D9CtxCreate cuD3D9CtxCreate_v2
#define cuD3D9ResourceGetMappedPointer cuD3D9ResourceGetMappedPointer_v2
#define cuD3D9ResourceGetMappedSize cuD3D9ResourceGetMappedSize_v2
#define cuD3D9ResourceGetMappedPitch cuD3D9ResourceGetMappedPitch_v2
#define cuD3D9ResourceGetSurfaceDimensions cuD3D9ResourceGetSurfaceDimensions_v2
#define cuD3D9MapVertexBuffer cuD3D9MapVertexBuffer_v2
#endif
#endif

#ifdef __cplusplus
}
#endif

#endif
