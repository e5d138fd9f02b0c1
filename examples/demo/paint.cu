#include "paint.h"

__global__ void paint_kernel(char *texels, size_t pitch, int width, int height, int tint)
{
    const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);

    if (x < width && y < height) {
        unsigned *row = reinterpret_cast<unsigned *>(texels + y * pitch);

        row[x] = pattern(x, y, width, height, tint);
    }
}

void paint(void *texels, size_t pitch, int width, int height, int tint)
{
    const dim3 block(16, 16), grid((width + 15) / 16, (height + 15) / 16);

    paint_kernel<<<grid, block>>>(static_cast<char *>(texels), pitch, width, height, tint);
}
