/* Pointers, sizes, pitches and dimensions. */
#include "rig/rig.h"

#include <stdlib.h>

FLAVOURED(pointers, a_buffer_has_its_own_length, EVERY_FLAVOUR)
{
    for (enum shape shape = VERTEX_BUFFER; shape <= INDEX_BUFFER; shape++) {
        struct item *item = item_for_pointer((struct spec){shape, BUFFER_SIZE});
        struct cudaPointerAttributes attributes;
        void *pointer = NULL, *again = NULL;
        size_t size = 0;

        EXPECT(call_buffer(item, &pointer, &size), map_state(NOT_MAPPED));
        DO(item_map(item));
        DO(call_buffer(item, &pointer, &size));
        DO(call_buffer(item, &again, NULL));
        cr_expect_eq(size, BUFFER_SIZE);
        cr_expect_eq(pointer, again);
        cr_expect_eq((uintptr_t)pointer % 512, 0);
        DO(cudaPointerGetAttributes(&attributes, pointer));
        cr_expect_eq(attributes.type, cudaMemoryTypeDevice);
        DO(cudaMemcpy((char *)pointer + size - 2, "xy", 2, cudaMemcpyHostToDevice));
        DO(item_unmap(item));
        cr_expect_eq(item_byte(item, BUFFER_SIZE - 1), 'y');
    }
}

FLAVOURED(pointers, graphics_outputs_are_optional, GRAPHICS)
{
    struct item *buffer = item_for_pointer(A_BUFFER), *texture = item_for_array(A_TEXTURE);
    void *pointer = (void *)1;
    size_t size = 1;

    EXPECT(call_buffer(&(struct item){0}, NULL, NULL), INVALID_HANDLE);
    EXPECT(call_buffer(texture, NULL, NULL), NOT_MAPPED);
    EXPECT(call_buffer(buffer, &pointer, &size), NOT_MAPPED);
    cr_expect_eq(size, flavour.library == RUNTIME ? 0 : 1, "only the runtime zeroes its outputs");
    cr_expect_eq((uintptr_t)pointer, size);
    DO(call_map_list(2, (struct item *[]){buffer, texture}, NULL));
    EXPECT(call_buffer(buffer, NULL, &size), OK);
    cr_expect_eq(size, BUFFER_SIZE);
    EXPECT(call_buffer(texture, &pointer, &size), NOT_MAPPED_AS_POINTER);
}

/* The same three conditions, in the same order, for the pointer, the size and the pitch. */
static void expect_getters(const struct item *item, unsigned layer, unsigned level, int code)
{
    void *pointer = (void *)7;
    size_t size = 7, pitch = 7, slice_pitch = 7;

    EXPECT(call_pointer(item, layer, level, &pointer), code);
    EXPECT(call_size(item, layer, level, &size), code);
    EXPECT(call_pitch(item, layer, level, &pitch, &slice_pitch), code);
    EXPECT(call_pitch(item, layer, level, NULL, NULL), code);
    if (code != OK)
        cr_expect(pointer == (void *)7 && size == 7 && pitch == 7 && slice_pitch == 7,
                  "a failed call wrote an output");
}

FLAVOURED(pointers, legacy_getters_check_in_order, LEGACY)
{
    struct item *plain = item_for_pointer(A_TEXTURE), *array = item_for_array(A_TEXTURE);

    EXPECT(call_pointer(&(struct item){0}, 0, 0, NULL), INVALID_VALUE);
    EXPECT(call_size(&(struct item){0}, 0, 0, NULL), INVALID_VALUE);
    expect_getters(&(struct item){0}, 0, 0, INVALID_HANDLE);
    expect_getters(item_create(A_TEXTURE), 0, 0, INVALID_HANDLE);
    expect_getters(array, 0, 0, INVALID_HANDLE);
    expect_getters(plain, 9, 0, map_state(NOT_MAPPED));
    DO(call_map_list(2, (struct item *[]){plain, array}, NULL));
    expect_getters(array, 0, 0, INVALID_HANDLE);
    expect_getters(plain, 1, 0, INVALID_VALUE);
    expect_getters(plain, 0, 1, INVALID_VALUE);
    expect_getters(plain, 0, UINT32_MAX, INVALID_VALUE);
    expect_getters(plain, 0, 0, OK);
}

FLAVOURED(pointers, a_buffer_has_no_pitch_dimensions_or_parts, LEGACY)
{
    struct item *item = item_for_pointer(A_BUFFER);
    void *pointer = NULL;
    size_t value = 0;

    EXPECT(call_pitch(item, 0, 0, &value, NULL), INVALID_HANDLE);
    DO(item_map(item));
    EXPECT(call_pitch(item, 0, 0, &value, NULL), INVALID_HANDLE);
    EXPECT(call_dimensions(item, 0, 0, &value, NULL, NULL), INVALID_HANDLE);
    EXPECT(call_pointer(item, 1, 0, &pointer), INVALID_VALUE);
    EXPECT(call_pointer(item, 0, 1, &pointer), INVALID_VALUE);
    EXPECT(call_size(item, 0, 1, &value), INVALID_VALUE);
}

FLAVOURED(pointers, direct3d9_reaches_six_faces_of_level_0, LEGACY | D3D9)
{
    struct item *cube = item_for_pointer((struct spec){CUBE, 16, .levels = 3});

    DO(item_map(cube));
    for (unsigned face = D3DCUBEMAP_FACE_POSITIVE_X; face <= D3DCUBEMAP_FACE_NEGATIVE_Z; face++)
        expect_getters(cube, face, 0, OK);
    expect_getters(cube, 6, 0, INVALID_VALUE);
    expect_getters(cube, 0, 1, INVALID_VALUE);
    EXPECT_REASON("only level 0");
    EXPECT(call_dimensions(cube, 0, 1, NULL, NULL, NULL), INVALID_VALUE);
    EXPECT(call_dimensions(cube, 6, 0, NULL, NULL, NULL), INVALID_VALUE);
}

static unsigned shrunk(unsigned extent, unsigned level)
{
    return or_one(extent >> level);
}

static uint32_t texel_value(unsigned subresource, size_t x, size_t y, size_t z)
{
    return (uint32_t)(subresource << 24 | z << 16 | y << 8 | x);
}

/* Writes each texel at z * slice_pitch + y * pitch + x * 4, as the documentation says to. */
static void subresource_write(const struct item *item, unsigned layer, unsigned level)
{
    const struct spec *spec = &item->spec;
    const size_t width = shrunk(spec->width, level), depth = shrunk(spec->depth, level);
    const size_t height = spec->shape == CUBE ? width : shrunk(spec->height, level);
    size_t pitch = 0, slice_pitch = 0, size = 0, extent[3] = {9, 9, 9};
    uint32_t row[WIDTH];
    void *pointer = NULL;

    DO(call_pointer(item, layer, level, &pointer));
    DO(call_pitch(item, layer, level, &pitch, &slice_pitch));
    DO(call_size(item, layer, level, &size));
    DO(call_dimensions(item, layer, level, &extent[0], &extent[1], &extent[2]));
    cr_expect_eq(extent[0], width);
    cr_expect_eq(extent[1], spec->shape == TEXTURE_1D && flavour.version > 9 ? 0 : height);
    cr_expect_eq(extent[2], spec->shape == TEXTURE_3D ? depth : 0);
    cr_expect(pitch >= width * 4 && pitch % 256 == 0 && (uintptr_t)pointer % 256 == 0);
    cr_expect_eq(slice_pitch, pitch * height);
    cr_expect_eq(size, slice_pitch * depth);
    for (size_t z = 0; z < depth; z++) {
        for (size_t y = 0; y < height; y++) {
            for (size_t x = 0; x < width; x++)
                row[x] = texel_value(level + layer * or_one(spec->levels), x, y, z);
            DO(cudaMemcpy((char *)pointer + z * slice_pitch + y * pitch, row, width * 4,
                          cudaMemcpyHostToDevice));
        }
    }
}

static void subresource_check(const struct item *item, unsigned index)
{
    struct cuemu_subresource info;
    size_t wrong = 0;

    cr_assert(cuemu_query_subresource(item->com, index, &info));
    uint32_t *texels = malloc(info.size);
    cr_assert(cuemu_read_subresource(item->com, index, texels, info.size));
    for (size_t i = 0; i < info.size / 4; i++)
        wrong += texels[i] != texel_value(index, i % info.width, i / info.width % info.height,
                                          i / info.width / info.height);
    cr_expect_eq(wrong, 0, "%s: shape %d, subresource %u", flavour_name(), item->spec.shape, index);
    free(texels);
}

FLAVOURED(pointers, every_texel_of_every_subresource_is_where_the_pitch_says, LEGACY)
{
    static const struct spec specs[] = {
        {TEXTURE_1D, 70, .levels = 3, .layers = 2},
        {TEXTURE_2D, 67, 9, .levels = 5, .layers = 3},
        {TEXTURE_3D, 10, 6, 5, .levels = 4},
        {CUBE, 12, .levels = 2},
        {SURFACE, 65, 3},
    };

    for (const struct spec *spec = specs; spec < specs + sizeof specs / sizeof *specs; spec++) {
        struct item *item = item_for_pointer(*spec);
        const struct cuemu_resource_state state = item_state(item);
        const unsigned levels = flavour.version == 9 ? 1 : state.levels;

        DO(item_map(item));
        for (unsigned i = 0; i < state.layers * levels; i++)
            subresource_write(item, i / levels, i % levels);
        expect_getters(item, state.layers, 0, INVALID_VALUE);
        DO(item_unmap(item));
        for (unsigned i = 0; i < state.layers * levels; i++)
            subresource_check(item, i % levels + i / levels * state.levels);
    }
}

Test(pointers, the_subresource_helper_counts_levels_first)
{
    cr_expect_eq(D3D10CalcSubresource(2, 3, 5), 17);
}

FLAVOURED(dimensions, need_only_a_registration_with_either_flag, LEGACY)
{
    const struct item *const both[] = {item_for_pointer(A_TEXTURE), item_for_array(A_TEXTURE)};

    EXPECT(call_dimensions(item_create(A_TEXTURE), 0, 0, NULL, NULL, NULL), INVALID_HANDLE);
    for (size_t i = 0; i < 2; i++) {
        size_t width = 0, height = 0, depth = 9;

        EXPECT(call_dimensions(both[i], 0, 0, &width, NULL, NULL), OK);
        EXPECT(call_dimensions(both[i], 0, 0, NULL, &height, NULL), OK);
        EXPECT(call_dimensions(both[i], 0, 0, NULL, NULL, &depth), OK);
        cr_expect(width == WIDTH && height == HEIGHT && depth == 0);
        EXPECT(call_dimensions(both[i], 0, 1, NULL, NULL, NULL), INVALID_VALUE);
    }
}

FLAVOURED(dimensions, grow_by_whole_factors_with_samples, EVERY_FLAVOUR)
{
    static const unsigned factors[][3] = {{2, 2, 1}, {4, 2, 2}, {8, 4, 2}};

    for (size_t i = 0; i < 3; i++) {
        struct item *item = item_for_array(
            (struct spec){SURFACE, 10, 6, .samples = factors[i][0], .traits = RENDER_TARGET});
        struct cudaExtent extent;

        DO(cudaArrayGetInfo(NULL, &extent, NULL, item_map_array(item)));
        cr_expect(extent.width == 10ul * factors[i][1] && extent.height == 6ul * factors[i][2]);
        if (flavour.is_graphics)
            continue;
        DO(call_dimensions(item, 0, 0, &extent.width, &extent.height, NULL));
        cr_expect(extent.width == 10ul * factors[i][1] && extent.height == 6ul * factors[i][2]);
    }
}

FLAVOURED(first_forms, refuse_what_does_not_fit_32_bits, LEGACY | DRIVER_ONLY)
{
    const unsigned format =
        flavour.version == 9 ? D3DFMT_A32B32G32R32F : DXGI_FORMAT_R32G32B32A32_FLOAT;
    const bool is_narrow = flavour.library == DRIVER_OTHER;
    void *pointer = NULL;
    size_t size = 0, pitch = 0;

    cr_assert(cuemu_set_options("seed=0"));
    struct item *item =
        item_for_pointer((struct spec){TEXTURE_3D, 1024, 1024, 256, .format = format});
    DO(item_map(item));
    EXPECT(call_size(item, 0, 0, &size), is_narrow ? INVALID_VALUE : OK);
    cr_expect_eq(size, is_narrow ? 0 : 1ull << 32);
    EXPECT(call_pointer(item, 0, 0, &pointer), is_narrow ? INVALID_VALUE : OK);
    EXPECT(call_pitch(item, 0, 0, &pitch, NULL), OK);
    cr_expect_eq(pitch, 16384);
}
