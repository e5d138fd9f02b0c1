// Turns decoded video frames into a Direct3D 11 texture. Nothing here knows about cuemu.
#pragma once

#include "nv12.h"

#include <cuda_d3d11_interop.h>
#include <d3d11.h>
#include <wrl/client.h>

class FrameConverter
{
public:
    explicit FrameConverter(ID3D11Device *device);
    ~FrameConverter();
    FrameConverter(const FrameConverter &) = delete;
    FrameConverter &operator=(const FrameConverter &) = delete;

    // The texture follows the frame's size. The frame must be ready in `stream`.
    cudaError_t convert(const Nv12Frame &frame, cudaStream_t stream);

    // BGRA; null before the first frame.
    ID3D11Texture2D *texture() const;

private:
    cudaError_t fit(unsigned width, unsigned height);
    cudaError_t convert_mapped(const Nv12Frame &frame, cudaStream_t stream);
    void release();

    Microsoft::WRL::ComPtr<ID3D11Device> device_;
    Microsoft::WRL::ComPtr<ID3D11Texture2D> texture_;
    cudaGraphicsResource_t handle_ = nullptr;
    unsigned width_ = 0, height_ = 0;
};
