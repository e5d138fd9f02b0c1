#include "kernels.h"

__device__ unsigned sink;

__global__ void fill(char *first, size_t pitch, unsigned width, unsigned height, unsigned value)
{
    const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned y = blockIdx.y * blockDim.y + threadIdx.y;

    if (x < width && y < height)
        reinterpret_cast<unsigned *>(first + y * pitch)[x] = value;
}

__global__ void scatter(unsigned *first, size_t stride)
{
    first[threadIdx.x * stride] = 1;
}

__global__ void increment(unsigned *first)
{
    first[threadIdx.x]++;
}

__global__ void gather(const unsigned *first)
{
    atomicAdd(&sink, first[threadIdx.x]);
}

__global__ void shared_store(int index)
{
    __shared__ volatile unsigned words[16];

    words[index] = 1;
    sink = words[0];
}

__global__ void neighbour_store(int index)
{
    __shared__ volatile unsigned before[16], after[16];

    before[0] = 1;
    after[index] = 1;
    sink = before[0];
}

__global__ void heap_store(unsigned index, bool frees_first)
{
    auto *words = static_cast<unsigned *>(malloc(64));

    if (frees_first)
        free(words);
    static_cast<volatile unsigned *>(words)[index] = 1;
    if (!frees_first)
        free(words);
}

__global__ void surface_store(cudaSurfaceObject_t surface, int x_bytes)
{
    surf2Dwrite(0x01010101u, surface, x_bytes, 0);
}

__global__ void texture_read(cudaTextureObject_t texture, float x, float y)
{
    sink = tex2D<uchar4>(texture, x, y).x;
}

__global__ void linear_fetch(cudaTextureObject_t texture, int index, unsigned *out)
{
    *out = tex1Dfetch<unsigned>(texture, index);
}

void launch_fill(void *first, size_t pitch, unsigned width, unsigned height, unsigned value,
                 cudaStream_t stream)
{
    const dim3 grid((width + 15) / 16, (height + 15) / 16);

    fill<<<grid, dim3(16, 16), 0, stream>>>(static_cast<char *>(first), pitch, width, height,
                                            value);
}

void launch_scatter(void *first, unsigned stride, unsigned count, cudaStream_t stream)
{
    scatter<<<1, count, 0, stream>>>(static_cast<unsigned *>(first), stride);
}

void launch_increment(void *first, unsigned count)
{
    increment<<<1, count>>>(static_cast<unsigned *>(first));
}

void launch_read(const void *first, unsigned count, cudaStream_t stream)
{
    gather<<<1, count, 0, stream>>>(static_cast<const unsigned *>(first));
}

void launch_shared_store(int index)
{
    shared_store<<<1, 1>>>(index);
}

void launch_neighbour_store(int index)
{
    neighbour_store<<<1, 1>>>(index);
}

void launch_heap_store(unsigned index, bool frees_first)
{
    heap_store<<<1, 1>>>(index, frees_first);
}

void launch_surface_store(cudaSurfaceObject_t surface, int x_bytes)
{
    surface_store<<<1, 1>>>(surface, x_bytes);
}

void launch_texture_read(cudaTextureObject_t texture, float x, float y)
{
    texture_read<<<1, 1>>>(texture, x, y);
}

void launch_linear_fetch(cudaTextureObject_t texture, int index, void *out)
{
    linear_fetch<<<1, 1>>>(texture, index, static_cast<unsigned *>(out));
}
