/* tests/kernels compares every instruction with a GPU. These check what must not depend on the
 * host. */
#include "base/float_bits.h"
#include "expect.h"

#include <fenv.h>
#include <math.h>
#include <stdio.h>

static const uint32_t edges[] = {
    0,          1,          31,         33,         0x80000000, 0x80000001, 0x007fffff, 0x3f800000,
    0x3fc00001, 0xc0200000, 0x437f8000, 0x4f000000, 0x7f800000, 0x7ff00000, 0xfff00001, 0xffffffff};

enum { CASES = ARRAY_SIZE(edges) * ARRAY_SIZE(edges) * 4, CASE_WORDS = 4 };

/* The operands are %r1 to %r3 or %d1 to %d3, and the result %r0, %d0 or %p0. */
static void run_on_edges(struct rig *rig, const char *instruction, bool one_at_a_time)
{
    char text[2048];

    rig_reset(one_at_a_time ? CASES : 1, one_at_a_time ? 1 : CASES);
    for (size_t i = 0; i < CASES; i++) {
        rig->in[i * CASE_WORDS] = edges[i % ARRAY_SIZE(edges)];
        rig->in[i * CASE_WORDS + 1] = edges[i / ARRAY_SIZE(edges) % ARRAY_SIZE(edges)];
        rig->in[i * CASE_WORDS + 2] = edges[(i + i / 50) % ARRAY_SIZE(edges)];
    }
    snprintf(text, sizeof text,
             "%smov.u32 %%r0, 0; bar.sync 0; mad.wide.u32 %%d4, %%i, 16, %%in; ld.global.v4.u32 "
             "{%%r1, %%r2, %%r3, "
             "_}, [%%d4];"
             "mov.b64 %%d1, {%%r3, %%r1}; mov.b64 %%d2, {%%r3, %%r2}; mov.b64 %%d3, {%%r1, %%r3}; "
             "%s; selp.u32 %%r4, 1, 0, %%p0;"
             "mad.wide.u32 %%d4, %%i, 16, %%out; st.global.v2.u32 [%%d4], {%%r0, %%r4}; "
             "st.global.u64 [%%d4+8], %%d0; }",
             PTX_HEADER KERNEL_START, instruction);
    cr_assert_eq(rig_run(rig, text), STATUS_OK, "%s: %s", instruction, reason_get());
}

#define UNARY(name) name "32 %r0, %r1", name "64 %d0, %d1"
#define BINARY(name) name "32 %r0, %r1, %r2", name "64 %d0, %d1, %d2"
#define TEST(name) "setp." name "32 %p0, %r1, %r2", "setp." name "64 %p0, %d1, %d2"

Test(arithmetic, is_the_same_in_every_variant_and_for_a_lone_thread)
{
    static const char *const instructions[] = {
        BINARY("add.s"),
        BINARY("sub.s"),
        BINARY("mul.lo.s"),
        BINARY("mul.hi.s"),
        BINARY("mul.hi.u"),
        BINARY("div.s"),
        BINARY("div.u"),
        BINARY("rem.s"),
        BINARY("rem.u"),
        BINARY("min.s"),
        BINARY("max.u"),
        UNARY("abs.s"),
        "popc.b64 %r0, %d1",
        "shl.b32 %r0, %r1, %r2; shl.b64 %d0, %d1, %r2",
        "shr.u32 %r0, %r1, %r2; shr.u64 %d0, %d1, %r2",
        "shr.s32 %r0, %r1, %r2; shr.s64 %d0, %d1, %r2",
        TEST("lt.s"),
        TEST("le.u"),
        TEST("ne.f"),
        TEST("geu.f"),
        TEST("nan.f"),
        BINARY("add.f"),
        BINARY("sub.rm.f"),
        BINARY("mul.rp.f"),
        BINARY("div.rn.f"),
        BINARY("div.rz.f"),
        BINARY("min.f"),
        BINARY("max.f"),
        UNARY("sqrt.rn.f"),
        UNARY("neg.f"),
        UNARY("abs.f"),
        UNARY("rsqrt.approx.f"),
        "fma.rn.f32 %r0, %r1, %r2, %r3; fma.rn.f64 %d0, %d1, %d2, %d3",
        "fma.rz.ftz.sat.f32 %r0, %r1, %r2, %r3; fma.rm.f64 %d0, %d1, %d2, %d3",
        "mul.f32 %r5, %r1, %r2; sub.f32 %r0, %r3, %r5; mul.f64 %d5, %d1, %d2; sub.f64 %d0, %d5, "
        "%d3",
        "cvt.rni.f32.f32 %r0, %r1; cvt.rmi.f64.f64 %d0, %d1",
        "cvt.rpi.f32.f32 %r0, %r1; cvt.rzi.f64.f64 %d0, %d1",
        "cvt.rzi.u32.f32 %r0, %r1; cvt.f64.f32 %d0, %r1",
        "cvt.rni.s32.f32 %r0, %r1; cvt.rm.f64.u32 %d0, %r1",
        "cvt.rzi.s32.f64 %r0, %d1; cvt.rm.f64.u64 %d0, %d1",
        "cvt.rm.f32.u32 %r0, %r1",
        "cvt.rz.f32.f64 %r0, %d1",
        "add.f16x2 %r0, %r1, %r2",
        "cvt.rn.f16x2.f32 %r0, %r1, %r2",
        "sin.approx.f32 %r0, %r1",
        "cos.approx.f32 %r0, %r1",
        "ex2.approx.f32 %r0, %r1",
        "lg2.approx.f32 %r0, %r1",
        "div.approx.f32 %r0, %r1, %r2",
    };
    static uint32_t together[CASES * CASE_WORDS];
    struct rig *rig = rig_reset(1, 1);

    for (size_t i = 0; i < ARRAY_SIZE(instructions); i++) {
        run_on_edges(rig, instructions[i], false);
        memcpy(together, rig->out, sizeof together);
        run_on_edges(rig, instructions[i], true);
        cr_expect_arr_eq(rig->out, together, sizeof together, "%s", instructions[i]);
    }
}

/* The second of each pair hides a constant or a result from the optimiser. */
Test(arithmetic, is_not_changed_by_the_optimiser)
{
#define HIDDEN(name, constant) "xor.b32 " name ", " constant ", 0;"
#define CLAMP(low, high, type)                                             \
    "max.f32 %r7, %r1, " low "; min.f32 %r8, %r7, " high "; cvt.rzi." type \
    ".f32 %r0, %r8; mov.b64 %d0, {%r7, %r8}"
#define CLAMPS(low, high, type)                                                                  \
    {                                                                                            \
        CLAMP(low, high, type), HIDDEN("%r5", low) HIDDEN("%r6", high) CLAMP("%r5", "%r6", type) \
    }
#define BRANCH(test, hiding)              \
    "setp." test " %p1, %r1, %r2;" hiding \
    "mov.u32 %r0, 1; @%p1 bra over; mov.u32 %r0, 2; over: mov.u64 %d0, 0"
#define BRANCHES(test)                                          \
    {                                                           \
        BRANCH(test, ""), BRANCH(test, "xor.pred %p1, %p1, 0;") \
    }
    static const char *const pairs[][2] = {
        CLAMPS("0f00000000", "0f437f0000", "u32"),
        CLAMPS("0f80000000", "0f00000000", "s32"),
        CLAMPS("0fc3000000", "0f42fe0000", "u32"),
        CLAMPS("0fc3000000", "0f42fe0000", "s32"),
        CLAMPS("0f7fc00000", "0f4f800000", "u32"),
        CLAMPS("0f3f800000", "0f7fc00000", "s32"),
        BRANCHES("eq.u32"),
        BRANCHES("ne.u32"),
        BRANCHES("lt.u32"),
        BRANCHES("le.u32"),
        BRANCHES("gt.s32"),
        BRANCHES("ge.s32"),
        BRANCHES("lt.f32"),
        BRANCHES("ge.f32"),
        BRANCHES("leu.f32"),
        BRANCHES("ne.f32"),
    };
    static uint32_t optimised[CASES * CASE_WORDS];
    struct rig *rig = rig_reset(1, 1);

    for (size_t i = 0; i < ARRAY_SIZE(pairs); i++) {
        run_on_edges(rig, pairs[i][0], false);
        memcpy(optimised, rig->out, sizeof optimised);
        run_on_edges(rig, pairs[i][1], false);
        cr_expect_arr_eq(rig->out, optimised, sizeof optimised, "%s", pairs[i][0]);
    }
}

Test(arithmetic, neither_uses_nor_changes_the_callers_environment)
{
    struct rig *rig = rig_reset(100, 256);

    fesetround(FE_UPWARD);
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_INVALID | FE_DIVBYZERO);
    MUST_RUN(rig, KERNEL("add.f32 %r0, 1.0, 1e-10; mov.f32 %r1, 0.7; div.rz.f32 %r2, 0.0, 0.0; "
                         "xor.b32 %r0, %r0, %r1; xor.b32 %r0, %r0, %r2;"
                         "st.global.u32 [%mine], %r0;"));
    cr_expect_eq(fegetround(), FE_UPWARD);
    cr_expect_eq(fegetexcept(), FE_INVALID | FE_DIVBYZERO);
    cr_expect_eq(fetestexcept(FE_ALL_EXCEPT), 0);
    fesetenv(FE_DFL_ENV);
    EXPECT_WORDS(rig, 25600, 0x3f800000 ^ 0x3f333333 ^ 0x7fffffff);
}

Test(arithmetic, libdevice_calls_go_to_the_maths_library)
{
    struct rig *rig = rig_reset(1, 50);

    MUST_RUN(rig, KERNEL_AFTER(".extern .func (.param .f32 r) __nv_sinf(.param .f32 a); .extern "
                               ".func (.param .f64 r) __nv_ldexp(.param .f64 a, .param .b32 n);",
                               "cvt.rn.f32.u32 %r0, %t; call (%r1), __nv_sinf, (%r0); cvt.f64.f32 "
                               "%d0, %r1; call (%d1), __nv_ldexp, (%d0, 20);"
                               "cvt.rzi.s32.f64 %r2, %d1; st.global.u32 [%mine], %r2;"));
    EXPECT_WORDS(rig, 50, (int32_t)ldexp(sinf((float)i), 20));
}

Test(arithmetic, the_maths_library_is_called_with_each_signature)
{
#define CALLED(name, result, parameters, call)                                           \
    KERNEL_AFTER(".extern .func (.param ." result " r) __nv_" name "(" parameters ");",  \
                 "mov.b64 %d0, 0; mov.b32 %r0, 0; call " call "; mov.b64 %d1, {%r0, 0};" \
                 "or.b64 %d0, %d0, %d1; st.global.u64 [%out], %d0;")
#define SINGLE(name, parameters, arguments) \
    CALLED(name, "b32", parameters, "(%r0), __nv_" name ", (" arguments ")")
#define TWICE(name, parameters, arguments) \
    CALLED(name, "b64", parameters, "(%d0), __nv_" name ", (" arguments ")")
#define F(name) ".param .f32 " #name
#define D(name) ".param .f64 " #name
#define INTEGER ".param .s32 n"
    const struct {
        const char *text;
        uint64_t bits;
    } rows[] = {
        {SINGLE("fmodf", F(a) "," F(b), "7.0, 4.0"), bits_from_f32(3)},
        {TWICE("fmod", D(a) "," D(b), "7.0, 4.0"), bits_from_f64(3)},
        {SINGLE("fmaf", F(a) "," F(b) "," F(c), "2.0, 3.0, 4.0"), bits_from_f32(10)},
        {TWICE("fma", D(a) "," D(b) "," D(c), "2.0, 3.0, 4.0"), bits_from_f64(10)},
        {SINGLE("ldexpf", F(a) "," INTEGER, "3.0, -1"), bits_from_f32(1.5F)},
        {SINGLE("jnf", INTEGER "," F(a), "2, 0.0"), bits_from_f32(0)},
        {TWICE("jn", INTEGER "," D(a), "0, 0.0"), bits_from_f64(1)},
        {SINGLE("ilogbf", F(a), "0.25"), (uint32_t)-2},
        {SINGLE("ilogb", D(a), "1e10"), 33},
        {TWICE("llroundf", F(a), "-2.5"), (uint64_t)-3},
        {TWICE("llrint", D(a), "1e10"), 10000000000},
    };

    for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
        struct rig *rig = rig_reset(1, 1);

        MUST_RUN(rig, rows[i].text);
        cr_expect_arr_eq(rig->out, &rows[i].bits, sizeof rows[i].bits, "row %zu", i);
    }
}
