// Every shape of texture and surface, through objects and, under clang, through references.
#include "check.h"

// Texel (x, y, z) of level `level` holds this. z also counts layers and faces.
static __host__ __device__ float mark(int x, int y = 0, int z = 0, int level = 0)
{
    return (float)(1 + x + 10 * y + 100 * z + 10000 * level);
}

static void array_fill(cudaArray_t array, cudaExtent extent, int level = 0)
{
    const size_t height = extent.height ? extent.height : 1,
                 depth = extent.depth ? extent.depth : 1;
    float *texels = test_array<float>(extent.width * height * depth);
    cudaMemcpy3DParms copy = {};

    for (size_t i = 0; i < extent.width * height * depth; i++)
        texels[i] = mark((int)(i % extent.width), (int)(i / extent.width % height),
                         (int)(i / extent.width / height), level);
    copy.srcPtr = make_cudaPitchedPtr(texels, extent.width * sizeof(float), extent.width, height);
    copy.dstArray = array;
    copy.extent = make_cudaExtent(extent.width, height, depth);
    copy.kind = cudaMemcpyDefault;
    CHECK_CUDA(cudaMemcpy3D(&copy));
}

enum { LINE, PLANE, VOLUME, LINES, PLANES, CUBE, CUBES, SHAPE_COUNT };

static const struct {
    cudaExtent extent;
    unsigned flags;
} shapes[SHAPE_COUNT] = {
    {{4, 0, 0}, 0},
    {{4, 4, 0}, 0},
    {{4, 4, 4}, 0},
    {{4, 0, 3}, cudaArrayLayered},
    {{4, 4, 3}, cudaArrayLayered},
    {{4, 4, 6}, cudaArrayCubemap},
    {{4, 4, 12}, cudaArrayCubemap | cudaArrayLayered},
};

template <class Texel> static cudaArray_t array_create(int shape, unsigned flags = 0)
{
    const cudaChannelFormatDesc channels = cudaCreateChannelDesc<Texel>();
    cudaArray_t array = nullptr;

    CHECK_CUDA(
        cudaMalloc3DArray(&array, &channels, shapes[shape].extent, shapes[shape].flags | flags));
    return array;
}

static cudaArray_t marked_array(int shape, unsigned flags = 0)
{
    cudaArray_t array = array_create<float>(shape, flags);

    array_fill(array, shapes[shape].extent);
    return array;
}

static cudaMipmappedArray_t marked_mipmap(int shape)
{
    const cudaChannelFormatDesc channels = cudaCreateChannelDesc<float>();
    cudaExtent extent = shapes[shape].extent;
    cudaMipmappedArray_t mipmap = nullptr;

    CHECK_CUDA(cudaMallocMipmappedArray(&mipmap, &channels, extent, 2, shapes[shape].flags));
    for (int level = 0; level < 2; level++) {
        cudaArray_t array = nullptr;

        CHECK_CUDA(cudaGetMipmappedArrayLevel(&array, mipmap, level));
        array_fill(array, extent, level);
        extent = make_cudaExtent(extent.width / 2, extent.height / 2,
                                 shape == VOLUME ? extent.depth / 2 : extent.depth);
    }
    return mipmap;
}

static cudaResourceDesc resource_from_array(cudaArray_t array)
{
    cudaResourceDesc resource = {};

    resource.res.array.array = array;
    return resource;
}

static cudaTextureObject_t texture_create(const cudaResourceDesc &resource,
                                          const cudaTextureDesc &sampling = {})
{
    cudaTextureObject_t object = 0;

    CHECK_CUDA(cudaCreateTextureObject(&object, &resource, &sampling, nullptr));
    return object;
}

static cudaSurfaceObject_t surface_create(cudaArray_t array)
{
    const cudaResourceDesc resource = resource_from_array(array);
    cudaSurfaceObject_t object = 0;

    CHECK_CUDA(cudaCreateSurfaceObject(&object, &resource));
    return object;
}

struct handles {
    unsigned long long of[SHAPE_COUNT];
};

// (x, y, z) is texel (1, 2, 3) of level 0, and (0, 1, 1) of level 1. On the +z face of a cube,
// which is face 4, (-.25, -.25, 1) is the same place.
static __global__ void shapes_fetch(notebook *notebooks, handles textures)
{
    const unsigned long long *of = textures.of;
    const float x = .375f, y = .625f, z = .875f, s = -.25f;
    const float2 across = {.5f, 0}, down = {0, .5f};
    const float4 none = {};
    float stored;

    SAME(tex1D<float>(of[LINE], x), mark(1));
    SAME(tex2D<float>(of[PLANE], x, y), mark(1, 2));
    SAME(tex3D<float>(of[VOLUME], x, y, z), mark(1, 2, 3));
    SAME(tex1DLayered<float>(of[LINES], x, 2), mark(1, 0, 2));
    SAME(tex2DLayered<float>(of[PLANES], x, y, 1), mark(1, 2, 1));
    SAME(texCubemap<float>(of[CUBE], s, s, 1), mark(1, 2, 4));
    SAME(texCubemapLayered<float>(of[CUBES], s, s, 1, 1), mark(1, 2, 10));

    SAME(tex1DLod<float>(of[LINE], x, 1), mark(0, 0, 0, 1));
    SAME(tex2DLod<float>(of[PLANE], x, y, 1), mark(0, 1, 0, 1));
    SAME(tex3DLod<float>(of[VOLUME], x, y, z, 1), mark(0, 1, 1, 1));
    SAME(tex1DLayeredLod<float>(of[LINES], x, 2, 1), mark(0, 0, 2, 1));
    SAME(tex2DLayeredLod<float>(of[PLANES], x, y, 2, 1), mark(0, 1, 2, 1));
    SAME(texCubemapLod<float>(of[CUBE], s, s, 1, 1), mark(0, 1, 4, 1));
    SAME(texCubemapLayeredLod<float>(of[CUBES], s, s, 1, 1, 1), mark(0, 1, 10, 1));

    SAME(tex1DGrad<float>(of[LINE], x, .5f, 0), mark(0, 0, 0, 1));
    SAME(tex2DGrad<float>(of[PLANE], x, y, across, down), mark(0, 1, 0, 1));
    SAME(tex3DGrad<float>(of[VOLUME], x, y, z, none, {0, 0, .5f, 0}), mark(0, 1, 1, 1));
    SAME(tex1DLayeredGrad<float>(of[LINES], x, 2, 0, .5f), mark(0, 0, 2, 1));
    SAME(tex2DLayeredGrad<float>(of[PLANES], x, y, 2, across, down), mark(0, 1, 2, 1));
    SAME(texCubemapGrad<float>(of[CUBE], s, s, 1, none, none), mark(1, 2, 4));
    SAME(texCubemapLayeredGrad<float>(of[CUBES], s, s, 1, 1, none, none), mark(1, 2, 10));

    tex2D(&stored, of[PLANE], y, x);
    SAME(stored, mark(2, 1));
}

TEST(texture_objects_of_every_shape)
{
    cudaTextureDesc sampling = {};
    handles textures;

    sampling.normalizedCoords = 1;
    sampling.maxMipmapLevelClamp = 1;
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        cudaResourceDesc resource = {};

        resource.resType = cudaResourceTypeMipmappedArray;
        resource.res.mipmap.mipmap = marked_mipmap(shape);
        textures.of[shape] = texture_create(resource, sampling);
    }
    CHECK_KERNEL(1, shapes_fetch, textures);
}

template <class Texel> static cudaTextureObject_t linear_texture(Texel second)
{
    Texel *texels = nullptr;
    cudaResourceDesc resource = {};

    CHECK_CUDA(cudaMalloc(&texels, 2 * sizeof(Texel)));
    CHECK_CUDA(cudaMemcpy(texels + 1, &second, sizeof(Texel), cudaMemcpyHostToDevice));
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {texels, cudaCreateChannelDesc<Texel>(), 2 * sizeof(Texel)};
    return texture_create(resource);
}

static __global__ void types_fetch(notebook *notebooks, handles textures)
{
    const float4 gathered = tex2Dgather<float4>(textures.of[5], 1, 2);

    SAME(tex1Dfetch<signed char>(textures.of[0], 1), -3);
    SAME(tex1Dfetch<uchar4>(textures.of[1], 1), make_uchar4(1, 2, 3, 250));
    SAME(tex1Dfetch<short2>(textures.of[2], 1), make_short2(-300, 7));
    SAME(tex1Dfetch<uint1>(textures.of[3], 1).x, 0xfedcba98);
    SAME(tex1Dfetch<float4>(textures.of[4], 1).w, 4.5f);
    SAME(make_float2(gathered.x, gathered.y), make_float2(mark(0, 2), mark(1, 2)));
    SAME(make_float2(gathered.z, gathered.w), make_float2(mark(1, 1), mark(0, 1)));
}

TEST(texel_types_and_gather)
{
    const handles textures = {
        {linear_texture<signed char>(-3), linear_texture(make_uchar4(1, 2, 3, 250)),
         linear_texture(make_short2(-300, 7)), linear_texture(0xfedcba98u),
         linear_texture(make_float4(1, 2, 3, 4.5f)),
         texture_create(resource_from_array(marked_array(PLANE, cudaArrayTextureGather)))}};
    const cudaChannelFormatDesc halves = cudaCreateChannelDescHalf2();

    CHECK_KERNEL(1, types_fetch, textures);
    CHECK(halves.y == 16 && halves.z == 0 && halves.f == cudaChannelFormatKindFloat);
    CHECK(cudaCreateChannelDesc<float3>().f == cudaChannelFormatKindNone);
}

// Each store copies a texel to x = 0 of the same row.
static __global__ void shapes_store(notebook *notebooks, handles surfaces)
{
    const unsigned long long *of = surfaces.of;

    surf1Dwrite(surf1Dread<float>(of[LINE], 4), of[LINE], 0);
    surf2Dwrite(surf2Dread<float>(of[PLANE], 4, 2), of[PLANE], 0, 2);
    surf3Dwrite(surf3Dread<float>(of[VOLUME], 4, 2, 3), of[VOLUME], 0, 2, 3);
    surf1DLayeredwrite(surf1DLayeredread<float>(of[LINES], 4, 2), of[LINES], 0, 2);
    surf2DLayeredwrite(surf2DLayeredread<float>(of[PLANES], 4, 2, 1), of[PLANES], 0, 2, 1);
    surfCubemapwrite(surfCubemapread<float>(of[CUBE], 4, 2, 5), of[CUBE], 0, 2, 5);
    surfCubemapLayeredwrite(surfCubemapLayeredread<float>(of[CUBES], 4, 2, 9), of[CUBES], 0, 2, 9);
    SAME(surf2Dread<float>(of[PLANE], 400, 1, cudaBoundaryModeClamp), mark(3, 1));
    SAME(surf2Dread<float>(of[PLANE], 400, 1, cudaBoundaryModeZero), 0.f);
}

static __global__ void shapes_load(notebook *notebooks, handles surfaces)
{
    const unsigned long long *of = surfaces.of;
    float stored;

    SAME(surf1Dread<float>(of[LINE], 0), mark(1));
    SAME(surf3Dread<float>(of[VOLUME], 0, 2, 3), mark(1, 2, 3));
    SAME(surf1DLayeredread<float>(of[LINES], 0, 2), mark(1, 0, 2));
    SAME(surf2DLayeredread<float>(of[PLANES], 0, 2, 1), mark(1, 2, 1));
    SAME(surfCubemapread<float>(of[CUBE], 0, 2, 5), mark(1, 2, 5));
    SAME(surfCubemapLayeredread<float>(of[CUBES], 0, 2, 9), mark(1, 2, 9));
    surf2Dread(&stored, of[PLANE], 0, 2);
    SAME(stored, mark(1, 2));
}

TEST(surface_objects_of_every_shape)
{
    handles surfaces;

    for (int shape = 0; shape < SHAPE_COUNT; shape++)
        surfaces.of[shape] = surface_create(marked_array(shape, cudaArraySurfaceLoadStore));
    CHECK_KERNEL(1, shapes_store, surfaces);
    CHECK_KERNEL(1, shapes_load, surfaces);
}

template <class Texel> __global__ void texel_copy(cudaSurfaceObject_t object)
{
    surf2Dwrite(surf2Dread<Texel>(object, 0, 0), object, sizeof(Texel), 0);
}

template <class Texel> static void texel_size_check(Texel texel)
{
    cudaArray_t array = array_create<Texel>(PLANE, cudaArraySurfaceLoadStore);
    Texel row[3] = {texel};
    const Texel expected[3] = {texel, texel};
    const size_t size = sizeof(row);

    CHECK_CUDA(cudaMemcpy2DToArray(array, 0, 0, row, size, size, 1, cudaMemcpyHostToDevice));
    texel_copy<Texel><<<1, 1>>>(surface_create(array));
    CHECK_CUDA(cudaMemcpy2DFromArray(row, size, array, 0, 0, size, 1, cudaMemcpyDeviceToHost));
    CHECK(!memcmp(row, expected, size));
}

TEST(surface_texels_of_every_size)
{
    texel_size_check<signed char>(-2);
    texel_size_check(make_uchar2(200, 3));
    texel_size_check(make_char4(1, -2, 3, -4));
    texel_size_check(make_ushort4(1, 2, 3, 60000));
    texel_size_check(make_int4(1, -2, 3, -4));
}

#ifndef __NVCC__
texture<float, 2> plane_texture(0, cudaFilterModeLinear);
static texture<uchar4, cudaTextureType1D, cudaReadModeNormalizedFloat> colour_texture;
texture<float, cudaTextureType2D, cudaReadModeElementType> pitched_texture;
texture<float, cudaTextureTypeCubemap> cube_texture;
namespace scene
{
texture<float, cudaTextureType3D> volume_texture;
}
surface<void, 2> plane_surface;

static __device__ float sample(texture<float, 2> passed, float x, float y)
{
    return tex2D(passed, x, y);
}

static __global__ void references_use(notebook *notebooks)
{
    float stored;

    SAME(sample(plane_texture, 2, 1.5f), (mark(1, 1) + mark(2, 1)) / 2);
    SAME(tex1Dfetch(colour_texture, 0).y, 1.f);
    SAME(tex2D(pitched_texture, -.125f, .5f), 6.f);
    SAME(texCubemap(cube_texture, -.25f, -.25f, 1), mark(1, 2, 4));
    SAME(tex3DLod(scene::volume_texture, .375f, .625f, .875f, 1), mark(0, 1, 1, 1));
    surf2Dread(&stored, plane_surface, 4, 3);
    surf2Dwrite(-stored, plane_surface, 0, 0);
}

TEST(texture_and_surface_references)
{
    cudaArray_t target = marked_array(PLANE, cudaArraySurfaceLoadStore);
    const uchar4 colour = {0, 255, 0, 0};
    const float row[] = {5, 6};
    uchar4 *colours = nullptr;
    float *pitched = nullptr, result = 0;
    size_t pitch = 0;

    CHECK_CUDA(cudaMalloc(&colours, sizeof(colour)));
    CHECK_CUDA(cudaMemcpy(colours, &colour, sizeof(colour), cudaMemcpyHostToDevice));
    CHECK_CUDA(cudaMallocPitch(&pitched, &pitch, sizeof(row), 1));
    CHECK_CUDA(cudaMemcpy(pitched, row, sizeof(row), cudaMemcpyHostToDevice));
    pitched_texture.normalized = cube_texture.normalized = scene::volume_texture.normalized = 1;
    pitched_texture.addressMode[0] = cudaAddressModeWrap;
    scene::volume_texture.maxMipmapLevelClamp = 1;

    CHECK_CUDA(cudaBindTextureToArray(plane_texture, marked_array(PLANE)));
    CHECK_CUDA(cudaBindTexture(nullptr, colour_texture, colours, sizeof(colour)));
    CHECK_CUDA(cudaBindTexture2D(nullptr, pitched_texture, pitched, 2, 1, pitch));
    CHECK_CUDA(cudaBindTextureToArray(cube_texture, marked_array(CUBE)));
    CHECK_CUDA(cudaBindTextureToMipmappedArray(scene::volume_texture, marked_mipmap(VOLUME)));
    CHECK_CUDA(cudaBindSurfaceToArray(plane_surface, target));
    CHECK_KERNEL(1, references_use);
    CHECK_CUDA(cudaMemcpy2DFromArray(&result, 4, target, 0, 0, 4, 1, cudaMemcpyDeviceToHost));
    CHECK(result == -mark(1, 3));
    CHECK_CUDA(cudaUnbindTexture(plane_texture));
}
#endif
