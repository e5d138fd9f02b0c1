/* Kernels of the kind that interop programs ship. */
#include "buffer.h"

enum { WIDTH = 50, HEIGHT = 22, PIXELS = WIDTH * HEIGHT, TILE = 16 };

static const dim3 tile(TILE, TILE), tiles((WIDTH + TILE - 1) / TILE, (HEIGHT + TILE - 1) / TILE);

/* Calls a picture's function for each pixel. */
template <class Picture, class Pixel> __global__ void draw(Picture picture, Pixel *pixels)
{
    int x = (int)(blockIdx.x * blockDim.x + threadIdx.x),
        y = (int)(blockIdx.y * blockDim.y + threadIdx.y);

    if (x < WIDTH && y < HEIGHT)
        pixels[y * WIDTH + x] = picture(x, y);
}

template <class Pixel, class Picture>
static void draw_case(Picture picture, struct bound bound = {})
{
    buffer<Pixel> pixels(PIXELS);

    draw<<<tiles, tile>>>(picture, pixels.items);
    pixels.end_case(bound);
}

static uchar4 noise_pixel(size_t i)
{
    uint64_t bits = noise(i);

    return make_uchar4(bits, bits >> 8, bits >> 16, bits >> 24);
}

__device__ int clamp(int value, int low, int high)
{
    return min(max(value, low), high);
}

__constant__ int blur_weights[3][3];

struct blur {
    const uchar4 *source;

    __device__ uchar4 operator()(int x, int y) const
    {
        int3 sum = make_int3(0, 0, 0);

        for (int j = 0; j < 3; j++) {
            for (int i = 0; i < 3; i++) {
                uchar4 texel = source[clamp(y + j - 1, 0, HEIGHT - 1) * WIDTH +
                                      clamp(x + i - 1, 0, WIDTH - 1)];

                sum.x += texel.x * blur_weights[j][i];
                sum.y += texel.y * blur_weights[j][i];
                sum.z += texel.z * blur_weights[j][i];
            }
        }
        return make_uchar4(sum.x / 17, sum.y / 17, sum.z / 17, 255);
    }
};

struct bgra_from_nv12 {
    const unsigned char *planes;

    __device__ uchar4 operator()(int x, int y) const
    {
        uchar2 chroma =
            reinterpret_cast<const uchar2 *>(planes + PIXELS)[y / 2 * (WIDTH / 2) + x / 2];
        float luma = 1.164F * (float)(planes[y * WIDTH + x] - 16);
        float u = (float)(chroma.x - 128), v = (float)(chroma.y - 128);

        return make_uchar4(clamp(__float2int_rn(fmaf(2.017F, u, luma)), 0, 255),
                           clamp(__float2int_rn(fmaf(-0.392F, u, fmaf(-0.813F, v, luma))), 0, 255),
                           clamp(__float2int_rn(fmaf(1.596F, v, luma)), 0, 255), 255);
    }
};

struct mandelbrot {
    __device__ int operator()(int x, int y) const
    {
        double cr = x / 16.0 - 2.25, ci = y / 8.0 - 1.25, r = 0, i = 0;
        int steps = 0;

        for (; steps < 60 && r * r + i * i < 4; steps++) {
            double next = r * r - i * i + cr;

            i = 2 * r * i + ci;
            r = next;
        }
        return steps;
    }
};

struct wave {
    float time;

    __device__ float operator()(int x, int y) const
    {
        return sinf((float)x * 0.16F + time) * cosf((float)y * 0.36F + time) / 2;
    }
};

struct median {
    const uchar4 *source;

    __device__ unsigned char operator()(int x, int y) const
    {
        unsigned char window[25];

        for (int n = 0, i; n < 25; n++) {
            unsigned char value = source[(y + n / 5) % HEIGHT * WIDTH + (x + n % 5) % WIDTH].y;

            for (i = n; i > 0 && window[i - 1] > value; i--)
                window[i] = window[i - 1];
            window[i] = value;
        }
        return window[12];
    }
};

struct shader {
    __device__ virtual int shade(int x) const = 0;
};

struct stripes : shader {
    __device__ int shade(int x) const override
    {
        return x % 3 ? x : -x;
    }
};

struct branching : shader {
    __device__ __noinline__ int shade(int x) const override
    {
        return x < 8 ? x : 3 * shade(x / 2) ^ shade(x / 3);
    }
};

struct virtual_calls {
    __device__ int operator()(int x, int y) const
    {
        stripes first;
        branching second;
        const shader *shaders[] = {&first, &second};

        return shaders[(x + y) % 2]->shade(x + y);
    }
};

__device__ unsigned brightest;

__global__ void histogram(const uchar4 *source, unsigned *bins)
{
    extern __shared__ unsigned partial[];
    unsigned sum = 0;

    partial[threadIdx.x] = 0;
    __syncthreads();
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < PIXELS;
         i += gridDim.x * blockDim.x) {
        atomicAdd(&partial[source[i].x % blockDim.x], 1);
        atomicMax(&brightest, source[i].y);
        sum += source[i].z;
    }
    for (int distance = warpSize / 2; distance; distance /= 2)
        sum += __shfl_down_sync(~0U, sum, distance);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], partial[threadIdx.x]);
    if (threadIdx.x % warpSize == 0)
        atomicAdd(&bins[blockDim.x], sum);
}

static void memory_run()
{
    static const int weights[3][3] = {{1, 2, 1}, {2, 5, 2}, {1, 2, 1}};
    buffer<uchar4> source(PIXELS, noise_pixel);

    REQUIRE(cudaMemcpyToSymbol(blur_weights, weights, sizeof weights));
    if (case_begin("picture: blur"))
        draw_case<uchar4>(blur{source.items});
    if (case_begin("picture: NV12 to BGRA"))
        draw_case<uchar4>(bgra_from_nv12{&source.items->x});
    if (case_begin("picture: Mandelbrot"))
        draw_case<int>(mandelbrot{});
    if (case_begin("picture: wave"))
        draw_case<float>(wave{0.7F}, {NUMBER_F32, 0, 0x1p-22});
    if (case_begin("picture: median"))
        draw_case<unsigned char>(median{source.items});
    if (case_begin("picture: virtual calls"))
        draw_case<int>(virtual_calls{});
    if (case_begin("picture: histogram")) {
        buffer<unsigned> bins(66);

        histogram<<<5, 64, 64 * sizeof(unsigned)>>>(source.items, bins.items);
        REQUIRE(cudaMemcpyFromSymbol(bins.items + 65, brightest, sizeof(unsigned), 0,
                                     cudaMemcpyDeviceToDevice));
        bins.end_case();
    }
}

enum { SIDE = 8, FETCH_KINDS = 9 };

/* The array that each kind of fetch needs. */
static const struct {
    const char *name;
    cudaExtent extent;
    unsigned flags;
} kinds[FETCH_KINDS] = {
    {"1D", {SIDE, 0, 0}, 0},
    {"2D", {SIDE, SIDE, 0}, 0},
    {"3D", {SIDE, SIDE, 3}, 0},
    {"layered 1D", {SIDE, 0, 3}, cudaArrayLayered},
    {"layered 2D", {SIDE, SIDE, 3}, cudaArrayLayered},
    {"cube", {SIDE, SIDE, 6}, cudaArrayCubemap},
    {"layered cube", {SIDE, SIDE, 18}, cudaArrayCubemap | cudaArrayLayered},
    {"2D with a level", {SIDE, SIDE, 0}, 0},
    {"2D gathered", {SIDE, SIDE, 0}, 0},
};

/* A surface function fills the array, and a texture function reads it. */
__global__ void paint(int kind, cudaSurfaceObject_t surface)
{
    int x = (int)threadIdx.x, y = (int)threadIdx.y, z = (int)blockIdx.x,
        at = x * (int)sizeof(uchar4);
    uchar4 texel = make_uchar4(x * 37 + y * y * 11, x * x * 5 + z * 41, y * 29 + z * 7, x ^ y ^ z);

    switch (kind) {
    case 0:
        return surf1Dwrite(texel, surface, at);
    case 2:
        return surf3Dwrite(texel, surface, at, y, z);
    case 3:
        return surf1DLayeredwrite(texel, surface, at, z);
    case 4:
        return surf2DLayeredwrite(texel, surface, at, y, z);
    case 5:
        return surfCubemapwrite(texel, surface, at, y, z);
    case 6:
        return surfCubemapLayeredwrite(texel, surface, at, y, z);
    default:
        texel.w += surf2Dread<uchar4>(surface, at, -1, cudaBoundaryModeZero).w;
        return surf2Dwrite(texel, surface, at, y);
    }
}

struct resample {
    int kind;
    cudaTextureObject_t texture;

    __device__ float4 fetch(float u, float v, float w, int layer) const
    {
        switch (kind) {
        case 0:
            return tex1D<float4>(texture, u);
        case 1:
            return tex2D<float4>(texture, u, v);
        case 2:
            return tex3D<float4>(texture, u, v, w);
        case 3:
            return tex1DLayered<float4>(texture, u, layer);
        case 4:
            return tex2DLayered<float4>(texture, u, v, layer);
        case 5:
            return texCubemap<float4>(texture, u, v, layer % 2 ? 1 : -1);
        case 6:
            return texCubemapLayered<float4>(texture, u, 1, v, layer);
        case 7:
            return tex2DLod<float4>(texture, u, v, 0);
        default:
            return tex2Dgather<float4>(texture, u, v, 1);
        }
    }

    __device__ float operator()(int x, int y) const
    {
        float4 texel = fetch((float)(x * 37 - 900) / 1024, (float)(y * 83 - 900) / 1024,
                             (float)(x + y) / 64, y % 3);
        const float channels[] = {texel.x, texel.y, texel.z, texel.w};

        return channels[(x + y) % 4];
    }
};

static void array_case(int kind)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<uchar4>();
    cudaExtent extent = kinds[kind].extent;
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaTextureDesc sampler = {{cudaAddressModeWrap, cudaAddressModeMirror, cudaAddressModeClamp},
                               cudaFilterModeLinear,
                               cudaReadModeNormalizedFloat};
    cudaSurfaceObject_t surface;
    cudaTextureObject_t texture;

    sampler.normalizedCoords = 1;
    REQUIRE(cudaMalloc3DArray(&resource.res.array.array, &format, extent,
                              kinds[kind].flags | cudaArraySurfaceLoadStore));
    REQUIRE(cudaCreateSurfaceObject(&surface, &resource));
    REQUIRE(cudaCreateTextureObject(&texture, &resource, &sampler, nullptr));
    paint<<<extent.depth ? extent.depth : 1, dim3(SIDE, extent.height ? SIDE : 1)>>>(kind, surface);
    draw_case<float>(resample{kind, texture});
    REQUIRE(cudaDestroyTextureObject(texture));
    REQUIRE(cudaDestroySurfaceObject(surface));
    REQUIRE(cudaFreeArray(resource.res.array.array));
}

void suite_run()
{
    functions_run();
    memory_run();
    for (int kind = 0; kind < FETCH_KINDS; kind++)
        if (case_begin("picture: paint and resample %s", kinds[kind].name))
            array_case(kind);
}
