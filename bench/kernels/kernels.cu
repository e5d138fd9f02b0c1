#include "pitch.h"

#define UNUSED __attribute__((unused))
#define KERNEL(name, in, out) \
    extern "C" __global__ void name(in UNUSED, out, int width, int height UNUSED)
#define GLOBAL
#define SHARED __shared__
#define THREAD_X (int)(blockIdx.x * blockDim.x + threadIdx.x)
#define THREAD_Y (int)(blockIdx.y * blockDim.y + threadIdx.y)
#define TEXTURE cudaTextureObject_t
#define SURFACE cudaSurfaceObject_t
#define SAMPLE(texture, x, y) tex2D<float4>(texture, x, y)
#define STORE(surface, x, y, pixel) surf2Dwrite(pixel, surface, (x)*4, y)
#define SHUFFLE_SPACE(threads)
#define SHUFFLE_DOWN(value, distance) __shfl_down_sync(~0U, value, distance)

#include "cooperative.h"
#include "independent.h"
