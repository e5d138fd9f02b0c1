#include "pitch.h"

#define KERNEL(name, in, out) __kernel void name(in, out, int width, int height)
#define GLOBAL __global
#define SHARED __local
#define THREAD_X (int)get_global_id(0)
#define THREAD_Y (int)get_global_id(1)
#define TEXTURE __read_only image2d_t
#define SURFACE __write_only image2d_t
#define SAMPLE(texture, x, y) read_imagef(texture, bilinear, (float2)(x, y))
#define STORE(surface, x, y, pixel) write_imageui(surface, (int2)(x, y), convert_uint4(pixel))

/* OpenCL 1.2 has no shuffles, so its programs go through local memory. */
#define SHUFFLE_DOWN(value, distance) \
    (exchange[get_local_id(0)] = value, __syncthreads(), shuffled = exchange[get_local_id(0) + distance], __syncthreads(), shuffled)
#define SHUFFLE_SPACE(threads) __local float exchange[threads + 32]; float shuffled

#define threadIdx ((int2)(get_local_id(0), get_local_id(1)))
#define blockIdx ((int2)(get_group_id(0), get_group_id(1)))
#define blockDim ((int2)(get_local_size(0), get_local_size(1)))
#define __syncthreads() barrier(CLK_LOCAL_MEM_FENCE)
#define atomicAdd atomic_add
#define make_float4(x, y, z, w) (float4)(x, y, z, w)
#define make_uchar4(x, y, z, w) (uchar4)((uchar)(x), (uchar)(y), (uchar)(z), (uchar)(w))
#define sinf sin
#define cosf cos
#define sqrtf sqrt
#define fminf fmin
#define fmaxf fmax

__constant sampler_t bilinear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

#include "cooperative.h"
#include "independent.h"
