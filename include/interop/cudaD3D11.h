/* Direct3D 11 interop for the driver API. Works with cuemu's CUDA headers or with NVIDIA's. */
#ifndef CUDAD3D11_H
#define CUDAD3D11_H

#include <cuda.h>

struct ID3D11Device;
struct ID3D11Resource;
struct IDXGIAdapter;

typedef enum CUd3d11DeviceList_enum {
    CU_D3D11_DEVICE_LIST_ALL = 1,
    CU_D3D11_DEVICE_LIST_CURRENT_FRAME,
    CU_D3D11_DEVICE_LIST_NEXT_FRAME
} CUd3d11DeviceList;

#ifdef __cplusplus
extern "C" {
#endif

CUresult cuD3D11GetDevice(CUdevice *device, struct IDXGIAdapter *adapter);
CUresult cuD3D11GetDevices(unsigned int *count, CUdevice *devices, unsigned int capacity,
                           struct ID3D11Device *d3dDevice, CUd3d11DeviceList list);
CUresult cuD3D11CtxCreateOnDevice(CUcontext *context, unsigned int flags,
                                  struct ID3D11Device *d3dDevice, CUdevice device);
CUresult cuD3D11GetDirect3DDevice(struct ID3D11Device **d3dDevice);
CUresult cuGraphicsD3D11RegisterResource(CUgraphicsResource *handle,
                                         struct ID3D11Resource *resource, unsigned int flags);

/* Calls with two symbols. The plain one is the first form, which has 32-bit outputs. */

CUresult cuD3D11CtxCreate(CUcontext *context, CUdevice *device, unsigned int flags,
                          struct ID3D11Device *d3dDevice);

#ifndef CUDA_FORCE_API_VERSION
CUresult cuD3D11CtxCreate_v2(CUcontext *context, CUdevice *device, unsigned int flags,
                             struct ID3D11Device *d3dDevice);

#ifndef CUEMU_LIBRARY_BUILD
#define cuD3D11CtxCreate cuD3D11CtxCreate_v2
#endif
#endif

#ifdef __cplusplus
}
#endif

#endif
