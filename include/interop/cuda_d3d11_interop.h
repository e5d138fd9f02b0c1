/* Direct3D 11 interop for the runtime API. Works with cuemu's CUDA headers or with NVIDIA's. */
#ifndef __CUDA_D3D11_INTEROP_H__
#define __CUDA_D3D11_INTEROP_H__

#include <cuda_runtime_api.h>
#ifndef CUEMU_LIBRARY_BUILD
#include <d3d11.h>
#endif

struct ID3D11Device;
struct ID3D11Resource;
struct IDXGIAdapter;

enum cudaD3D11DeviceList {
    cudaD3D11DeviceListAll = 1,
    cudaD3D11DeviceListCurrentFrame,
    cudaD3D11DeviceListNextFrame
};

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t cudaD3D11GetDevice(int *device, struct IDXGIAdapter *adapter);
cudaError_t cudaD3D11GetDevices(unsigned int *count, int *devices, unsigned int capacity,
                                struct ID3D11Device *d3dDevice, enum cudaD3D11DeviceList list);
cudaError_t cudaD3D11GetDirect3DDevice(struct ID3D11Device **d3dDevice);
cudaError_t cudaGraphicsD3D11RegisterResource(struct cudaGraphicsResource **handle,
                                              struct ID3D11Resource *resource, unsigned int flags);

/* A device of -1 picks the CUDA device behind d3dDevice. */
#ifdef __cplusplus
cudaError_t cudaD3D11SetDirect3DDevice(struct ID3D11Device *d3dDevice, int device = -1);
#else
cudaError_t cudaD3D11SetDirect3DDevice(struct ID3D11Device *d3dDevice, int device);
#endif

#ifdef __cplusplus
}
#endif

#endif
