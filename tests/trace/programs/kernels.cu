#include "kernels.h"

static __device__ void number(unsigned *texels, size_t pitch, int width, int height)
{
    const int x = (int)threadIdx.x, y = (int)blockIdx.x;

    if (x < width && y < height)
        ((unsigned *)((char *)texels + y * pitch))[x] = x + 1000 * y;
}

// The width comes first, and can equal the pitch in either unit.
__global__ void by_bytes(unsigned *texels, int row_bytes, int height, int pitch)
{
    if (4 * (int)threadIdx.x < row_bytes)
        number(texels, pitch, 1024, height);
}

__global__ void by_elements(unsigned *texels, int width, int height, int pitch)
{
    number(texels, pitch * sizeof *texels, width, height);
}

__global__ void by_struct(Image image)
{
    number(image.texels, image.pitch, image.width, image.height);
}

__constant__ Image target;

__global__ void by_symbol()
{
    number(target.texels, target.pitch, target.width, target.height);
}

void number_by_bytes(const Image &image)
{
    by_bytes<<<image.height, 128>>>(image.texels, 4 * image.width, image.height, (int)image.pitch);
}

void number_by_elements(const Image &image)
{
    by_elements<<<image.height, 128>>>(image.texels, image.width, image.height,
                                       (int)(image.pitch / 4));
}

void number_by_struct(const Image &image)
{
    by_struct<<<image.height, 128>>>(image);
}

void number_by_symbol(const Image &image)
{
    cudaMemcpyToSymbol(target, &image, sizeof image);
    by_symbol<<<image.height, 128>>>();
}

__global__ void twice(unsigned *words)
{
    words[threadIdx.x] *= 2;
}

void double_words(unsigned *words, int count, cudaStream_t stream)
{
    twice<<<1, count, 0, stream>>>(words);
}

__managed__ int total = 40;

__global__ void add(int amount)
{
    total += amount;
}

int add_to_managed(int amount)
{
    total++;
    add<<<1, 1>>>(amount - 1);
    cudaDeviceSynchronize();
    return total;
}

texture<float, 1> line;

__global__ void sample(float *result)
{
    *result = tex1D(line, 1.25f);
}

float sample_reference(cudaArray_t array, cudaTextureFilterMode filter)
{
    float *device = nullptr, result = 0;

    cudaMalloc(&device, sizeof result);
    cudaBindTextureToArray(line, array);
    line.filterMode = filter;
    sample<<<1, 1>>>(device);
    cudaMemcpy(&result, device, sizeof result, cudaMemcpyDeviceToHost);
    cudaFree(device);
    return result;
}
