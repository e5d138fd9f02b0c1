// One job, done with the legacy calls and with the graphics calls that replaced them.
#include "demo/paint.h"
#include "must.h"

#include <cuda_d3d10_interop.h>
#include <d3d10.h>
#include <wrl/client.h>

#include <vector>

using Microsoft::WRL::ComPtr;

const int width = 300, height = 200;
const size_t row_bytes = size_t{width} * 4;

// The legacy calls name the resource by its Direct3D pointer, and give a pointer to its texels.
static void paint_with_legacy_calls(ID3D10Resource *texture)
{
    void *texels;
    size_t pitch;

    must(cudaD3D10RegisterResource(texture, cudaD3D10RegisterFlagsNone));
    must(cudaD3D10ResourceSetMapFlags(texture, cudaD3D10MapFlagsWriteDiscard));
    must(cudaD3D10MapResources(1, &texture));
    must(cudaD3D10ResourceGetMappedPointer(&texels, texture, 0));
    must(cudaD3D10ResourceGetMappedPitch(&pitch, nullptr, texture, 0));
    paint(texels, pitch, width, height, 0);
    must(cudaD3D10UnmapResources(1, &texture));
    must(cudaD3D10UnregisterResource(texture));
}

// The graphics calls use a handle, and a texture maps only as an array. So the same kernel paints
// linear memory, which is then copied.
static void paint_with_graphics_calls(ID3D10Resource *texture)
{
    cudaGraphicsResource_t handle;
    cudaArray_t array;
    void *texels;
    size_t pitch;

    must(cudaMallocPitch(&texels, &pitch, row_bytes, height));
    must(cudaGraphicsD3D10RegisterResource(&handle, texture, cudaGraphicsRegisterFlagsNone));
    must(cudaGraphicsResourceSetMapFlags(handle, cudaGraphicsMapFlagsWriteDiscard));
    must(cudaGraphicsMapResources(1, &handle));
    must(cudaGraphicsSubResourceGetMappedArray(&array, handle, 0, 0));
    paint(texels, pitch, width, height, 0);
    must(cudaMemcpy2DToArray(array, 0, 0, texels, pitch, row_bytes, height,
                             cudaMemcpyDeviceToDevice));
    must(cudaGraphicsUnmapResources(1, &handle));
    must(cudaGraphicsUnregisterResource(handle));
    must(cudaFree(texels));
}

static std::vector<unsigned> painted_by(ID3D10Device *device, void (*painter)(ID3D10Resource *))
{
    const D3D10_TEXTURE2D_DESC desc = {width,
                                       height,
                                       1,
                                       1,
                                       DXGI_FORMAT_R8G8B8A8_UNORM,
                                       {1, 0},
                                       D3D10_USAGE_DEFAULT,
                                       D3D10_BIND_SHADER_RESOURCE};
    std::vector<unsigned> texels(size_t{width} * height);
    ComPtr<ID3D10Texture2D> texture;

    must(device->CreateTexture2D(&desc, nullptr, &texture));
    painter(texture.Get());
    must(cuemu_read_subresource(texture.Get(), 0, texels.data(), row_bytes * height));
    return texels;
}

int main()
{
    ComPtr<ID3D10Device> device;

    must(D3D10CreateDevice(nullptr, D3D10_DRIVER_TYPE_HARDWARE, nullptr, 0, D3D10_SDK_VERSION,
                           &device));
    const auto legacy = painted_by(device.Get(), paint_with_legacy_calls);
    const auto graphics = painted_by(device.Get(), paint_with_graphics_calls);
    const bool agree =
        legacy == graphics && legacy.back() == pattern(width - 1, height - 1, width, height, 0);

    std::puts(agree ? "Both APIs painted the same picture." : "The pictures differ.");
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
