#include "converter.h"

FrameConverter::FrameConverter(ID3D11Device *device) : device_(device)
{
}

FrameConverter::~FrameConverter()
{
    release();
}

ID3D11Texture2D *FrameConverter::texture() const
{
    return texture_.Get();
}

void FrameConverter::release()
{
    if (handle_)
        cudaGraphicsUnregisterResource(handle_);
    handle_ = nullptr;
    texture_.Reset();
}

cudaError_t FrameConverter::fit(unsigned width, unsigned height)
{
    const D3D11_TEXTURE2D_DESC desc = {width,
                                       height,
                                       1,
                                       1,
                                       DXGI_FORMAT_B8G8R8A8_UNORM,
                                       {1, 0},
                                       D3D11_USAGE_DEFAULT,
                                       D3D11_BIND_SHADER_RESOURCE};

    if (handle_ && width == width_ && height == height_)
        return cudaSuccess;
    release();
    const HRESULT created = device_->CreateTexture2D(&desc, nullptr, &texture_);
    if (FAILED(created))
        return created == E_OUTOFMEMORY ? cudaErrorMemoryAllocation : cudaErrorInvalidValue;
    width_ = width;
    height_ = height;

    const cudaError_t error = cudaGraphicsD3D11RegisterResource(
        &handle_, texture_.Get(), cudaGraphicsRegisterFlagsSurfaceLoadStore);
    return error ? error
                 : cudaGraphicsResourceSetMapFlags(handle_, cudaGraphicsMapFlagsWriteDiscard);
}

// The array, and so the surface on it, is good for this map only.
cudaError_t FrameConverter::convert_mapped(const Nv12Frame &frame, cudaStream_t stream)
{
    cudaResourceDesc resource = {};
    cudaSurfaceObject_t surface = 0;

    resource.resType = cudaResourceTypeArray;
    cudaError_t error =
        cudaGraphicsSubResourceGetMappedArray(&resource.res.array.array, handle_, 0, 0);
    if (!error)
        error = cudaCreateSurfaceObject(&surface, &resource);
    if (error)
        return error;
    launch_nv12_to_bgra(frame, surface, stream);
    error = cudaStreamSynchronize(stream);
    cudaDestroySurfaceObject(surface);
    return error;
}

cudaError_t FrameConverter::convert(const Nv12Frame &frame, cudaStream_t stream)
{
    cudaError_t error = fit(frame.width, frame.height);

    if (!error)
        error = cudaGraphicsMapResources(1, &handle_, stream);
    if (error)
        return error;
    error = convert_mapped(frame, stream);

    const cudaError_t unmapped = cudaGraphicsUnmapResources(1, &handle_, stream);
    return error ? error : unmapped;
}
