#include "ramp.h"

__global__ void ramp(char *texels, size_t pitch, unsigned width)
{
    float *row = reinterpret_cast<float *>(texels + blockIdx.x * pitch);

    for (unsigned x = threadIdx.x; x < width; x += blockDim.x)
        row[x] = static_cast<float>(x + 1000 * blockIdx.x);
}

void ramp_launch(void *texels, size_t pitch, unsigned width, unsigned height)
{
    ramp<<<height, 128>>>(static_cast<char *>(texels), pitch, width);
}
