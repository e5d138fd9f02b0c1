#include "nv12.h"

__device__ unsigned char to_byte(float value)
{
    return static_cast<unsigned char>(__float2int_rn(fminf(fmaxf(value, 0.0f), 255.0f)));
}

__global__ void nv12_to_bgra(Nv12Frame frame, cudaSurfaceObject_t target)
{
    const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned y = blockIdx.y * blockDim.y + threadIdx.y;

    if (x >= frame.width || y >= frame.height)
        return;

    const unsigned char *pair = frame.chroma + y / 2 * frame.pitch + (x & ~1u);
    const float luma = 1.164384f * static_cast<float>(frame.luma[y * frame.pitch + x] - 16);
    const float u = static_cast<float>(pair[0] - 128), v = static_cast<float>(pair[1] - 128);
    const uchar4 bgra =
        make_uchar4(to_byte(luma + 2.112402f * u), to_byte(luma - 0.213249f * u - 0.532909f * v),
                    to_byte(luma + 1.792741f * v), 255);

    surf2Dwrite(bgra, target, static_cast<int>(x * sizeof bgra), static_cast<int>(y));
}

void launch_nv12_to_bgra(const Nv12Frame &frame, cudaSurfaceObject_t target, cudaStream_t stream)
{
    const dim3 block(32, 8), grid((frame.width + 31) / 32, (frame.height + 7) / 8);

    nv12_to_bgra<<<grid, block, 0, stream>>>(frame, target);
}
