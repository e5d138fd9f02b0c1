#include "course.h"

__device__ unsigned sampled;

__global__ void fill_kernel(unsigned *words, unsigned count, unsigned value)
{
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;

    if (i < count)
        words[i] = value;
}

__global__ void add_kernel(unsigned *words, unsigned count, unsigned value)
{
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;

    if (i < count)
        words[i] += value;
}

__device__ unsigned stripe_at(unsigned x)
{
    return x / 10 % 2 ? white : black;
}

// These two have a block for each row, and a thread for each texel.
__global__ void stripes_kernel(char *texels, size_t pitch)
{
    reinterpret_cast<unsigned *>(texels + blockIdx.x * pitch)[threadIdx.x] = stripe_at(threadIdx.x);
}

__global__ void surface_kernel(cudaSurfaceObject_t surface, unsigned x_step)
{
    surf2Dwrite(stripe_at(threadIdx.x), surface, static_cast<int>(threadIdx.x * x_step),
                static_cast<int>(blockIdx.x));
}

__global__ void sample_kernel(cudaTextureObject_t texture, float x, float y)
{
    sampled = __float2uint_rn(255 * tex2D<float4>(texture, x, y).x);
}

void fill(void *words, unsigned count, unsigned value, cudaStream_t stream)
{
    fill_kernel<<<(count + 255) / 256, 256, 0, stream>>>(static_cast<unsigned *>(words), count,
                                                         value);
}

void add(void *words, unsigned count, unsigned value, cudaStream_t stream)
{
    add_kernel<<<(count + 255) / 256, 256, 0, stream>>>(static_cast<unsigned *>(words), count,
                                                        value);
}

void stripes(void *texels, size_t pitch, unsigned width, unsigned height)
{
    stripes_kernel<<<height, width>>>(static_cast<char *>(texels), pitch);
}

void stripes(cudaSurfaceObject_t surface, unsigned x_step, unsigned width, unsigned height)
{
    surface_kernel<<<height, width>>>(surface, x_step);
}

unsigned sample(cudaTextureObject_t texture, float x, float y)
{
    unsigned value = 0;

    sample_kernel<<<1, 1>>>(texture, x, y);
    must(cudaMemcpyFromSymbol(&value, sampled, sizeof value));
    return value;
}
