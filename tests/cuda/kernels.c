#include "cuda/support.h"

const char kernels_ptx[] =
    ".version 6.3\n"
    ".target sm_52\n"
    ".address_size 64\n"
    ".visible .global .align 4 .u32 counter = 40;\n"
    ".visible .const .align 4 .u32 steps[4] = {2, 3, 5, 7};\n"
    ".visible .global .texref picture;\n"
    ".visible .global .surfref canvas;\n"
    /* fill(out, first): thread i of a 2D grid stores first + i. */
    ".visible .entry fill(.param .u64 out, .param .u32 first) {\n"
    "  .reg .u32 a, b, c, i; .reg .u64 p;\n"
    "  mov.u32 a, %ctaid.y; mov.u32 b, %nctaid.x; mov.u32 c, %ctaid.x; mad.lo.u32 i, a, b, c;\n"
    "  mov.u32 a, %ntid.x; mov.u32 b, %tid.x; mad.lo.u32 i, i, a, b;\n"
    "  ld.param.u64 p, [out]; mad.wide.u32 p, i, 4, p;\n"
    "  ld.param.u32 a, [first]; add.u32 a, a, i; st.global.u32 [p], a; ret;\n"
    "}\n"
    /* count(): counter += steps[1]. */
    ".visible .entry count() {\n"
    "  .reg .u32 a, b;\n"
    "  ld.global.u32 a, [counter]; ld.const.u32 b, [steps+4]; add.u32 a, a, b;\n"
    "  st.global.u32 [counter], a; ret;\n"
    "}\n"
    /* bounded(): at most 128 threads, with 1024 bytes of static shared memory. */
    ".visible .entry bounded() .maxntid 128, 1, 1 {\n"
    "  .shared .align 4 .b8 tile[1024]; .reg .u32 a;\n"
    "  mov.u32 a, 1; st.volatile.shared.u32 [tile], a; ret;\n"
    "}\n"
    /* sample(out, texture, x, y), and the same through the reference `picture`. */
    ".visible .entry sample(.param .u64 out, .param .u64 t, .param .f32 x, .param .f32 y) {\n"
    "  .reg .f32 u, v, r, g, b, a; .reg .u64 p, h;\n"
    "  ld.param.u64 p, [out]; ld.param.u64 h, [t]; ld.param.f32 u, [x]; ld.param.f32 v, [y];\n"
    "  tex.2d.v4.f32.f32 {r, g, b, a}, [h, {u, v}]; st.global.f32 [p], r; ret;\n"
    "}\n"
    ".visible .entry sample_picture(.param .u64 out, .param .f32 x, .param .f32 y) {\n"
    "  .reg .f32 u, v, r, g, b, a; .reg .u64 p;\n"
    "  ld.param.u64 p, [out]; ld.param.f32 u, [x]; ld.param.f32 v, [y];\n"
    "  tex.2d.v4.f32.f32 {r, g, b, a}, [picture, {u, v}]; st.global.f32 [p], r; ret;\n"
    "}\n"
    /* fetch(out, texture, index), and the same through `picture`. */
    ".visible .entry fetch(.param .u64 out, .param .u64 t, .param .u32 index) {\n"
    "  .reg .u32 r, g, b, a; .reg .s32 i; .reg .u64 p, h;\n"
    "  ld.param.u64 p, [out]; ld.param.u64 h, [t]; ld.param.s32 i, [index];\n"
    "  tex.1d.v4.u32.s32 {r, g, b, a}, [h, {i}]; st.global.u32 [p], r; ret;\n"
    "}\n"
    ".visible .entry fetch_picture(.param .u64 out, .param .u32 index) {\n"
    "  .reg .u32 r, g, b, a; .reg .s32 i; .reg .u64 p;\n"
    "  ld.param.u64 p, [out]; ld.param.s32 i, [index];\n"
    "  tex.1d.v4.u32.s32 {r, g, b, a}, [picture, {i}]; st.global.u32 [p], r; ret;\n"
    "}\n"
    /* store(surface, word) writes at byte 4 of row 1; so does store_canvas(word). */
    ".visible .entry store(.param .u64 s, .param .u32 word) {\n"
    "  .reg .b32 w, x, y; .reg .u64 h;\n"
    "  ld.param.u64 h, [s]; ld.param.b32 w, [word]; mov.b32 x, 4; mov.b32 y, 1;\n"
    "  sust.b.2d.b32.trap [h, {x, y}], {w}; ret;\n"
    "}\n"
    ".visible .entry store_canvas(.param .u32 word) {\n"
    "  .reg .b32 w, x, y;\n"
    "  ld.param.b32 w, [word]; mov.b32 x, 4; mov.b32 y, 1;\n"
    "  sust.b.2d.b32.trap [canvas, {x, y}], {w}; ret;\n"
    "}\n";

const void *kernels_fatbin(void)
{
    enum { PADDED = (sizeof kernels_ptx + 7) / 8 * 8 };
    static struct {
        uint32_t magic;
        uint16_t version, header_size;
        uint64_t entries_size;
        uint16_t kind, entry_version;
        uint32_t entry_header_size;
        uint64_t payload_size;
        uint32_t compressed_size, options_offset;
        uint16_t ptx_minor, ptx_major;
        uint32_t architecture, name_offset, name_size;
        uint64_t flags, unused[4];
        char ptx[PADDED];
    } fatbin = {0xBA55ED50, 1, 16, 80 + PADDED, 1, 0x101, 80,   PADDED,     0,
                64,         3, 6,  52,          0, 0,     0x11, {0, 0, 72}, ""};

    memcpy(fatbin.ptx, kernels_ptx, sizeof kernels_ptx);
    return &fatbin;
}

CUmodule kernels_load(void)
{
    CUmodule module = NULL;

    SUCCEEDS(cuModuleLoadData(&module, kernels_ptx));
    return module;
}

CUfunction kernel_named(CUmodule module, const char *name)
{
    CUfunction function = NULL;

    SUCCEEDS(cuModuleGetFunction(&function, module, name));
    return function;
}

void kernel_run(CUfunction function, void **arguments)
{
    SUCCEEDS(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL));
    SUCCEEDS(cuCtxSynchronize());
}

void **__cudaRegisterFatBinary(void *wrapper);
void __cudaRegisterFatBinaryEnd(void **binary);
void __cudaRegisterFunction(void **binary, const char *stub, const char *unused, const char *name,
                            int limit, void *thread, void *block, void *block_size, void *grid_size,
                            int *warp_size);
void __cudaRegisterVar(void **binary, void *variable, const char *unused, const char *name,
                       int external, size_t size, int constant, int global);

struct host_side host_side;

void kernel_register(void **binary, const char *stub, const char *name)
{
    __cudaRegisterFunction(binary, stub, name, name, -1, NULL, NULL, NULL, NULL, NULL);
}

void **kernels_register(void)
{
    static struct {
        uint32_t magic, version;
        const void *fatbin, *unused;
    } wrapper = {0x466243B1, 1, NULL, NULL};
    static const char *const names[] = {"fill", "count", "bounded", "sample", "fetch", "store"};

    wrapper.fatbin = kernels_fatbin();
    void **binary = __cudaRegisterFatBinary(&wrapper);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        kernel_register(binary, (const char *)&host_side + i, names[i]);
    __cudaRegisterVar(binary, &host_side.counter, "counter", "counter", 0, 4, 0, 0);
    __cudaRegisterVar(binary, host_side.steps, "steps", "steps", 0, 16, 1, 0);
    __cudaRegisterFatBinaryEnd(binary);
    return binary;
}

cudaError_t launch_threads(const void *kernel, unsigned threads, void **arguments,
                           cudaStream_t stream)
{
    return cudaLaunchKernel(kernel, (dim3){1, 1, 1}, (dim3){threads, 1, 1}, arguments, 0, stream);
}
