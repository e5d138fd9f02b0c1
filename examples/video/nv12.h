#pragma once

#include <cuda_runtime.h>

// A decoded frame in device memory: rows of luma, then half as many rows of U and V pairs.
struct Nv12Frame {
    const unsigned char *luma;
    const unsigned char *chroma;
    size_t pitch;
    unsigned width, height;
};

// BT.709, limited range.
void launch_nv12_to_bgra(const Nv12Frame &frame, cudaSurfaceObject_t target, cudaStream_t stream);
