#include "fetch.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The reference calls are deprecated, and still in use. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum { LANES = 128, EDGE_LANES = 32, GRID_LANES = 32 };

#define LAYERED CUDA_ARRAY3D_LAYERED
#define CUBEMAP CUDA_ARRAY3D_CUBEMAP

const struct shape texture_shapes[SHAPE_COUNT] = {
    [ROW] = {"1D", "1d", STORAGE_ARRAY, 1, {13}},
    [PLANE] = {"2D", "2d", STORAGE_ARRAY, 2, {13, 8}},
    [VOLUME] = {"3D", "3d", STORAGE_ARRAY, 3, {5, 4, 3}},
    [ROWS] = {"layered 1D", "a1d", STORAGE_ARRAY, 1, {8, 0, 3}, LAYERED},
    [PLANES] = {"layered 2D", "a2d", STORAGE_ARRAY, 2, {6, 5, 3}, LAYERED},
    [PITCHED] = {"pitched", "2d", STORAGE_PITCHED, 2, {11, 7}},
    [CUBE] = {"cube", "cube", STORAGE_ARRAY, 3, {4, 4, 6}, CUBEMAP},
    [CUBES] = {"layered cube", "acube", STORAGE_ARRAY, 3, {3, 3, 18}, CUBEMAP | LAYERED},
    [LINEAR] = {"linear", "1d", STORAGE_LINEAR, 1, {50}},
    [GATHERED] = {"gathered 2D", "2d", STORAGE_ARRAY, 2, {9, 6}, CUDA_ARRAY3D_TEXTURE_GATHER},
    [MIP_ROW] = {"mipmapped 1D", "1d", STORAGE_MIPMAPPED, 1, {20}, 0, 5},
    [MIP_PLANE] = {"mipmapped 2D", "2d", STORAGE_MIPMAPPED, 2, {16, 12}, 0, 4},
    [MIP_VOLUME] = {"mipmapped 3D", "3d", STORAGE_MIPMAPPED, 3, {8, 8, 4}, 0, 4},
    [MIP_ROWS] = {"mipmapped layered 1D", "a1d", STORAGE_MIPMAPPED, 1, {8, 0, 3}, LAYERED, 3},
    [MIP_PLANES] = {"mipmapped layered 2D", "a2d", STORAGE_MIPMAPPED, 2, {8, 8, 3}, LAYERED, 4},
    [MIP_CUBE] = {"mipmapped cube", "cube", STORAGE_MIPMAPPED, 3, {8, 8, 6}, CUBEMAP, 4},
    [MIP_CUBES] =
        {"mipmapped layered cube", "acube", STORAGE_MIPMAPPED, 3, {4, 4, 12}, CUBEMAP | LAYERED, 3},
};

static const struct format formats[FORMAT_COUNT] = {
    [U8] = {"u8", CU_AD_FORMAT_UNSIGNED_INT8, 1},    [S8] = {"s8", CU_AD_FORMAT_SIGNED_INT8, 1},
    [U16] = {"u16", CU_AD_FORMAT_UNSIGNED_INT16, 2}, [S16] = {"s16", CU_AD_FORMAT_SIGNED_INT16, 2},
    [F16] = {"f16", CU_AD_FORMAT_HALF, 2},           [F32] = {"f32", CU_AD_FORMAT_FLOAT, 4},
    [U32] = {"u32", CU_AD_FORMAT_UNSIGNED_INT32, 4}, [S32] = {"s32", CU_AD_FORMAT_SIGNED_INT32, 4},
};

static uint32_t operands[OPERAND_COUNT][LANES];

static uint32_t bits_from_float(float value)
{
    uint32_t bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void fetch_fill_texels(const struct fetch *fetch, uint8_t *texels, size_t size)
{
    static const uint32_t singles[] = {0x80000000, 1,          0x807fffff, 0x7f7fffff, 0x7f800000,
                                       0xff800000, 0x7fc12345, 0xff812345, 0x00800000};
    static const uint32_t halves[] = {0x8000, 1,      0x83ff, 0x7bff, 0x7c00,
                                      0xfc00, 0x7e12, 0xfc12, 0x400};
    size_t width = formats[fetch->format].channel_bytes;

    for (size_t i = 0; i < size / width; i++) {
        uint64_t value = noise(i);

        if (fetch->special_texels && value % 3 == 0)
            value = fetch->format == F32 ? singles[value / 3 % ARRAY_SIZE(singles)]
                    : fetch->format == F16
                        ? halves[value / 3 % ARRAY_SIZE(halves)]
                        : (1ULL << (8 * width - (value / 3 & 1))) - (value / 6 & 1);
        else if (fetch->format == F32)
            value = bits_from_float(noise_between(i, -1, 1));
        else if (fetch->format == F16)
            value = (value & 0x8fff) + 0x2c00;
        memcpy(texels + i * width, &value, width);
    }
}

static bool fetch_has_gradients(const struct fetch *fetch)
{
    return fetch->opcode && !strcmp(fetch->opcode, "tex.grad");
}

/*
 * Special values on one axis at a time, then texel edges and centres, then anything. Directions
 * and coordinates with gradients are finite, and gradients stay on one face of a cube.
 */
static uint32_t fetch_coordinate(const struct fetch *fetch, unsigned axis, unsigned lane)
{
    static const float specials[] = {
        NAN, INFINITY, -INFINITY, 1e30F,          -1e30F, -0.0F, -1e-9F,  1e-40F,
        1,   1000.3F,  -70000.7F, 0x1.fffffep-1F, 3e9F,   -1,    -1e-40F, 8388609.0F};
    const struct shape *shape = &texture_shapes[fetch->shape];
    uint64_t seed = 4 * lane + axis;
    unsigned size = shape->size[axis];
    float unit = fetch->flags & NORMALIZED ? 1 : (float)size;
    bool on_grid = lane >= EDGE_LANES && lane < EDGE_LANES + GRID_LANES;

    if (fetch->integer_coordinates)
        return lane < 4 ? (uint32_t)INT32_MAX + lane : (uint32_t)(noise(seed) % (size + 4)) - 2;
    if (shape->flags & CUBEMAP && fetch_has_gradients(fetch))
        return bits_from_float(axis == lane % 3 ? (lane % 2 ? 2.0F : -2.0F)
                                                : noise_between(seed, -0.5F, 0.5F));
    if (shape->flags & CUBEMAP && lane < EDGE_LANES)
        return bits_from_float(ldexpf(noise_between(seed, -1, 1), (int)(noise(~seed) % 64) - 32));
    if (lane < EDGE_LANES && !fetch_has_gradients(fetch) && lane / ARRAY_SIZE(specials) == axis % 2)
        return bits_from_float(specials[(lane + axis) % ARRAY_SIZE(specials)]);
    if (shape->flags & CUBEMAP)
        return bits_from_float(on_grid ? (float)(noise(seed) % 5) - 2 : noise_between(seed, -1, 1));
    if (on_grid)
        return bits_from_float(((float)(noise(seed) % (6 * size + 1)) / 2 - (float)size) * unit /
                               (float)size);
    return bits_from_float(lane % 4 ? noise_between(seed, 0, unit)
                                    : noise_between(seed, -2 * unit, 3 * unit));
}

static void fetch_fill_operands(const struct fetch *fetch)
{
    static const float levels[] = {NAN, INFINITY, -INFINITY, 0.5F, 1.5F, 2.5F, 1, 100};

    for (unsigned lane = 0; lane < LANES; lane++) {
        uint64_t seed = 1000 + 16 * lane;
        float scale = noise_between(seed + 2, 0.1F, 0.8F);

        for (unsigned axis = 0; axis < 3; axis++) {
            operands[OPERAND_X + axis][lane] = axis < texture_shapes[fetch->shape].dimensions
                                                   ? fetch_coordinate(fetch, axis, lane)
                                                   : 0;
            operands[OPERAND_OFFSET + axis][lane] = (uint32_t)(noise(seed + 3 + axis) % 16) - 8;
        }
        operands[OPERAND_LAYER][lane] =
            lane % 16 == 9 ? 0xffff0000 << lane / 64 * 15 : noise(seed) % 4;
        operands[OPERAND_LEVEL][lane] =
            fetch->integer_coordinates ? (uint32_t)(noise(seed + 1) % 7) - 1
                                       : bits_from_float(LANES - lane <= ARRAY_SIZE(levels)
                                                             ? levels[LANES - 1 - lane]
                                                             : noise_between(seed + 1, -0.5F, 4));
        for (unsigned i = 0; i < 6; i++) {
            float gradient = noise_between(seed + 6 + i, -scale, scale) * scale;

            /* Without blending, the least error in a level could choose another one. */
            operands[OPERAND_GRADIENT + i][lane] =
                bits_from_float(fetch->linear_mip ? gradient : roundf(gradient * 32) / 32);
        }
    }
}

static void fetch_write_code(const struct fetch *fetch, struct text *code)
{
    static const char *const vectors[][3] = {
        {"{u0}", "{v0}", "{o0}"},
        {"{u0, u1}", "{v0, v1}", "{o0, o1}"},
        {"{u0, u1, u2, u2}", "{v0, v1, v2, v2}", "{o0, o1, o2, o2}"}};
    const struct shape *shape = &texture_shapes[fetch->shape];
    const char *const *vector = vectors[shape->dimensions - 1];
    const char *opcode = fetch->opcode ? fetch->opcode : "tex";
    bool gives_integers =
        fetch->format >= U32 || (fetch->flags & AS_INTEGER && fetch->format < F16);

    if (fetch->code) {
        text_add(code, "%s", fetch->code);
        return;
    }
    text_add(code, "%s.%s.v4.%s.%s {d0, d1, d2, d3}, [%s, %s]", opcode, shape->geometry,
             !gives_integers                       ? "f32"
             : *formats[fetch->format].name == 'u' ? "u32"
                                                   : "s32",
             fetch->integer_coordinates ? "s32" : "f32", fetch->by_reference ? "picture" : "handle",
             coordinates_from_geometry(shape->geometry));
    if (!strcmp(opcode, "tex.level"))
        text_add(code, ", level");
    if (fetch_has_gradients(fetch))
        text_add(code, ", %s, %s", vector[0], vector[1]);
    if (fetch->has_offsets)
        text_add(code, ", %s", vector[2]);
}

static CUDA_TEXTURE_DESC fetch_sampler(const struct fetch *fetch)
{
    CUDA_TEXTURE_DESC sampler = {
        .filterMode = fetch->linear ? CU_TR_FILTER_MODE_LINEAR : CU_TR_FILTER_MODE_POINT,
        .mipmapFilterMode = fetch->linear_mip ? CU_TR_FILTER_MODE_LINEAR : CU_TR_FILTER_MODE_POINT,
        .flags = fetch->flags,
        .maxAnisotropy = fetch->anisotropy,
        .mipmapLevelBias = fetch->clamps_level ? 0.3F : 0,
        .minMipmapLevelClamp = fetch->clamps_level ? 0.7F : 0,
        .maxMipmapLevelClamp = fetch->clamps_level ? 2.2F : 16,
        .borderColor = {0.3F, -0.7F, 1.5F, 0.001F},
    };

    for (unsigned axis = 0; axis < 3; axis++)
        sampler.addressMode[axis] = (fetch->address + (fetch->mixed_addresses ? axis : 0)) % 4;
    return sampler;
}

static void bind_reference(CUmodule module, const struct image *image,
                           const CUDA_TEXTURE_DESC *sampler)
{
    CUtexref reference;
    size_t offset;

    REQUIRE(cuModuleGetTexRef(&reference, module, "picture"));
    REQUIRE(cuTexRefSetFormat(reference, image->format->format, (int)image->format->channels));
    REQUIRE(cuTexRefSetFilterMode(reference, sampler->filterMode));
    REQUIRE(cuTexRefSetFlags(reference, sampler->flags));
    for (int axis = 0; axis < 3; axis++)
        REQUIRE(cuTexRefSetAddressMode(reference, axis, sampler->addressMode[axis]));
    if (image->shape->storage == STORAGE_LINEAR)
        REQUIRE(cuTexRefSetAddress(&offset, reference, image->resource.res.linear.devPtr,
                                   image->resource.res.linear.sizeInBytes));
    else
        REQUIRE(
            cuTexRefSetArray(reference, image->resource.res.array.hArray, CU_TRSA_OVERRIDE_FORMAT));
}

static void print_operands(const void *context, size_t index)
{
    (void)context;
    printf(", channel %zu of", index / LANES);
    for (unsigned i = 0; i <= OPERAND_LEVEL; i++)
        printf(" %x", operands[i][index % LANES]);
}

/* These texels lie in [0, 1]. A level from gradients may be out by 3/256. */
static struct bound fetch_bound(const struct fetch *fetch)
{
    if (!fetch_has_gradients(fetch) || !fetch->linear_mip)
        return (struct bound){0};
    return (struct bound){NUMBER_F32, .absolute = fetch->anisotropy > 1 ? 0.125 : 4.0 / 256};
}

static CUresult fetch_launch(const struct fetch *fetch, const struct image *image, const char *code)
{
    uint32_t results[4][LANES];
    struct launch launch = {{1, 1, 1}, {LANES, 1, 1},   operands,
                            results,   sizeof operands, sizeof results};
    CUDA_TEXTURE_DESC sampler = fetch_sampler(fetch);
    struct text ptx = {0};
    CUtexObject object;
    CUmodule module;
    CUresult error = cuTexObjectCreate(&object, &image->resource, &sampler, NULL);

    image_write_kernel(&ptx, fetch->by_reference ? ".global .texref picture;" : "", code, LANES);
    if (error || (error = module_load(&ptx, &module)))
        return error;
    if (fetch->by_reference)
        bind_reference(module, image, &sampler);
    launch.extra = object;
    error = module_launch(module, &launch);
    if (error)
        return error;
    case_result(&(struct result){"texels", results, 4 * (size_t)LANES, 4, fetch_bound(fetch),
                                 .print_inputs = print_operands});
    REQUIRE(cuModuleUnload(module));
    return cuTexObjectDestroy(object);
}

void fetch_run(struct fetch fetch)
{
    static const char *const addresses[] = {"wrap", "clamp", "mirror", "border"};
    struct format format = formats[fetch.format];
    struct image image = {&texture_shapes[fetch.shape], &format};
    struct text code = {0};

    format.channels = fetch.channels ? fetch.channels : 1;
    fetch_write_code(&fetch, &code);
    if (!case_begin("texture: %s %sx%u%s, %s%s, %s%s%s, flags %#x, anisotropy %u: %s",
                    image.shape->name, format.name, format.channels,
                    fetch.special_texels ? " special" : "", addresses[fetch.address],
                    fetch.mixed_addresses ? " first" : "", fetch.linear ? "linear" : "point",
                    fetch.linear_mip ? ", linear mip" : "", fetch.clamps_level ? ", biased" : "",
                    fetch.flags, fetch.anisotropy, code.characters))
        return;

    uint8_t *texels = allocate_zeroed(image_size(&image));

    fetch_fill_texels(&fetch, texels, image_size(&image));
    fetch_fill_operands(&fetch);
    image_create(&image, texels);
    free(texels);

    CUresult error = fetch_launch(&fetch, &image, code.characters);

    if (!error)
        image_destroy(&image);
    case_end((int)error);
}
