#include "expect.h"

#include <stdio.h>

/* Each is an element number as a function of the thread, chosen to take a different path. */
static uint32_t index_in_pattern(uint32_t pattern, uint32_t i)
{
    return (uint32_t[]){i,
                        i + 3,
                        2 * i,
                        i / 2,
                        7,
                        999 - i,
                        i / 16 * 50 + i % 16,
                        i / 32 * 40 + i % 32,
                        i * 37 % 1000,
                        i < 3 ? 0 : i - 3,
                        i ^ 1,
                        i % 4 ? i : 1999 - i}[pattern];
}

enum { PATTERNS = 12, THREADS = 300, DATA = 4096 };

struct shape {
    const char *type, *registers;
    uint32_t bytes;
};

static const struct shape shapes[] = {
    {"u8", "%r4", 1},
    {"u16", "%r4", 2},
    {"u32", "%r4", 4},
    {"v4.u8", "{%r4, %r5, %r6, %r7}", 4},
    {"u64", "%d4", 8},
    {"v2.u32", "{%r4, %r5}", 8},
    {"v4.u32", "{%r4, %r5, %r6, %r7}", 16},
    {"v2.u64", "{%d4, %d5}", 16},
};

static struct rig *rig_with_indices(uint32_t pattern)
{
    struct rig *rig = rig_reset(1, THREADS);
    uint32_t state = pattern;

    for (uint32_t i = 0; i < RIG_WORDS; i++)
        rig->in[i] = i < THREADS ? index_in_pattern(pattern, i) : next_random(&state) * 259;
    return rig;
}

static bool is_idle(uint32_t thread)
{
    return thread > 100 && thread < 140 && thread % 3 == 0;
}

/* Gathers from `in`, and scatters to the same places in `out`. */
static char *copying_kernel(const struct shape *shape, const char *address)
{
    char *text;

    cr_assert_gt(asprintf(&text,
                          "%ssub.u32 %%r0, %%i, 101; setp.lt.u32 %%p0, %%r0, 39; rem.u32 %%r0, "
                          "%%i, 3; setp.eq.and.u32 %%p0, %%r0, 0, %%p0;"
                          "@%%p0 exit; mad.wide.u32 %%d0, %%i, 4, %%in; ld.global.u32 %%r2, "
                          "[%%d0]; mul.wide.s32 %%d0, %%r2, %u; %s"
                          "add.u64 %%d1, %%in, %%d0; ld.%s %s, [%%d1+%d]; add.u64 %%d1, %%out, "
                          "%%d0; st.%s [%%d1], %s; }",
                          PTX_HEADER KERNEL_START, shape->bytes, address, shape->type,
                          shape->registers, DATA, shape->type, shape->registers),
                 0);
    return text;
}

Test(memory, every_shape_moves_through_every_pattern)
{
    /* The second way hides the index, so that whole 64-bit addresses vary. */
    static const char *const addresses[] = {"", "xor.b64 %d0, %d0, 0;"};
    static uint8_t expected[RIG_BYTES];

    for (uint32_t row = 0; row < 2 * ARRAY_SIZE(shapes) * PATTERNS; row++) {
        const struct shape *shape = &shapes[row / 2 % ARRAY_SIZE(shapes)];
        struct rig *rig = rig_with_indices(row / 2 / ARRAY_SIZE(shapes));
        char *text = copying_kernel(shape, addresses[row % 2]);

        memset(expected, 0, sizeof expected);
        for (uint32_t i = 0; i < THREADS; i++) {
            const size_t offset = (size_t)rig->in[i] * shape->bytes;

            if (!is_idle(i))
                memcpy(expected + offset, (uint8_t *)rig->in + DATA + offset, shape->bytes);
        }
        MUST_RUN(rig, text);
        cr_assert_arr_eq(rig->out, expected, sizeof expected, "row %u", row);
        free(text);
    }
}

Test(memory, one_byte_too_few_is_noticed_in_every_pattern)
{
    for (uint32_t row = 0; row < ARRAY_SIZE(shapes) * PATTERNS; row++) {
        const struct shape *shape = &shapes[row % ARRAY_SIZE(shapes)];
        struct rig *rig = rig_with_indices(row / ARRAY_SIZE(shapes));
        char *text = copying_kernel(shape, "");
        uint32_t farthest = 0;

        for (uint32_t i = 0; i < THREADS; i++)
            farthest = !is_idle(i) && rig->in[i] > rig->in[farthest] ? i : farthest;
        rig->in_size = DATA + (uint64_t)(rig->in[farthest] + 1) * shape->bytes;
        MUST_RUN(rig, text);
        rig->in_size--;
        expect_failure(rig_run(rig, text), STATUS_ILLEGAL_ADDRESS, "is outside every allocation");
        cr_expect_eq(rig->fault.place.thread[0], farthest, "row %u", row);
        cr_expect_eq(rig->fault.address, RIG_IN + rig->in_size + 1 - shape->bytes);
        free(text);
    }
}

Test(memory, a_fault_says_what_went_wrong)
{
    static const struct {
        const char *text;
        enum ptx_fault_kind kind;
        enum ptx_access access;
        uint32_t thread;
        uint64_t address;
    } rows[] = {
        {KERNEL("st.global.u32 [0], 1;"), PTX_FAULT_OUTSIDE_GLOBAL, PTX_WRITE, 0, 0},
        {KERNEL("ld.global.u32 %r0, [%mine+-4];"), PTX_FAULT_OUTSIDE_GLOBAL, PTX_READ, 0,
         RIG_OUT - 4},
        {KERNEL("ld.global.v2.u32 {%r0, %r1}, [%mine];"), PTX_FAULT_MISALIGNED, PTX_READ, 1,
         RIG_OUT + 4},
        {KERNEL("red.global.add.u32 [%mine+2], 1;"), PTX_FAULT_MISALIGNED, PTX_READ_WRITE, 0,
         RIG_OUT + 2},
        {KERNEL("setp.eq.u32 %p0, %t, 40; selp.u64 %d0, 1 << 32, 0, %p0; add.u64 %d0, %d0, %mine; "
                "st.u32 [%d0], 1;"),
         PTX_FAULT_OUTSIDE_GLOBAL, PTX_WRITE, 40, RIG_OUT + 160 + (1ULL << 32)},
        /* The indices are consecutive, but wrap from the largest to the least. */
        {KERNEL("add.u32 %r0, %t, 0x7fffffe0; add.u64 %d1, %out, -0x7fffffe0; cvt.s64.s32 %d0, "
                "%r0; add.u64 %d0, %d1, %d0; st.u8 [%d0], 1;"),
         PTX_FAULT_OUTSIDE_GLOBAL, PTX_WRITE, 32, RIG_OUT + 32 - (1ULL << 32)},
        {KERNEL(".shared .u32 s[50]; mov.u32 %r0, s; mad.lo.u32 %r0, %t, 4, %r0; st.shared.u32 "
                "[%r0], 1;"),
         PTX_FAULT_OUTSIDE_SHARED, PTX_WRITE, 50, 200},
        {KERNEL(".shared .u32 s[5]; cvta.shared.u64 %d0, s; ld.u32 %r0, [%d0+20];"),
         PTX_FAULT_OUTSIDE_SHARED, PTX_READ, 0, 20},
        {KERNEL(".local .u32 l[9]; mov.u64 %d0, l; mad.wide.u32 %d0, %t, 4, %d0; ld.local.u32 %r0, "
                "[%d0];"),
         PTX_FAULT_OUTSIDE_LOCAL, PTX_READ, 9, 36},
        {KERNEL("ld.param.u32 %r0, [out+8];"), PTX_FAULT_OUTSIDE_CONSTANT, PTX_READ, 0, 16},
    };

    for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
        struct rig *rig = rig_reset(1, 64);

        expect_failure(rig_run(rig, rows[i].text), STATUS_ILLEGAL_ADDRESS, "PTX line 4: a ");
        cr_expect(rig->fault.kind == rows[i].kind && rig->fault.access == rows[i].access, "row %zu",
                  i);
        cr_expect_eq(rig->fault.place.thread[0], rows[i].thread, "row %zu", i);
        cr_expect_eq(rig->fault.address, rows[i].address, "row %zu", i);
    }
}

Test(memory, an_access_must_stay_within_its_shared_variable)
{
#define DYNAMIC ".extern .shared .u32 rest[];"
#define ELEMENT_OF(how, name) \
    ".shared .u32 a[64], b[40];" how ".u64 %d0, " #name "; mad.wide.u32 %d0, %t, 4, %d0;"
    static const struct {
        const char *text, *name;
        uint32_t thread;
        int64_t offset;
    } rows[] = {
        {KERNEL_AFTER(DYNAMIC, ELEMENT_OF("mov", a) "st.shared.u32 [%d0+4], 1;"), "a", 63, 256},
        {KERNEL_AFTER(DYNAMIC, ELEMENT_OF("mov", b) "st.shared.u32 [%d0], 1;"), "b", 40, 160},
        {KERNEL_AFTER(DYNAMIC, ELEMENT_OF("cvta.shared", b) "ld.u32 %r0, [%d0+-4];"), "b", 0, -4},
        {KERNEL_AFTER(DYNAMIC, ELEMENT_OF("mov", rest) "red.shared.add.u32 [%d0], 1;"), NULL, 25,
         100},
    };

    for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
        struct rig *rig = rig_reset(1, 64);
        struct ptx_module *module;
        struct ptx_kernel *kernel;

        rig->launch.dynamic_shared_bytes = 100;
        cr_assert_eq(rig_load(rig, rows[i].text, &module, &kernel), STATUS_OK, "%s", reason_get());
        cr_expect_eq(ptx_kernel_info(kernel)->shared_bytes, 416);
        expect_failure(ptx_run(kernel, &rig->launch, &rig->machine), STATUS_ILLEGAL_ADDRESS,
                       "outside every shared variable");

        const struct ptx_extent *nearest = &rig->fault.nearest;

        cr_expect(rows[i].name ? strcmp(nearest->name, rows[i].name) == 0 : !nearest->name,
                  "row %zu", i);
        cr_expect_eq(rig->fault.place.thread[0], rows[i].thread, "row %zu", i);
        cr_expect_eq(rig->fault.address - nearest->start, rows[i].offset, "row %zu", i);
        ptx_module_free(module);
    }
}

Test(memory, one_access_may_reach_two_shared_variables)
{
    struct rig *rig = rig_reset(1, 64);

    MUST_RUN(
        rig,
        KERNEL(
            ".shared .u32 a, b; st.shared.u32 [a], 5; st.shared.u32 [b], 7; setp.lt.u32 %p0, %t, 9;"
            "selp.u32 %r0, a, b, %p0; ld.shared.u32 %r1, [%r0]; st.global.u32 [%mine], %r1;"));
    EXPECT_WORDS(rig, 64, i < 9 ? 5 : 7);
}

Test(memory, shared_and_local_memory_do_not_start_as_zeros)
{
    static const char *const kernels[] = {
        KERNEL(".shared .u32 s; ld.shared.u32 %r0, [s]; bar.sync 0; st.shared.u32 [s], 0; "
               "st.global.u32 [%mine], %r0;"),
        KERNEL(".local .u32 l; ld.local.u32 %r0, [l]; st.local.u32 [l], 0; st.global.u32 [%mine], "
               "%r0;"),
    };

    for (size_t row = 0; row < ARRAY_SIZE(kernels); row++) {
        struct rig *rig = rig_reset(20, 64);

        MUST_RUN(rig, kernels[row]);
        EXPECT_WORDS(rig, 20 * 64, 0xcdcdcdcd);
    }
}

Test(memory, a_read_only_region_is_read_but_never_written)
{
#define READ_THEN(write)                                                                     \
    KERNEL("mad.wide.u32 %d0, %i, 4, %in; ld.global.u32 %r0, [%d0]; st.global.u32 [%mine], " \
           "%r0;" write)
    static const char *const kernels[] = {READ_THEN("st.global.u32 [%d0], 0;"),
                                          READ_THEN("st.global.u32 [%in+4], 0;"),
                                          READ_THEN("red.global.add.u32 [%d0], 1;")};

    for (size_t row = 0; row < ARRAY_SIZE(kernels); row++) {
        struct rig *rig = rig_with_indices(0);

        rig->in_is_read_only = true;
        rig->fault_status = STATUS_OK;
        MUST_RUN(rig, kernels[row]);
        EXPECT_WORDS(rig, THREADS, i);
        cr_expect_arr_eq(rig->in, rig->out, THREADS * sizeof *rig->in);
        cr_expect(rig->fault_count == THREADS && rig->fault.kind == PTX_FAULT_OUTSIDE_GLOBAL &&
                      rig->fault.access & PTX_WRITE,
                  "row %zu", row);
    }
}

Test(memory, a_skipped_load_gives_zero_and_spares_the_other_threads)
{
    struct rig *rig = rig_with_indices(0);

    rig->fault_status = STATUS_OK;
    rig->in_size = 1000;
    MUST_RUN(rig, KERNEL("mad.wide.u32 %d0, %i, 4, %in; mov.u32 %r0, 9; ld.global.u32 %r0, [%d0]; "
                         "st.global.u32 [%mine], %r0;"));
    EXPECT_WORDS(rig, THREADS, i < 250 ? i : 0);
    cr_expect_eq(rig->fault_count, 50);
}

Test(memory, one_generic_access_may_reach_three_spaces)
{
    struct rig *rig = rig_reset(1, 96);

    MUST_RUN(rig, KERNEL(".shared .u64 s[96]; .local .u64 l[2]; cvta.shared.u64 %d0, s; "
                         "mad.wide.u32 %d0, %t, 8, %d0;"
                         "cvta.local.u64 %d1, l; mad.wide.u32 %d2, %t, 8, %in; rem.u32 %r0, %t, 3; "
                         "setp.eq.u32 %p0, %r0, 0; setp.eq.u32 %p1, %r0, 1;"
                         "selp.b64 %d1, %d1, %d2, %p1; selp.b64 %d0, %d0, %d1, %p0; mov.b64 %d3, "
                         "{%t, %t}; st.u64 [%d0], %d3; ld.u16 %r1, [%d0+4];"
                         "isspacep.shared %p0, %d0; isspacep.global %p1, %d0; @%p0 add.u32 %r1, "
                         "%r1, 1000; @%p1 add.u32 %r1, %r1, 2000;"
                         "st.global.u32 [%mine], %r1;"));
    EXPECT_WORDS(rig, 96, i + (i % 3 == 0) * 1000 + (i % 3 == 2) * 2000);
}

Test(memory, a_pattern_is_not_trusted_for_other_threads_or_after_a_write)
{
    struct rig *rig = rig_with_indices(0);

    MUST_RUN(rig, KERNEL("setp.lt.u32 %p0, %t, 64; selp.u32 %r0, %t, 5, %p0; mul.wide.u32 %d0, "
                         "%r0, 4; add.u64 %d0, %in, %d0; xor.b64 %d0, %d0, 0;"
                         "@%p0 ld.global.u32 %r1, [%d0]; ld.global.u32 %r2, [%d0]; @!%p0 add.u64 "
                         "%d0, %d0, 8; ld.global.u32 %r3, [%d0];"
                         "mad.lo.u32 %r2, %r2, 1000, %r3; st.global.u32 [%mine], %r2;"));
    EXPECT_WORDS(rig, THREADS, i < 64 ? i * 1001 : 5007);
}

Test(memory, a_pointer_that_advances_in_a_loop_is_checked_at_each_turn)
{
#define WALK(turns)                                                                     \
    KERNEL("mul.wide.u32 %d0, %t, 8; add.u64 %d0, %d0, %out; shr.u32 %r0, %t, 5; L: "   \
           "st.global.u32 [%d0], %r0;"                                                  \
           "add.u64 %d0, %d0, 1024; add.u32 %r0, %r0, 1; setp.lt.u32 %p0, %r0, " #turns \
           "; @%p0 bra L;")
    struct rig *rig = rig_reset(1, 128);

    MUST_RUN(rig, WALK(6));
    EXPECT_WORDS(rig, 2048, i % 2 == 0 && i / 256 + i % 256 / 64 < 6 ? i / 256 + i % 256 / 64 : 0);
    expect_failure(rig_run(rig, WALK(1000)), STATUS_ILLEGAL_ADDRESS, "write at 0x20020000");
}

static struct {
    bool bytes[RIG_BYTES];
    uint64_t sought;
    struct ptx_place place;
} seen;

static void observe(void *context UNUSED, const struct ptx_touch *touch)
{
    for (size_t i = 0; i < touch->span_count; i++) {
        const struct ptx_span *span = &touch->spans[i];

        for (uint64_t piece = 0, offset = span->offset; piece < span->count;
             piece++, offset += span->stride) {
            memset(seen.bytes + offset, true, span->width);
            if (seen.sought - offset < span->width)
                ptx_touch_place(touch, seen.sought, &seen.place);
        }
    }
}

Test(memory, an_observer_sees_exactly_the_bytes_that_are_touched)
{
    static bool expected[RIG_BYTES];

    for (uint32_t row = 0; row < ARRAY_SIZE(shapes) * PATTERNS; row++) {
        const struct shape *shape = &shapes[row % ARRAY_SIZE(shapes)];
        struct rig *rig = rig_with_indices(row / ARRAY_SIZE(shapes));
        char *text = copying_kernel(shape, "");

        memset(expected, false, sizeof expected);
        memset(&seen, 0, sizeof seen);
        for (size_t i = 0; i < THREADS; i++) {
            memset(expected + i * 4, !is_idle(i), 4);
            if (!is_idle(i))
                memset(expected + DATA + (size_t)rig->in[i] * shape->bytes, true, shape->bytes);
        }
        seen.sought = DATA + (uint64_t)rig->in[77] * shape->bytes;
        rig->watch = (struct texture_watch){&seen, true, false};
        rig->machine.observe = observe;
        MUST_RUN(rig, text);
        cr_assert_arr_eq(seen.bytes, expected, sizeof expected, "row %u", row);
        cr_expect_eq(rig->in[seen.place.thread[0]], rig->in[77]);
        free(text);
    }
}

Test(memory, an_observer_sees_a_pattern_that_repeats)
{
    struct rig *rig = rig_reset(8, 256);

    rig->watch = (struct texture_watch){&seen, true, false};
    rig->machine.observe = observe;
    MUST_RUN(
        rig,
        KERNEL(
            "mad.wide.u32 %d0, %i, 4, %in; ld.global.u8 %r0, [%d0]; ld.global.u8 %r1, [%d0+2];"));
    for (size_t i = 0; i < RIG_BYTES; i++)
        cr_assert_eq(seen.bytes[i], i < 8192 && i % 2 == 0, "byte %zu", i);
}

Test(memory, a_surface_store_follows_its_boundary_mode)
{
#define STORE(mode)                                                                               \
    KERNEL("mad.lo.u32 %r0, %ctaid.y, %ntid.y, %tid.y; shl.b32 %r1, %i, 2; mad.lo.u32 %r2, %r0, " \
           "1000, %i;"                                                                            \
           "sust.b.2d.b32." mode " [%in, {%r1, %r0}], {%r2};")
    struct rig *rig = rig_reset(19, 16);

    rig->launch.grid[1] = 3;
    rig->surface.image = (struct texture_image){.channel_count = 4,
                                                .channel_bytes = 1,
                                                .dimensions = 2,
                                                .layer_count = 1,
                                                .level_count = 1,
                                                .levels = {{(uint8_t *)rig->out, 300, 2, 1, 2048}}};
    MUST_RUN(rig, STORE("zero"));
    EXPECT_WORDS(rig, 2048, i % 512 < 300 && i < 1024 ? i / 512 * 1000 + i % 512 : 0);
    expect_failure(rig_run(rig, STORE("trap")), STATUS_ILLEGAL_ADDRESS, "outside that surface");
    cr_expect_arr_eq(rig->fault.coordinates, ((int32_t[]){1200, 0, 0}),
                     sizeof rig->fault.coordinates);
}
