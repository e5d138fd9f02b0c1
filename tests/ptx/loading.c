#include "expect.h"

#include <lz4.h>
#include <stdio.h>
#include <zstd.h>

static const char plain[] = KERNEL("st.global.u32 [%mine], 7;");

enum packing { UNPACKED, ZSTD, LZ4 };
enum { CONTAINER_BYTES = 16, ENTRY_BYTES = 80, KIND_PTX = 1, KIND_ELF = 2 };

struct fatbin {
    _Alignas(8) char bytes[8192];
    uint64_t size;
};

static void fatbin_add(struct fatbin *fatbin, uint16_t kind, uint32_t target, enum packing packing,
                       const char *text)
{
    static const uint64_t flags[] = {[ZSTD] = 0x8000, [LZ4] = 0x2000};
    const uint64_t length = strlen(text) + 1, start = max_u64(fatbin->size, CONTAINER_BYTES);
    char *entry = fatbin->bytes + start, *payload = entry + ENTRY_BYTES;
    const uint32_t packed =
        packing == ZSTD  ? (uint32_t)ZSTD_compress(payload, 2048, text, length, 1)
        : packing == LZ4 ? (uint32_t)LZ4_compress_default(text, payload, (int)length, 2048)
                         : (uint32_t)snprintf(payload, 2048, "%s", text) + 1;

    memcpy(entry, &kind, 2);
    memcpy(entry + 4, &(uint32_t){ENTRY_BYTES}, 4);
    memcpy(entry + 8, &(uint64_t){round_up(packed, 8)}, 8);
    memcpy(entry + 16, &packed, 4);
    memcpy(entry + 28, &target, 4);
    memcpy(entry + 40, &flags[packing], 8);
    memcpy(entry + 56, &length, 8);
    fatbin->size = start + ENTRY_BYTES + round_up(packed, 8);
    memcpy(fatbin->bytes, (uint32_t[]){0xba55ed50, 1 | CONTAINER_BYTES << 16}, 8);
    memcpy(fatbin->bytes + 8, &(uint64_t){fatbin->size - CONTAINER_BYTES}, 8);
}

static enum status try_image(const void *image, size_t size)
{
    struct ptx_module *module = NULL;
    const enum status status = ptx_module_load(image, size, &module);

    ptx_module_free(module);
    return status;
}

Test(loading, reads_every_packing_of_a_fatbin_and_its_wrapper)
{
    for (enum packing packing = UNPACKED; packing <= LZ4; packing++) {
        struct fatbin fatbin = {0};
        const struct {
            uint32_t magic, version;
            const void *image;
        } wrapper = {0x466243b1, 1, fatbin.bytes};
        struct rig *rig = rig_reset(1, 1);

        fatbin_add(&fatbin, KIND_ELF, 80, UNPACKED, "machine code");
        fatbin_add(&fatbin, KIND_PTX, 52, packing, "not the best target");
        fatbin_add(&fatbin, KIND_PTX, 80, packing, plain);
        fatbin_add(&fatbin, KIND_PTX, 120, packing, "too new a target");
        MUST_RUN(rig, (const char *)&wrapper);
        cr_expect_eq(rig->out[0], 7);
        cr_expect_eq(try_image(fatbin.bytes, fatbin.size), STATUS_OK);
    }
}

Test(loading, refuses_machine_code_alone)
{
    struct fatbin fatbin = {0};

    fatbin_add(&fatbin, KIND_ELF, 80, UNPACKED, "machine code");
    expect_failure(try_image(fatbin.bytes, fatbin.size), STATUS_NO_PTX, "no PTX");
    expect_failure(try_image("\177ELF", SIZE_MAX), STATUS_NO_PTX, "no PTX");
}

Test(loading, refuses_a_damaged_fatbin)
{
    for (enum packing packing = ZSTD; packing <= LZ4; packing++) {
        struct fatbin fatbin = {0};

        fatbin_add(&fatbin, KIND_PTX, 80, packing, plain);
        for (size_t size = 4; size < fatbin.size; size++)
            expect_failure(try_image(fatbin.bytes, size), STATUS_INVALID_IMAGE, "damaged");
        memset(fatbin.bytes + CONTAINER_BYTES + ENTRY_BYTES, 0xf0, 16);
        expect_failure(try_image(fatbin.bytes, fatbin.size), STATUS_INVALID_IMAGE, "not valid");
        fatbin.bytes[CONTAINER_BYTES + 56 + 5] = 1;
        expect_failure(try_image(fatbin.bytes, fatbin.size), STATUS_INVALID_IMAGE,
                       "limit of 1 GiB");
    }
}

Test(loading, takes_text_as_windows_saves_it)
{
    struct rig *rig = rig_reset(1, 1);

    MUST_RUN(rig,
             "\xef\xbb\xbf// a comment {\r\n.version 7.0\r\n.target sm_70\r\n.address_size 64\r\n"
             "/* } */" KERNEL_START
             "\r\n.pragma \"}\";\r\nst.global.u32 [%mine], 7; // }\r\n}\r\n");
    cr_expect_eq(rig->out[0], 7);
}

Test(loading, names_the_line_and_cause_of_bad_text)
{
    static const struct {
        const char *text;
        enum status status;
        const char *phrase;
    } rows[] = {
        {"", STATUS_INVALID_IMAGE, "neither a fatbin nor PTX"},
        {".version 99.0", STATUS_UNSUPPORTED_PTX_VERSION, "version 99.0"},
        {".version 7.0\n.entry k() {}", STATUS_INVALID_PTX, "line 2: expected '.target'"},
        {PTX_HEADER "\n/* open", STATUS_INVALID_PTX, "line 5: a comment is never closed"},
        {PTX_HEADER ".entry k() {\n{ }", STATUS_INVALID_PTX, "line 4: a '{' is never closed"},
        {PTX_HEADER "\x01", STATUS_INVALID_PTX, "byte 0x01"},
        {PTX_HEADER ".global .u32 a[2] = {1, 2, 3};", STATUS_INVALID_PTX,
         "too many initial values"},
        {PTX_HEADER ".global .u64 a = b;", STATUS_INVALID_PTX, "'b' is not a function"},
        {PTX_HEADER ".global .align 3 .u8 a;", STATUS_INVALID_PTX, "not a power of two"},
        {PTX_HEADER ".entry k() {}\n.entry k() {}", STATUS_INVALID_PTX,
         "line 5: 'k' is defined twice"},
        {PTX_HEADER ".entry other() {}", STATUS_NOT_FOUND, "no kernel named 'k'"},
        {KERNEL("\n\nadd.u32 %r0, %r1, %r16;"), STATUS_INVALID_PTX,
         "line 6: 'add.u32' uses '%r16'"},
        {KERNEL("add.u32 %r0, %r1;"), STATUS_INVALID_PTX, "too few operands"},
        {KERNEL("add.u32 %r0, %r1, 1, 2;"), STATUS_INVALID_PTX, "too many operands"},
        {KERNEL("add.u32 %r0, %r1, %d0;"), STATUS_INVALID_PTX,
         "register of 32 bits, but has one of 64"},
        {KERNEL("add.u32 %r0, %r1, %p0;"), STATUS_INVALID_PTX, "mixes up predicates"},
        {KERNEL("add.u32 %r0, %r1, 0x;"), STATUS_INVALID_PTX, "not a valid number"},
        {KERNEL("add.u32 %r0, %r1, 1 / 0;"), STATUS_INVALID_PTX, "divides by zero"},
        {KERNEL("add.soon.u32 %r0, %r1, 1;"), STATUS_INVALID_PTX, "with modifier .soon"},
        {KERNEL("add.u32 %r0, %r1, 1\nret;"), STATUS_INVALID_PTX, "line 5: expected ',' or ';'"},
        {KERNEL("bra nowhere;"), STATUS_INVALID_PTX, "'nowhere'"},
        {KERNEL("a: a: ret;"), STATUS_INVALID_PTX, "'a' is declared twice"},
        {KERNEL("bra a; .pragma a: ;"), STATUS_INVALID_PTX, "label in the middle of a statement"},
        {KERNEL("cvt.rna.tf32.u64 %r0, %d0;"), STATUS_INVALID_PTX, "with modifier .rna"},
        {KERNEL("alloca.u64 %d0, 8, %r0;"), STATUS_INVALID_PTX, "power of two as its alignment"},
        {KERNEL("alloca.u64 %d0, 8, 12;"), STATUS_INVALID_PTX, "power of two as its alignment"},
        {KERNEL("@%r0 ret;"), STATUS_INVALID_PTX, "not a predicate register"},
        {KERNEL("st.const.u32 [%d0], 1;"), STATUS_INVALID_PTX, "read-only"},
        {KERNEL_AFTER(".extern .func f();", "call f;"), STATUS_INVALID_PTX, "'f' is not supported"},
        {KERNEL_AFTER(".func f(.param .u64 a) {}", "call f, (%r0);"), STATUS_INVALID_PTX,
         "do not match"},
        {KERNEL_AFTER(".extern .global .u32 g;", "ld.global.u32 %r0, [g];"), STATUS_INVALID_PTX,
         "another module"},
    };

    for (size_t i = 0; i < ARRAY_SIZE(rows); i++)
        expect_failure(rig_run_once(rig_reset(1, 1), rows[i].text), rows[i].status, rows[i].phrase);
}

Test(loading, an_unsupported_instruction_fails_only_its_kernel)
{
    struct ptx_module *module;
    struct ptx_kernel *kernel;

    cr_assert_eq(rig_load(rig_reset(1, 1),
                          KERNEL_AFTER(".entry tensor() {\nwgmma.fence.sync.aligned;}\n", ""),
                          &module, &kernel),
                 STATUS_OK);
    expect_failure(ptx_module_kernel(module, "tensor", &kernel), STATUS_INVALID_PTX,
                   "kernel tensor: PTX line 5: 'wgmma.fence.sync.aligned' is not a supported");
    ptx_module_free(module);
}

Test(loading, describes_a_kernel)
{
    struct ptx_module *module;
    struct ptx_kernel *kernel;

    cr_assert_eq(
        rig_load(rig_reset(1, 1),
                 PTX_HEADER
                 ".entry k(.param .u8 a, .param .align 16 .b8 b[20], .param .u64 .ptr .global "
                 ".align 4 c)"
                 ".maxntid 16, 4 .minnctapersm 2 { .shared .u32 s[10]; .local .u64 l[3]; }",
                 &module, &kernel),
        STATUS_OK, "%s", reason_get());

    const struct ptx_kernel_info *info = ptx_kernel_info(kernel);

    cr_assert_eq(info->parameter_count, 3);
    cr_expect_arr_eq(info->parameters, ((struct ptx_parameter[]){{0, 1}, {16, 20}, {40, 8}}),
                     3 * sizeof *info->parameters);
    cr_expect(info->parameter_bytes == 48 && info->shared_bytes == 40 && info->local_bytes == 24);
    cr_expect(info->max_threads == 64 && info->target == 80);
    ptx_module_free(module);
}

Test(loading, sees_that_a_parameter_is_compared_after_inline_assembly)
{
    struct ptx_module *module;
    struct ptx_kernel *kernel;

    cr_assert_eq(
        rig_load(rig_reset(1, 1),
                 PTX_HEADER
                 ".entry k(.param .u32 width, .param .u32 pitch) {\n"
                 ".reg .b32 %r<2>; .reg .pred %p;\n{\n}\nld.param.u32 %r0, [width];\n"
                 "ld.param.u32 %r1, [pitch];\nsetp.lt.u32 %p, %r0, 5;\n }\n"
                 ".entry other() { .reg .b32 %r1; .reg .pred %p;\nsetp.lt.u32 %p, %r1, 5;\n}",
                 &module, &kernel),
        STATUS_OK, "%s", reason_get());
    cr_expect(ptx_kernel_info(kernel)->parameters[0].is_compared);
    cr_expect_not(ptx_kernel_info(kernel)->parameters[1].is_compared);
    ptx_module_free(module);
}

Test(loading, gives_variables_their_initial_values)
{
    static const uint32_t expected[] = {
        1, 2, 0, 4, 0, 0, 0x3fc00000, 0xc0000000, RIG_SYMBOLS + 4, 0, 0x3000ff07, 11};
    struct rig *rig = rig_reset(1, 1);

    MUST_RUN(
        rig,
        KERNEL_AFTER(
            ".global .u32 a[2][3] = {{1, 2}, {4}}; .const .f32 b[] = {1.5, -0f40000000};"
            ".global .u64 c = generic(a) + 4; .global .u8 d[4] = {7, -1, 0xff00(a), 0xff000000(a)};"
            ".global .s32 e = (1 + 2) * 3 | 010 >> 2 & 0b10;",
            ""));
    cr_expect_arr_eq(rig->symbols, expected, sizeof expected);
}

Test(loading, runs_ptx_1_4_with_32_bit_pointers)
{
    struct rig *rig = rig_reset(3, 50);

    rig->launch.parameters = (const uint32_t[]){RIG_OUT};
    MUST_RUN(rig,
             ".version 1.4\n.target sm_11, map_f64_to_f32\n.file 1 \"old.cu\"\n.tex .u32 picture;\n"
             ".const .align 4 .b8 table[8] = {5, 0, 0, 0, 9, 0, 0, 0};\n"
             ".entry k (.param .u32 __cudaparm_k_out) {\n.reg .u16 %rh<4>; .reg .u32 %r<9>; .reg "
             ".f32 %f<2>;\n"
             ".loc 1 3 0\n$LBB1_k:\nmov.u16 %rh1, %ctaid.x; mov.u16 %rh2, %ntid.x; mul.wide.u16 "
             "%r1, %rh1, %rh2;\n"
             "cvt.u32.u16 %r2, %tid.x; add.u32 %r3, %r2, %r1; ld.const.u32 %r4, [table+4];\n"
             "mov.f32 %f0, 0f00000001; add.f32 %f1, %f0, %f0; mov.b32 %r7, %f1;\n"
             "mad24.lo.u32 %r4, %r4, %r3, %r7; ld.param.u32 %r5, [__cudaparm_k_out];\n"
             "mul.lo.u32 %r6, %r3, 4; add.u32 %r5, %r5, %r6; st.global.u32 [%r5+0], "
             "%r4;\nexit;\n$LDWend_k:\n}\n");
    EXPECT_WORDS(rig, 150, 9 * i); /* sm_11 flushes the subnormal sum */
}

/* Whatever a changed byte makes of the text, the outcome is a result or a reason, never a crash. */
Test(loading, survives_damaged_text)
{
    static const char original[] = KERNEL_AFTER(
        ".global .u32 g[2] = {1, 2}; .func (.param .b32 r) f(.param .b64 a) { .local .b8 l[8]; "
        ".reg .b64 x; .reg .b32 y;"
        "mov.u64 x, a; ld.local.u32 y, [x]; st.local.u32 [l+4], y; st.param.b32 [r], y; ret; }",
        ".shared .u32 s[64]; L: ld.global.v2.u32 {%r2, %r3}, [g]; { .param .b64 a; .param .b32 r; "
        "st.param.b64 [a], %in;"
        "call (r), f, (a); ld.param.b32 %r4, [r]; } shfl.sync.up.b32 %r5|%p1, %r4, 1, 0, -1; "
        "atom.shared.add.u32 %r6, [s+8], 1;"
        "bar.sync 0; cvt.rn.f16.s32 %h0, %r6; mov.b32 {%h1, %h2}, %r5; vadd4.u32.u32.u32 %r7.b10, "
        "%r5, %r6.b7654, %r2;"
        "tex.2d.v4.f32.f32 {%r8, %r9, _, _}, [%d7, {%r2, %r3}]; setp.lt.and.u32 %p0, %r6, 99, "
        "!%p1; @%p0 bra L;"
        "st.global.u32 [%mine], %r7;");
    static const char replacements[] = "0123468 ,;{}[]()_.%rdp-|@!";
    struct rig *rig = rig_reset(1, 40);
    uint32_t state = 1, refused = 0;

    rig->launch.step_limit = 2000;
    cr_assert_eq(rig_run_once(rig, original), STATUS_OK, "%s", reason_get());
    for (int round = 0; round < 4000; round++) {
        char text[sizeof original];

        memcpy(text, original, sizeof text);
        text[next_random(&state) % (sizeof text - 1)] =
            replacements[next_random(&state) % sizeof replacements];
        reason_clear();
        if (rig_run_once(rig, text) != STATUS_OK) {
            refused++;
            cr_assert(*reason_get(), "no reason for %s", text);
        }
    }
    cr_expect_gt(refused, 2000);
}
