#include "images.h"

#include <stdlib.h>
#include <string.h>

/* The reference calls are deprecated, and still in use. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum {
    LANES = 64,
    WRITABLE = CUDA_ARRAY3D_SURFACE_LDST,
    LAYERED = WRITABLE | CUDA_ARRAY3D_LAYERED
};

static const struct shape shapes[] = {
    {"2D", "2d", STORAGE_ARRAY, 2, {12, 7}, WRITABLE},
    {"1D", "1d", STORAGE_ARRAY, 1, {80}, WRITABLE},
    {"3D", "3d", STORAGE_ARRAY, 3, {4, 5, 4}, WRITABLE},
    {"layered 1D", "a1d", STORAGE_ARRAY, 1, {24, 0, 3}, LAYERED},
    {"layered 2D", "a2d", STORAGE_ARRAY, 2, {8, 3, 3}, LAYERED},
    {"cube", "a2d", STORAGE_ARRAY, 2, {4, 4, 6}, WRITABLE | CUDA_ARRAY3D_CUBEMAP},
};

/* An access of a whole texel. The name is the instruction's type. */
static const struct width {
    struct format format;
    const char *registers;
} widths[] = {
    {{"b32", CU_AD_FORMAT_UNSIGNED_INT32, 4, 1}, "{d0}"},
    {{"b8", CU_AD_FORMAT_UNSIGNED_INT8, 1, 1}, "{h0}"},
    {{"b16", CU_AD_FORMAT_UNSIGNED_INT16, 2, 1}, "{h0}"},
    {{"b64", CU_AD_FORMAT_UNSIGNED_INT32, 4, 2}, "{w0}"},
    {{"v2.b8", CU_AD_FORMAT_SIGNED_INT8, 1, 2}, "{h0, h1}"},
    {{"v2.b16", CU_AD_FORMAT_HALF, 2, 2}, "{h0, h1}"},
    {{"v2.b32", CU_AD_FORMAT_FLOAT, 4, 2}, "{d0, d1}"},
    {{"v2.b64", CU_AD_FORMAT_SIGNED_INT32, 4, 4}, "{w0, w1}"},
    {{"v4.b8", CU_AD_FORMAT_UNSIGNED_INT8, 1, 4}, "{h0, h1, h2, h3}"},
    {{"v4.b16", CU_AD_FORMAT_SIGNED_INT16, 2, 4}, "{h0, h1, h2, h3}"},
    {{"v4.b32", CU_AD_FORMAT_FLOAT, 4, 4}, "{d0, d1, d2, d3}"},
};

enum reach { INSIDE, OUTSIDE, MISALIGNED };

struct access {
    const struct shape *shape;
    const struct width *width, *texel; /* of the access, and of the array */
    const char *boundary;
    enum reach reach;
    bool stores, by_reference;
    const char *code; /* in place of the generated instruction */
};

static uint32_t operands[OPERAND_COUNT][LANES];

static unsigned width_bytes(const struct width *width)
{
    return width->format.channels * width->format.channel_bytes;
}

/* Lanes take separate texels; where clamping joins them, they store the same value. */
static void access_fill_operands(const struct access *access)
{
    static const int32_t beyond[] = {0, 1, 1000, 0x1000000};
    const struct shape *shape = access->shape;
    unsigned bytes = width_bytes(access->width);
    unsigned sizes[] = {shape->size[0] * width_bytes(access->texel) / bytes, shape->size[1],
                        shape->size[2]};

    for (unsigned lane = 0; lane < LANES; lane++) {
        uint64_t seed = 0;

        for (unsigned axis = 0, rest = lane; axis < 3; axis++) {
            int32_t size = sizes[axis] ? (int32_t)sizes[axis] : 1, at = (int32_t)rest % size;
            uint64_t choice = noise(4 * lane + axis);

            rest /= (unsigned)size;
            if (access->reach == OUTSIDE && sizes[axis] && choice % 4 == 0)
                at = choice & 4 ? size + beyond[choice / 8 % 4] : -1 - beyond[choice / 8 % 4];
            operands[OPERAND_X + axis][lane] = (uint32_t)at;
            /* A layer is unsigned. */
            if (at < 0)
                at = axis < shape->dimensions ? 0 : size;
            seed = seed * 256 + (uint64_t)(at < size ? at : size - 1);
        }
        operands[OPERAND_X][lane] *= bytes;
        operands[OPERAND_X][lane] += access->reach == MISALIGNED;
        operands[OPERAND_LAYER][lane] = operands[OPERAND_X + 2][lane];

        for (unsigned i = 0; i < 4; i++)
            operands[OPERAND_GRADIENT + i][lane] = (uint32_t)noise(4 * seed + i);
    }
}

static void access_write_code(const struct access *access, struct text *code)
{
    const char *geometry = access->shape->geometry, *registers = access->width->registers;
    const char *surface = access->by_reference ? "picture" : "handle";

    if (access->code)
        text_add(code, "%s", access->code);
    else if (access->stores)
        text_add(code, "sust.b.%s.%s.%s [%s, %s], %s", geometry, access->width->format.name,
                 access->boundary, surface, coordinates_from_geometry(geometry), registers);
    else
        text_add(code, "suld.b.%s.%s.%s %s, [%s, %s]", geometry, access->width->format.name,
                 access->boundary, registers, surface, coordinates_from_geometry(geometry));
}

/* Gives every register a value to store, and afterwards folds what was loaded into d0 to d3. */
static void access_write_kernel(const struct access *access, const char *instruction,
                                struct text *ptx)
{
    struct text code = {0};

    text_add(
        &code,
        "mov.b32 d0, u0; mov.b32 d1, u1; mov.b32 d2, u2; mov.b32 d3, v0;\n"
        "mov.b32 {h0, h1}, u0; mov.b32 {h2, h3}, u1; mov.b64 w0, {u0, u1}; mov.b64 w1, {u2, v0};\n"
        "%s;\n",
        instruction);
    if (strchr(access->width->registers, 'h'))
        text_add(&code, "mov.b32 d0, {h0, h1}; mov.b32 d1, {h2, h3};\n");
    if (strchr(access->width->registers, 'w'))
        text_add(&code, "mov.b64 {d0, d1}, w0; mov.b64 {d2, d3}, w1;\n");
    text_add(&code, "mov.b32 t, 0");
    image_write_kernel(ptx, access->by_reference ? ".global .surfref picture;" : "",
                       code.characters, LANES);
}

static CUresult access_launch(const struct access *access, const struct image *image,
                              const char *instruction)
{
    uint32_t results[4][LANES];
    struct launch launch = {{1, 1, 1}, {LANES, 1, 1},   operands,
                            results,   sizeof operands, sizeof results};
    struct text ptx = {0};
    CUsurfObject object;
    CUsurfref reference;
    CUmodule module;

    access_write_kernel(access, instruction, &ptx);

    CUresult error = module_load(&ptx, &module);

    if (error)
        return error;
    REQUIRE(cuSurfObjectCreate(&object, &image->resource));
    if (access->by_reference) {
        REQUIRE(cuModuleGetSurfRef(&reference, module, "picture"));
        REQUIRE(cuSurfRefSetArray(reference, image->resource.res.array.hArray, 0));
    }
    launch.extra = object;
    error = module_launch(module, &launch);
    if (error)
        return error;
    if (!access->stores)
        case_result(&(struct result){"registers", results, 4 * (size_t)LANES, 4});
    REQUIRE(cuModuleUnload(module));
    return cuSurfObjectDestroy(object);
}

static void access_run(struct access access)
{
    static const char *const reaches[] = {"inside", "outside", "misaligned"};
    struct text code = {0};

    if (!access.texel)
        access.texel = access.width;
    access_write_code(&access, &code);
    if (!case_begin("surface: %s %s, %s: %s", access.shape->name, access.texel->format.name,
                    reaches[access.reach], code.characters))
        return;

    struct image image = {access.shape, &access.texel->format};
    size_t size = image_size(&image);
    uint8_t *texels = allocate_zeroed(size);

    for (size_t i = 0; i < size; i++)
        texels[i] = (uint8_t)noise(i);
    access_fill_operands(&access);
    image_create(&image, texels);

    CUresult error = access_launch(&access, &image, code.characters);

    if (!error) {
        image_read(&image, texels);
        case_result(&(struct result){"texels", texels, size, 1});
        image_destroy(&image);
    }
    free(texels);
    case_end((int)error);
}

static void run_transfers(bool stores)
{
    static const char *const boundaries[] = {"trap", "clamp", "zero"};

    for (const struct shape *shape = shapes; shape < shapes + ARRAY_SIZE(shapes); shape++) {
        for (const struct width *width = widths; width < widths + ARRAY_SIZE(widths); width++)
            for (unsigned i = 0; i < ARRAY_SIZE(boundaries); i++)
                access_run((struct access){shape, width, NULL, boundaries[i], i ? OUTSIDE : INSIDE,
                                           stores});
        access_run((struct access){shape, widths, NULL, "trap", OUTSIDE, stores});
        access_run((struct access){shape, widths, NULL, "trap", INSIDE, stores, true});
    }
    for (unsigned i = 0; i < ARRAY_SIZE(boundaries); i++) {
        access_run((struct access){shapes, widths, NULL, boundaries[i], MISALIGNED, stores});
        /* Narrower and wider than a texel. */
        access_run((struct access){shapes, &widths[1], widths, boundaries[i], i ? OUTSIDE : INSIDE,
                                   stores});
        access_run((struct access){shapes, widths, &widths[1], boundaries[i], i ? OUTSIDE : INSIDE,
                                   stores});
    }
}

void surfaces_run(void)
{
    static const char *const queries[] = {
        "suq.width.b32 d0, [handle]; suq.height.b32 d1, [handle]; suq.depth.b32 d2, [handle]",

    };
    static const char *const reductions[] = {
        "sured.b.add.2d.u32.trap [handle, {x, y}], d0",
        "sured.b.min.2d.s32.trap [handle, {x, y}], d0",
        "sured.b.max.2d.u32.trap [handle, {x, y}], d0",
        "sured.b.and.2d.b32.trap [handle, {x, y}], d0",
        "sured.b.or.2d.b32.trap [handle, {x, y}], d0",
        "shr.u32 x, x, 2; sured.p.add.2d.b32.trap [handle, {x, y}], d0",
        "shr.u32 x, x, 2; sured.p.min.2d.b32.trap [handle, {x, y}], d0",
    };

    run_transfers(false);
    run_transfers(true);
    for (const struct shape *shape = shapes; shape < shapes + ARRAY_SIZE(shapes); shape++)
        for (unsigned i = 0; i < ARRAY_SIZE(queries); i++)
            access_run((struct access){shape, widths, .code = queries[i]});
    for (const struct width *width = widths; width < widths + ARRAY_SIZE(widths); width++)
        access_run((struct access){shapes, width, .stores = true,
                                   .code =
                                       "rem.u32 x, i, 12; shr.s32 d0, u0, t; shr.s32 d1, u1, 20; "
                                       "cvt.rn.f32.s32 d2, d1; mov.b32 d3, u2; "
                                       "and.b32 t, t, 1; setp.eq.u32 p, t, 0; @p mov.b32 d1, d2; "
                                       "sust.p.2d.v4.b32.trap [handle, {x, y}], {d0, d1, d2, d3}"});
    for (unsigned i = 0; i < ARRAY_SIZE(reductions); i++)
        access_run((struct access){shapes, widths, .stores = true, .code = reductions[i]});
}
