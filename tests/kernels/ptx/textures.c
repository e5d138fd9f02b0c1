#include "fetch.h"

#include <stdio.h>
#include <string.h>

static void run_formats(void)
{
    for (enum format_id format = 0; format < FORMAT_COUNT; format++) {
        for (unsigned channels = 1; channels <= 4; channels *= 2) {
            struct fetch fetch = {PLANE, format, channels, .address = CU_TR_ADDRESS_MODE_BORDER,
                                  .special_texels = true};

            fetch_run(fetch);
            fetch.linear = true;
            if (format < U32)
                fetch_run(fetch);
            fetch.linear = false;
            fetch.flags = AS_INTEGER;
            if (format < F16)
                fetch_run(fetch);
            fetch_run((struct fetch){LINEAR, format, channels, channels == 2 ? 0 : AS_INTEGER,
                                     .integer_coordinates = true});
        }
        if (format >= U32)
            continue;
        for (enum shape_id shape = ROW; shape <= PITCHED; shape++)
            fetch_run((struct fetch){shape, format, 2, .address = CU_TR_ADDRESS_MODE_CLAMP,
                                     .linear = true});
        fetch_run((struct fetch){MIP_PLANE, format, 2, NORMALIZED, .linear = true,
                                 .linear_mip = true, .opcode = "tex.level"});
    }
    for (unsigned channels = 1; channels <= 4; channels *= 2)
        for (int linear = 0; linear < 2; linear++)
            fetch_run((struct fetch){PLANE, U8, channels, CU_TRSF_SRGB, CU_TR_ADDRESS_MODE_BORDER,
                                     .linear = linear});
}

static void run_addresses(struct fetch fetch)
{
    bool is_cube = texture_shapes[fetch.shape].flags & CUDA_ARRAY3D_CUBEMAP;

    for (fetch.address = 0; fetch.address <= CU_TR_ADDRESS_MODE_BORDER; fetch.address++) {
        fetch.flags = NORMALIZED;
        fetch_run(fetch);
        fetch.flags = is_cube ? NORMALIZED | SEAMLESS : 0;
        fetch_run(fetch);
    }
    fetch.address = CU_TR_ADDRESS_MODE_CLAMP;
    fetch.mixed_addresses = true;
    fetch.flags = is_cube ? 0 : NORMALIZED;
    fetch_run(fetch);
}

static void run_shapes(void)
{
    for (int linear = 0; linear < 2; linear++) {
        for (enum shape_id shape = ROW; shape <= CUBES; shape++) {
            struct fetch fetch = {shape, U16, .linear = linear};

            run_addresses(fetch);
            fetch.has_offsets = true;
            if (shape == PLANE || shape == VOLUME || shape == PLANES)
                run_addresses(fetch);
            else if (shape < CUBE)
                fetch_run(fetch);
            fetch = (struct fetch){shape, F32, .linear = linear, .integer_coordinates = true};
            for (fetch.address = 0; shape < CUBE && fetch.address < 4; fetch.address++)
                fetch_run(fetch);
            fetch_run((struct fetch){shape, U8, 4, NORMALIZED, .linear = linear,
                                     .by_reference = shape != PITCHED});
        }
    }
    fetch_run((struct fetch){LINEAR, F32, .integer_coordinates = true, .by_reference = true});
    fetch_run((struct fetch){LINEAR, F32, .integer_coordinates = true, .has_offsets = true});
    fetch_run((struct fetch){LINEAR, F32});
    fetch_run((struct fetch){PLANE, U8, 4, .integer_coordinates = true, .has_offsets = true});
}

static void run_levels(void)
{
    static const char *const opcodes[] = {"tex", "tex.base", "tex.level", "tex.grad"};

    for (enum shape_id shape = MIP_ROW; shape <= MIP_CUBES; shape++) {
        for (unsigned i = 0; i < ARRAY_SIZE(opcodes); i++) {
            for (unsigned filters = i < 2 ? 3 : 0; filters < 4; filters++) {
                struct fetch fetch = {shape,
                                      U16,
                                      1,
                                      NORMALIZED,
                                      .linear = filters & 1,
                                      .linear_mip = filters & 2,
                                      .opcode = opcodes[i]};

                fetch_run(fetch);
                fetch.clamps_level = true;
                if (shape == MIP_PLANE)
                    fetch_run(fetch);
            }
        }
        fetch_run((struct fetch){shape, U16, 1, NORMALIZED | EXACT_TRILINEAR, .linear = true,
                                 .linear_mip = true, .opcode = "tex.grad"});
        for (CUaddress_mode address = 0; shape < MIP_CUBE && address < 4; address += 3)
            fetch_run((struct fetch){shape, U16, 1, NORMALIZED, address,
                                     .integer_coordinates = true, .opcode = "tex.level"});
    }
    run_addresses((struct fetch){MIP_PLANE, U16, .linear = true, .linear_mip = true,
                                 .has_offsets = true, .opcode = "tex.level"});
    fetch_run((struct fetch){PLANE, U16, .linear = true, .opcode = "tex.level"});
    fetch_run((struct fetch){PLANE, U16, .linear = true, .opcode = "tex.grad"});
    for (unsigned i = 2; i < ARRAY_SIZE(opcodes); i++)
        for (unsigned anisotropy = 2; anisotropy <= 16; anisotropy += anisotropy < 8 ? 1 : 4)
            fetch_run((struct fetch){MIP_PLANE, U16, 1, NORMALIZED, .linear = true,
                                     .linear_mip = true, .anisotropy = anisotropy,
                                     .opcode = opcodes[i]});
}

static void run_gathers(void)
{
    static const char *const opcodes[] = {"tld4.r", "tld4.g", "tld4.b", "tld4.a"};

    for (enum format_id format = 0; format < FORMAT_COUNT; format++)
        for (unsigned i = 0; i < ARRAY_SIZE(opcodes); i++)
            fetch_run((struct fetch){GATHERED, format, format % 2 ? 2 : 4, i % 2 ? AS_INTEGER : 0,
                                     CU_TR_ADDRESS_MODE_BORDER, .opcode = opcodes[i]});
    run_addresses((struct fetch){GATHERED, U8, .opcode = "tld4.r"});
    fetch_run((struct fetch){GATHERED, U8, .has_offsets = true, .opcode = "tld4.r"});
    fetch_run((struct fetch){GATHERED, U8, .by_reference = true, .opcode = "tld4.r"});
    fetch_run((struct fetch){PLANES, U8, .opcode = "tld4.r"});
    fetch_run((struct fetch){CUBE, U8, 1, NORMALIZED, .opcode = "tld4.r"});
    fetch_run((struct fetch){CUBES, U8, 1, NORMALIZED, .opcode = "tld4.r"});
}

static void run_written_out(void)
{
    static const char *const queries[] = {
        "txq.width.b32 d0, [handle]; txq.height.b32 d1, [handle]; txq.depth.b32 d2, [handle]",

        "and.b32 t, t, 7; txq.level.width.b32 d0, [handle], t; "
        "txq.level.height.b32 d1, [handle], t; txq.level.depth.b32 d2, [handle], t",
    };

    static const char *const fetches[] = {
        ("tex.2d.v4.f16.f32 {h0, h1, h2, h3}, [handle, {x, y}]; mov.b32 d0, {h0, h1}; "
         "mov.b32 d1, {h2, h3}"),
        "tex.2d.v2.f16x2.f32 {d0, d1}, [handle, {x, y}]",
        "tex.2d.v4.f32.f32 {d0, d1, d2, d3}|p, [handle, {x, y}]; selp.b32 d3, 1, 0, p",
        "tex.2d.v4.f32.f32 {x, y, d2, d3}, [handle, {x, y}]; mov.b32 d0, x; mov.b32 d1, y",
        "tex.2d.v4.f32.f32 {d0, d1, d2, d3}, [handle, {0f40200000, y}], {1, -2}",
        "setp.gt.u32 p, layer, 1; @p tex.2d.v4.f32.f32 {d0, d1, d2, d3}, [handle, {x, y}]",
    };
    /* Each is tried on every shape, whether it is meant for it or not. */
    static const char *const geometries[] = {
        "1d.v4.f32.f32",  "1d.v4.f32.s32",  "2d.v4.f32.f32",   "2d.v4.f32.s32",   "3d.v4.f32.f32",
        "a1d.v4.f32.f32", "a2d.v4.f32.f32", "cube.v4.f32.f32", "acube.v4.f32.f32"};

    for (unsigned i = 0; i < ARRAY_SIZE(queries); i++)
        for (enum shape_id shape = 0; shape < SHAPE_COUNT; shape++)
            fetch_run((struct fetch){shape, U8, 4, .code = queries[i]});

    for (unsigned i = 0; i < ARRAY_SIZE(geometries); i++) {
        char geometry[8], code[128];

        snprintf(geometry, sizeof geometry, "%.*s", (int)strcspn(geometries[i], "."),
                 geometries[i]);
        snprintf(code, sizeof code, "tex.%s {d0, d1, d2, d3}, [handle, %s]", geometries[i],
                 coordinates_from_geometry(geometry));
        for (enum shape_id shape = ROW; shape <= LINEAR; shape++)
            fetch_run((struct fetch){shape, U8, .address = CU_TR_ADDRESS_MODE_CLAMP,
                                     .integer_coordinates = strstr(code, "s32"), .code = code});
    }
    for (unsigned i = 0; i < ARRAY_SIZE(fetches); i++)
        for (int linear = 0; linear < 2; linear++)
            fetch_run((struct fetch){PLANE, U8, 4, .linear = linear, .code = fetches[i]});
    fetch_run((struct fetch){PLANE, F32, 4, .special_texels = true, .code = fetches[1]});
}

void textures_run(void)
{
    run_formats();
    run_shapes();
    run_levels();
    run_gathers();
    run_written_out();
}
