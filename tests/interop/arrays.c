/* Mapped arrays and mipmapped arrays. */
#include "rig/rig.h"

FLAVOURED(arrays, getter_checks_in_order, EVERY_FLAVOUR)
{
    struct item *texture = item_for_array(A_TEXTURE), *buffer = item_for_pointer(A_BUFFER);
    cudaArray_t array = NULL, again = NULL;

    EXPECT(call_array(&(struct item){0}, 0, 0, NULL),
           flavour.is_graphics ? INVALID_HANDLE : INVALID_VALUE);
    EXPECT(call_array(item_create(A_TEXTURE), 0, 0, &array), INVALID_HANDLE);
    EXPECT(call_array(buffer, 0, 0, &array), flavour.is_graphics ? NOT_MAPPED : INVALID_HANDLE);
    EXPECT(call_array(texture, 5, 0, &array), map_state(NOT_MAPPED));
    DO(call_map_list(2, (struct item *[]){texture, buffer}, NULL));
    EXPECT(call_array(buffer, 0, 0, &array),
           flavour.is_graphics ? NOT_MAPPED_AS_ARRAY : INVALID_HANDLE);
    EXPECT(call_array(texture, 1, 0, &array), INVALID_VALUE);
    EXPECT(call_array(texture, 0, 1, &array), INVALID_VALUE);
    cr_expect_null(array);
    DO(call_array(texture, 0, 0, &array));
    DO(call_array(texture, 0, 0, &again));
    cr_expect_eq(array, again);
}

FLAVOURED(arrays, need_the_array_flag, LEGACY)
{
    struct item *item = item_for_pointer(A_TEXTURE);
    cudaArray_t array;

    DO(item_map(item));
    EXPECT(call_array(item, 0, 0, &array), INVALID_HANDLE);
    EXPECT_REASON("without the Array flag");
}

static void expect_extent(cudaArray_t array, size_t width, size_t height, size_t depth,
                          unsigned flags)
{
    struct cudaExtent extent;
    unsigned actual;

    DO(cudaArrayGetInfo(NULL, &extent, &actual, array));
    cr_expect(extent.width == width && extent.height == height && extent.depth == depth &&
                  actual == flags,
              "%s: %zux%zux%zu with flags %u", flavour_name(), extent.width, extent.height,
              extent.depth, actual);
}

static cudaArray_t array_at(const struct item *item, unsigned layer, unsigned level)
{
    cudaArray_t array = NULL;

    DO(call_array(item, layer, level, &array));
    return array;
}

FLAVOURED(arrays, have_their_subresources_extent, EVERY_FLAVOUR)
{
    struct item *plane = item_for_array((struct spec){TEXTURE_2D, 100, 60, .levels = 3});
    struct item *cube = item_for_array((struct spec){CUBE, 64});
    cudaArray_t array;

    expect_extent(item_map_array(plane), 100, 60, 0, 0);
    expect_extent(item_map_array(item_for_array((struct spec){TEXTURE_3D, 100, 60, 4})), 100, 60, 4,
                  0);
    expect_extent(item_map_array(item_for_array((struct spec){TEXTURE_3D, 8, 8, 1})), 8, 8, 1, 0);
    expect_extent(item_map_array(item_for_array((struct spec){SURFACE, 5, 7})), 5, 7, 0, 0);
    DO(item_map(cube));
    expect_extent(array_at(cube, cudaGraphicsCubeFaceNegativeZ, 0), 64, 64, 0, 0);
    EXPECT(call_array(cube, 6, 0, &array), INVALID_VALUE);
    EXPECT(call_array(plane, 0, 3, &array), INVALID_VALUE);
    if (flavour.version == 9 && !flavour.is_graphics)
        EXPECT(call_array(plane, 0, 2, &array), INVALID_VALUE);
    else
        expect_extent(array_at(plane, 0, 2), 25, 15, 0, 0);
    if (flavour.version > 9)
        expect_extent(item_map_array(item_for_array((struct spec){TEXTURE_1D, 33})), 33, 0, 0, 0);
}

FLAVOURED(arrays, each_face_is_its_own_subresource, EVERY_FLAVOUR)
{
    struct item *cube = item_for_array((struct spec){CUBE, 2, .levels = 2});
    uint32_t texels[4];

    DO(item_map(cube));
    for (uint32_t face = 0; face < 6; face++)
        DO(cudaMemcpy2DToArray(array_at(cube, face, 0), 4, 1, &face, 4, 4, 1,
                               cudaMemcpyHostToDevice));
    DO(item_unmap(cube));
    for (uint32_t face = 0; face < 6; face++) {
        cr_assert(cuemu_read_subresource(cube->com, face * 2, texels, sizeof texels));
        cr_expect(texels[3] == face && texels[0] == 0);
    }
}

FLAVOURED(arrays, copies_must_fit, RUNTIME_ONLY)
{
    static const uint8_t source[HEIGHT + 1][ROW_BYTES + 4];
    cudaArray_t array = item_map_array(item_for_array(A_TEXTURE));
    const enum cudaMemcpyKind kind = cudaMemcpyHostToDevice;

    EXPECT(cudaMemcpy2DToArray(array, 0, 0, source, 400, 400, 60, kind), OK);
    EXPECT(cudaMemcpy2DToArray(array, 0, 0, source, 404, 404, 60, kind), INVALID_VALUE);
    EXPECT(cudaMemcpy2DToArray(array, 0, 0, source, 400, 400, 61, kind), INVALID_VALUE);
    EXPECT(cudaMemcpy2DToArray(array, 0, 0, source, 100, 400, 60, kind),
           cudaErrorInvalidPitchValue);
    EXPECT(cudaMemcpy2DToArray(array, 0, 0, source, 400, 398, 60, kind), OK);
}

FLAVOURED(arrays, register_flags_become_array_flags, GRAPHICS)
{
    struct item *plane = item_create(A_TEXTURE),
                *volume = item_create((struct spec){TEXTURE_3D, 4, 4, 4});

    DO(call_register(plane, SURFACE_FLAG | GATHER_FLAG));
    DO(call_register(volume, SURFACE_FLAG | GATHER_FLAG));
    expect_extent(item_map_array(plane), WIDTH, HEIGHT, 0,
                  cudaArraySurfaceLoadStore | cudaArrayTextureGather);
    expect_extent(item_map_array(volume), 4, 4, 4, cudaArraySurfaceLoadStore);
}

static cudaArray_t mipmap_level(struct item *item, unsigned level)
{
    cudaMipmappedArray_t mipmap = NULL;
    cudaArray_t array = NULL;

    if (!item_state(item).is_mapped)
        DO(item_map(item));
    DO(call_mipmap(item, &mipmap));
    DO(cudaGetMipmappedArrayLevel(&array, mipmap, level));
    return array;
}

FLAVOURED(mipmaps, getter_checks_in_order, GRAPHICS)
{
    struct item *buffer = item_for_pointer(A_BUFFER);
    cudaMipmappedArray_t mipmap;

    EXPECT(call_mipmap(&(struct item){0}, NULL), INVALID_HANDLE);
    EXPECT(call_mipmap(buffer, NULL), flavour.library == RUNTIME ? NOT_MAPPED : INVALID_VALUE);
    EXPECT(call_mipmap(&(struct item){0}, &mipmap), INVALID_HANDLE);
    EXPECT(call_mipmap(buffer, &mipmap), NOT_MAPPED);
    DO(item_map(buffer));
    EXPECT(call_mipmap(buffer, &mipmap), NOT_MAPPED_AS_ARRAY);
}

FLAVOURED(mipmaps, have_the_shape_of_the_whole_texture, GRAPHICS)
{
    expect_extent(mipmap_level(item_for_array((struct spec){TEXTURE_2D, 100, 60, .levels = 3}), 2),
                  25, 15, 0, 0);
    expect_extent(mipmap_level(item_for_array((struct spec){TEXTURE_3D, 8, 8, 4, .levels = 2}), 1),
                  4, 4, 2, 0);
    expect_extent(mipmap_level(item_for_array((struct spec){CUBE, 64}), 0), 64, 64, 0,
                  cudaArrayCubemap);
    if (flavour.version == 9)
        return;
    expect_extent(mipmap_level(item_for_array((struct spec){TEXTURE_1D, 9, .layers = 3}), 0), 9, 0,
                  3, cudaArrayLayered);
    expect_extent(mipmap_level(item_for_array((struct spec){TEXTURE_2D, 9, 5, .layers = 4}), 0), 9,
                  5, 4, cudaArrayLayered);
    if (flavour.version == 11)
        expect_extent(mipmap_level(item_for_array((struct spec){CUBE, 8, .layers = 2}), 0), 8, 8,
                      12, cudaArrayLayered | cudaArrayCubemap);
}

FLAVOURED(mipmaps, share_storage_with_the_arrays, GRAPHICS | D3D10 | D3D11)
{
    struct item *item = item_for_array((struct spec){TEXTURE_2D, 4, 4, .levels = 2, .layers = 3});
    uint32_t written = 0xfeedbeef, read[3][2][2] = {{{0}}};
    struct cudaMemcpy3DParms copy = {
        .srcArray = mipmap_level(item, 1),
        .dstPtr = {read, 8, 8, 2},
        .extent = {2, 2, 3},
        .kind = cudaMemcpyDeviceToHost,
    };

    DO(cudaMemcpy2DToArray(array_at(item, 2, 1), 4, 1, &written, 4, 4, 1, cudaMemcpyHostToDevice));
    DO(cudaMemcpy3D(&copy));
    cr_expect(read[2][1][1] == written && read[1][1][1] == 0);
}
