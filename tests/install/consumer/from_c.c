/* Writes a Direct3D 9 vertex buffer through CUDA, and reads it through Direct3D. */
#include <cuda_d3d9_interop.h>
#include <cuda_runtime.h>
#include <d3d9.h>
#include <stdio.h>

int main(void)
{
    D3DPRESENT_PARAMETERS present = {.BackBufferWidth = 16,
                                     .BackBufferHeight = 16,
                                     .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                     .Windowed = TRUE};
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    IDirect3DDevice9 *device;
    IDirect3DVertexBuffer9 *buffer;
    const int value = 1234;
    void *bytes;

    if (IDirect3D9_CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, GetDesktopWindow(),
                                D3DCREATE_HARDWARE_VERTEXPROCESSING, &present, &device) ||
        IDirect3DDevice9_CreateVertexBuffer(device, 64, 0, 0, D3DPOOL_DEFAULT, &buffer, NULL))
        return 1;

    IDirect3DResource9 *resource = (IDirect3DResource9 *)buffer;

    if (cudaD3D9SetDirect3DDevice(device, -1) || cudaD3D9RegisterResource(resource, 0) ||
        cudaD3D9MapResources(1, &resource) ||
        cudaD3D9ResourceGetMappedPointer(&bytes, resource, 0, 0) ||
        cudaMemcpy(bytes, &value, sizeof(value), cudaMemcpyHostToDevice) ||
        cudaD3D9UnmapResources(1, &resource) || cudaD3D9UnregisterResource(resource) ||
        IDirect3DVertexBuffer9_Lock(buffer, 0, 0, &bytes, D3DLOCK_READONLY))
        return 1;
    printf("C read %d from a vertex buffer\n", *(const int *)bytes);

    IDirect3DVertexBuffer9_Unlock(buffer);
    IDirect3DVertexBuffer9_Release(buffer);
    cudaDeviceReset();
    IDirect3DDevice9_Release(device);
    IDirect3D9_Release(direct3d);
    return 0;
}
