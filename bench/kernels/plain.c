/* The kernels as a C programmer would run them on one thread. These also give the right answers. */
#include "job.h"
#include "pitch.h"

#include <math.h>

typedef struct {
    float x, y, z, w;
} float4;

typedef struct {
    unsigned char x, y, z, w;
} uchar4;

#define make_float4(...) ((float4){__VA_ARGS__})
#define make_uchar4(...) ((uchar4){__VA_ARGS__})

static int min(int a, int b)
{
    return a < b ? a : b;
}

static int max(int a, int b)
{
    return a > b ? a : b;
}

/* The C library's versions handle NaN in a call, which would make this peer needlessly slow. */
#define fminf(a, b) smaller(a, b)
#define fmaxf(a, b) (-smaller(-(a), -(b)))

static float smaller(float a, float b)
{
    return a < b ? a : b;
}

static inline float4 sample(const uchar4 *texels, int width, int height, float x, float y)
{
    const float left = floorf(x - 0.5F), top = floorf(y - 0.5F);
    const float across = x - 0.5F - left, down = y - 0.5F - top;
    float4 sum = {0};

    for (int j = 0; j < 2; j++) {
        for (int i = 0; i < 2; i++) {
            const uchar4 texel = texels[min(max((int)top + j, 0), height - 1) * width +
                                        min(max((int)left + i, 0), width - 1)];
            const float weight = (i ? across : 1 - across) * (j ? down : 1 - down) * (1.0F / 255);

            sum.x += weight * (float)texel.x;
            sum.y += weight * (float)texel.y;
            sum.z += weight * (float)texel.z;
            sum.w += weight * (float)texel.w;
        }
    }
    return sum;
}

#define UNUSED __attribute__((unused))
#define KERNEL(name, input, output)                                                            \
    static inline void name(input, output, int width, int height, int THREAD_X, int THREAD_Y); \
    void plain_##name(const void *in, void *out, int width, int height)                        \
    {                                                                                          \
        for (int y = 0; y < height; y++) {                                                     \
            for (int x = 0; x < width; x++)                                                    \
                name(in, out, width, height, x, y);                                            \
        }                                                                                      \
    }                                                                                          \
    static inline __attribute__((always_inline)) void name(                                    \
        input UNUSED, output, int width, int height UNUSED, int THREAD_X, int THREAD_Y UNUSED)
#define GLOBAL
#define TEXTURE const uchar4 *
#define SURFACE uchar4 *
#define SAMPLE(texture, x, y) sample(texture, width, height, x, y)
#define STORE(surface, x, y, pixel) (surface[(y)*width + (x)] = pixel)

#include "independent.h"

static void sum_groups(const float *in, float *out, int count, int group)
{
    for (int i = 0; i < count; i++)
        out[i / group] = (i % group ? out[i / group] : 0) + in[i];
}

void plain_reduction(const void *in, void *out, int width, int height)
{
    sum_groups(in, out, width * height, 256);
}

void plain_warp_reduction(const void *in, void *out, int width, int height)
{
    sum_groups(in, out, width * height, 32);
}

void plain_histogram(const void *in, void *out, int width, int height)
{
    for (int i = 0; i < width * height; i++)
        ((int *)out)[((const unsigned char *)in)[i]]++;
}

void plain_transpose(const void *in, void *out, int width, int height)
{
    for (int i = 0; i < width * height; i++)
        ((float *)out)[i % width * height + i / width] = ((const float *)in)[i];
}

void plain_matrix_product(const void *in, void *out, int width, int height)
{
    const float *a = in, *b = a + (size_t)width * height;

    for (int i = 0; i < width * height; i++) {
        float sum = 0;

        for (int k = 0; k < width; k++)
            sum += a[i / width * width + k] * b[k * width + i % width];
        ((float *)out)[i] = sum;
    }
}
