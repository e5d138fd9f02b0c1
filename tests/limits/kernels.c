/* The limits of loading, compiling and running kernels. */
#include "capped.h"
#include "ptx/expect.h"

#include <stdio.h>

TestSuite(kernels, .init = cap_resources);

/* Text that is written `count` times, or once. In it, # is the number of the turn. */
struct piece {
    const char *text;
    unsigned count;
};

struct row {
    const char *reason;
    struct piece pieces[5];
};

static enum status row_run(const struct row *row, struct rig *rig)
{
    char *text;
    size_t length;
    FILE *file = open_memstream(&text, &length);

    fputs(PTX_HEADER, file);
    for (const struct piece *piece = row->pieces;
         piece < row->pieces + ARRAY_SIZE(row->pieces) && piece->text; piece++) {
        for (unsigned turn = 0; turn < max_u64(piece->count, 1); turn++) {
            for (const char *next = piece->text; *next; next++) {
                if (*next == '#')
                    fprintf(file, "%u", turn);
                else
                    fputc_unlocked(*next, file);
            }
        }
    }
    fclose(file);

    const enum status status = rig_run_once(rig, text);

    free(text);
    return status;
}

static void expect_refusals(const struct row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        expect_failure(row_run(&rows[i], rig_reset(1, 1)), STATUS_INVALID_PTX, rows[i].reason);
}

Test(kernels, sizes_in_declarations)
{
    static const struct row rows[] = {
        {"exceeds 64 GiB", {{".global .u8 a[1 << 40];"}}},
        {"exceeds 64 GiB", {{".global .u8 a[][1 << 36][1 << 27] = {{{1}}, {{1}}};"}}},
        {"too many initial values", {{".global .u8 a[][1 << 36] = {{1}, {1}};"}}},
        {"or 8 dimensions", {{".global .u8 a"}, {"[1]", 9}}},
        {"an alignment is 2097152", {{".global .align 1 << 21 .u8 a;"}}},
        {"limit of 64 KiB", {{".const .u8 a[65537];"}}},
        {"limit of 49152 bytes", {{KERNEL_START ".shared .u8 s[49153];}"}}},
        {"limit of 524288 bytes", {{KERNEL_START ".local .u8 s[524289];}"}}},
        {"limit of 32764 bytes", {{".entry k(.param .u8 p[32765]) {}"}}},
        {"a register count is 16777217", {{KERNEL_START ".reg .b32 %many<16777217>;}"}}},
    };

    expect_refusals(rows, ARRAY_SIZE(rows));
}

Test(kernels, nesting_and_lists)
{
    enum { DEPTH = 100000 };
    static const struct row rows[] = {
        {"nest more than 256 deep", {{KERNEL_START}, {"{", DEPTH}, {"}", DEPTH}, {";}"}}},
        {"too deeply nested", {{KERNEL_START "mov.u32 %r0, "}, {"{", DEPTH}, {"}", DEPTH}, {";}"}}},
        {"nests more than 64 deep",
         {{KERNEL_START "mov.u32 %r0, "}, {"(", DEPTH}, {")", DEPTH}, {";}"}}},
        {"list that is too long",
         {{".func f() {}" KERNEL_START "call f, ("}, {"1, ", 256}, {"1);}"}}},
    };

    expect_refusals(rows, ARRAY_SIZE(rows));
}

/* The header and first entry of a fatbin, which claims more text than is allowed. */
Test(kernels, text_in_a_fatbin)
{
    const uint64_t image[] = {0x00100001ba55ed50, 64, 64ULL << 32 | 1, 0, 0, 0, 0, 0x8000, 0,
                              (1 << 30) + 1};
    struct ptx_module *module;

    expect_failure(ptx_module_load(image, sizeof image, &module), STATUS_INVALID_IMAGE,
                   "limit of 1 GiB");
}

#define BIG_CALLEE ".func f(.param .b8 a[32000]) {}"

Test(kernels, a_short_text_that_would_fill_memory)
{
    static const struct row rows[] = {
        {"1048576 operations",
         {{BIG_CALLEE KERNEL_START ".param .b8 a[32000];"}, {"call f, (a);", 10000}, {"}"}}},
        {"2097152 registers and constants",
         {{KERNEL_START}, {".param .b8 a#[32000];", 10000}, {"}"}}},
        {"134217728 bytes of registers",
         {{KERNEL_START ".reg .b64 v<60000>;"}, {"st.u64 [%out], v#;", 60000}, {"}"}}},
    };

    expect_refusals(rows, ARRAY_SIZE(rows));
}

Test(kernels, loops_nested_very_deep)
{
    static const struct row row = {
        "steps of analysis",
        {{KERNEL_START}, {"L#: add.u32 %r0, %r0, 1;", 30000}, {"@%p0 bra L#;", 30000}, {"}"}}};

    expect_refusals(&row, 1);
}

Test(kernels, many_registers_alive_across_many_calls)
{
    static const struct row row = {"steps of analysis",
                                   {{".func f() {}" KERNEL_START ".reg .b32 v<20000>;"},
                                    {"call f;", 20000},
                                    {"st.u32 [%out], v#;", 20000},
                                    {"}"}}};

    expect_refusals(&row, 1);
}

Test(kernels, long_texts_that_are_within_the_limits_take_little_time)
{
    static const struct row rows[] = {
        {"", {{KERNEL_START "mov.u32 %r0, "}, {"1+", 2000000}, {"1;}"}}},
        {"",
         {{".file # \"/usr/src/a.cu\"\n", 100000},
          {KERNEL_START},
          {"\n.loc # 1 1", 100000},
          {"\n}"}}},
        {"", {{KERNEL_START}, {"@%p0 add.u32 %r0, %r0, #;", 30000}, {"st.u32 [%out], %r0;}"}}},
    };

    for (size_t i = 0; i < ARRAY_SIZE(rows); i++)
        cr_expect_eq(row_run(&rows[i], rig_reset(1, 1)), STATUS_OK, "%s", reason_get());
}

Test(kernels, an_endless_kernel_ends)
{
    static const char *const kernels[] = {
        KERNEL("L: bra L;"),
        KERNEL("L: ld.volatile.global.u32 %r0, [%in]; setp.eq.u32 %p0, %r0, 0; @%p0 bra L;"),
        KERNEL("L: bar.sync 0; bra L;"),
        KERNEL_AFTER(".func f() {}", "L: call f; bra L;"),
    };

    for (size_t i = 0; i < ARRAY_SIZE(kernels); i++) {
        struct rig *rig = rig_reset(1000, 300);

        rig->launch.step_limit = 20000;
        expect_failure(rig_run(rig, kernels[i]), STATUS_LAUNCH_TIMEOUT, "limit of 20000 steps");
    }
}

Test(kernels, the_stack)
{
    static const struct row rows[] = {
        {"limit of 524288 bytes", {{".func f() { call f; }" KERNEL_START "call f;}"}}},
        {"limit of 1048576 bytes",
         {{".func f() { .local .b8 l[500000]; call f; }" KERNEL_START
           ".local .b8 l[500000]; call f;}"}}},
        /* The frames take no room, but the saved registers do. */
        {"limit of 524288 bytes",
         {{".func f() { stackrestore.u32 0; call f; }" KERNEL_START "call f;}"}}},
    };

    for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
        struct rig *rig = rig_reset(1, 1);

        rig->launch.stack_bytes = 512 << 10;
        expect_failure(row_run(&rows[i], rig), STATUS_STACK_OVERFLOW, rows[i].reason);
    }
}

#define VPRINTF ".extern .func (.param .b32 r) vprintf(.param .b64 a, .param .b64 b);"
/* With "%*d". */
#define PRINT_FIELD(width)                                                                        \
    KERNEL_AFTER(VPRINTF ".global .b8 format[] = {37, 42, 100, 0};",                              \
                 ".local .u32 list[2]; st.local.u32 [list], " width "; cvta.local.u64 %d0, list;" \
                 "call (%r0), vprintf, (format, %d0);")

static size_t printed_bytes;

static void count_printed(void *context, const char *text, size_t length, bool is_error)
{
    if (is_error)
        snprintf(((struct rig *)context)->errors, 100, "%.*s", (int)length, text);
    else
        printed_bytes += length;
}

Test(kernels, output_stops_at_its_limit_and_says_so)
{
    struct rig *rig = rig_reset(1000, 32);

    rig->machine.print = count_printed;
    cr_assert_eq(rig_run_once(rig, PRINT_FIELD("1000000")), STATUS_OK, "%s", reason_get());
    cr_expect_eq(printed_bytes, 67000000);
    cr_expect(strstr(rig->errors, "more than 64 MiB"));
}

Test(kernels, one_call_that_prints_too_much_says_so)
{
    static const struct row row = {"",
                                   {{VPRINTF ".global .b8 format[] = {"},
                                    {"37, 57, 57, 57, 57, 57, 57, 100, ", 70},
                                    {"0};" KERNEL_START "call (%r0), vprintf, (format, %in);}"}}};
    struct rig *rig = rig_reset(1, 1);

    cr_assert_eq(row_run(&row, rig), STATUS_OK, "%s", reason_get());
    cr_expect(strstr(rig->errors, "more than 64 MiB"));
}

static bool find_letters(void *context, uint64_t address UNUSED, struct ptx_region *region)
{
    *region = (struct ptx_region){.address = RIG_IN, .size = 2 << 20, .bytes = context};
    return true;
}

Test(kernels, a_printed_field_or_string)
{
    static char letters[2 << 20];
    struct rig *rig = rig_reset(1, 1);

    expect_failure(rig_run_once(rig, PRINT_FIELD("1048577")), STATUS_LAUNCH_FAILED,
                   "limit of 1 MiB");
    rig->machine.context = memset(letters, 'a', sizeof letters);
    rig->machine.find_region = find_letters;
    expect_failure(rig_run_once(rig, KERNEL_AFTER(VPRINTF, "call (%r0), vprintf, (%in, 0);")),
                   STATUS_LAUNCH_FAILED, "limit of 1 MiB");
}

Test(kernels, an_endless_loop_of_large_allocations_ends)
{
    struct rig *rig = rig_reset(1, 1);

    cr_assert_eq(ptx_heap_create(RIG_HEAP, RIG_BYTES, &rig->launch.heap), STATUS_OK);
    expect_failure(
        rig_run_once(rig,
                     KERNEL_AFTER(".extern .func (.param .b64 r) malloc(.param .b64 n);"
                                  ".extern .func free(.param .b64 p);",
                                  "L: call (%d0), malloc, (100000); call free, (%d0); bra L;")),
        STATUS_LAUNCH_TIMEOUT, "limit of 10000000 steps");
    ptx_heap_free(rig->launch.heap);
}

Test(kernels, a_bessel_function_of_enormous_order_ends)
{
    expect_failure(
        rig_run_once(rig_reset(1, 256),
                     KERNEL_AFTER(".extern .func (.param .b64 r) __nv_jn(.param .b32 n, "
                                  ".param .b64 x);",
                                  "cvt.u64.u32 %d1, %tid.x; add.u64 %d1, %d1, 0x41e0000000000000;"
                                  "call (%d0), __nv_jn, (2000000000, %d1);"
                                  "st.global.u64 [%out], %d0;")),
        STATUS_LAUNCH_TIMEOUT, "limit of 10000000 steps");
}
