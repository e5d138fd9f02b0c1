// Fills a Direct3D 11 buffer through Direct3D, and reads it through CUDA.
#include <cuda_d3d11_interop.h>
#include <cuda_runtime.h>
#include <d3d11.h>
#include <iostream>
#include <wrl/client.h>

int main()
{
    Microsoft::WRL::ComPtr<ID3D11Device> device;
    Microsoft::WRL::ComPtr<ID3D11Buffer> buffer;
    const int value = 5678;
    const D3D11_SUBRESOURCE_DATA data = {&value, 0, 0};
    const D3D11_BUFFER_DESC description = {
        sizeof(value), D3D11_USAGE_DEFAULT, D3D11_BIND_VERTEX_BUFFER, 0, 0, 0};
    cudaGraphicsResource_t resource;
    void *bytes;
    size_t size;
    int read = 0;

    if (D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0,
                          D3D11_SDK_VERSION, &device, nullptr, nullptr) ||
        device->CreateBuffer(&description, &data, &buffer) ||
        cudaGraphicsD3D11RegisterResource(&resource, buffer.Get(), 0) ||
        cudaGraphicsMapResources(1, &resource) ||
        cudaGraphicsResourceGetMappedPointer(&bytes, &size, resource) ||
        cudaMemcpy(&read, bytes, sizeof(read), cudaMemcpyDeviceToHost) ||
        cudaGraphicsUnmapResources(1, &resource) || cudaGraphicsUnregisterResource(resource))
        return 1;
    std::cout << "C++ read " << read << " from a buffer\n";
    return 0;
}
