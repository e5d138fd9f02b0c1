#pragma once

#include <cuda_runtime.h>

// Rings over a colour ramp, as bytes R, G, B, A. The CPU uses it too, to check the GPU's work.
inline __host__ __device__ unsigned pattern(int x, int y, int width, int height, int tint)
{
    const int dx = 2 * x - width, dy = 2 * y - height;
    const unsigned red = 255 * x / width, green = 255 * y / height;
    const unsigned blue = ((dx * dx + dy * dy) / 48 + 40 * tint) & 255;

    return red | green << 8 | blue << 16 | 0xffu << 24;
}

void paint(void *texels, size_t pitch, int width, int height, int tint);
