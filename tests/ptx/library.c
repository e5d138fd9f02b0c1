/* printf, assert, malloc and free in device code. */
#include "expect.h"

#include <stdio.h>

/* Declares `name` as a string, which PTX can only spell in numbers. */
static void write_string(FILE *file, const char *name, const char *string)
{
    fprintf(file, ".global .b8 %s[] = {", name);
    for (; *string; string++)
        fprintf(file, "%d, ", *string);
    fputs("0};", file);
}

static enum status run_with_strings(struct rig *rig, const char *format, const char *word,
                                    const char *body)
{
    char *text;
    size_t length;
    FILE *file = open_memstream(&text, &length);

    fputs(PTX_HEADER ".extern .func (.param .b32 r) vprintf(.param .b64 a, .param .b64 b);"
                     ".extern .func __assertfail(.param .b64 a, .param .b64 b, .param .b32 c, "
                     ".param .b64 d, .param .b64 e);",
          file);
    write_string(file, "format", format);
    write_string(file, "word", word);
    fprintf(file,
            "%s.local .align 8 .b8 list[64]; cvta.local.u64 %%d0, list; mov.u64 %%d1, format; "
            "mov.u64 %%d2, word; %s}",
            KERNEL_START, body);
    fclose(file);

    const enum status status = rig_run(rig, text);

    free(text);
    return status;
}

#define PRINT "call (%r0), vprintf, (%d1, %d0); st.global.u32 [%mine], %r0;"

Test(library, printf_formats_as_c_does)
{
    struct rig *rig = rig_reset(1, 1);

    cr_assert_eq(
        run_with_strings(rig, "%+05d|%.2f|%hhx|%lld|%-*.3s|%c%%|%s|%n%", "words",
                         "st.local.u32 [list], 42; st.local.f64 [list+8], 2.5; st.local.u32 "
                         "[list+16], 0x1234; st.local.u64 [list+24], -5000000000;"
                         "st.local.u32 [list+32], 5; st.local.u64 [list+40], %d2; st.local.u32 "
                         "[list+48], 65; st.local.u64 [list+56], 0;" PRINT),
        STATUS_OK, "%s", reason_get());
    cr_expect_str_eq(rig->printed, "+0042|2.50|34|-5000000000|wor  |A%|(null)|%n%");
    cr_expect_eq(rig->out[0], 8);
}

Test(library, printf_comes_out_in_block_order)
{
    struct rig *rig = rig_reset(1500, 3);
    const char *next = rig->printed;

    cr_assert_eq(run_with_strings(rig, "%u ", "", "st.local.u32 [list], %i;" PRINT), STATUS_OK,
                 "%s", reason_get());
    for (unsigned long i = 0; i < 4500; i++)
        cr_assert_eq(strtoul(next, (char **)&next, 10), i);
}

Test(library, printf_checks_the_memory_that_it_reads)
{
    expect_failure(run_with_strings(rig_reset(1, 1), "%s", "", "st.local.u64 [list], 64;" PRINT),
                   STATUS_ILLEGAL_ADDRESS, "read at 0x40");
}

Test(library, a_failed_assertion_prints_and_ends_the_launch)
{
    struct rig *rig = rig_reset(9, 4);

    expect_failure(
        run_with_strings(rig, "i != 6", "f",
                         "setp.eq.u32 %p0, %i, 6; @%p0 call __assertfail, (%d1, %d2, 12, %d2, 1);"),
        STATUS_ASSERT, "assertion `i != 6` failed");
    cr_expect_str_eq(rig->errors,
                     "f:12: f: block: [1,0,0], thread: [2,0,0] Assertion `i != 6` failed.\n");
}

#define HEAP_KERNEL(body)                                                                          \
    KERNEL_AFTER(                                                                                  \
        ".extern .func (.param .b64 r) malloc(.param .b64 n); .extern .func free(.param .b64 p);", \
        body)

Test(library, malloc_gives_each_thread_its_own_memory_until_the_heap_is_full)
{
    enum { GAP_BYTES = 16 };
    struct rig *rig = rig_reset(1, 200);

    cr_assert_eq(ptx_heap_create(RIG_HEAP, RIG_BYTES, &rig->launch.heap), STATUS_OK);
    MUST_RUN(rig, HEAP_KERNEL("call (%d0), malloc, (1024); setp.eq.u64 %p0, %d0, 0; @!%p0 st.u32 "
                              "[%d0+1020], %t; bar.sync 0;"
                              "mov.u32 %r0, -1; @!%p0 ld.u32 %r0, [%d0+1020]; st.global.u32 "
                              "[%mine], %r0; call free, (%d0);"));
    EXPECT_WORDS(rig, 200, i < RIG_BYTES / (1024 + GAP_BYTES) ? i : UINT32_MAX);
    expect_failure(
        rig_run_once(rig,
                     HEAP_KERNEL("call (%d0), malloc, (8); call free, (%d0); call free, (%d0);")),
        STATUS_LAUNCH_FAILED, "which malloc did not give, or which is already free");
    expect_failure(rig_run_once(rig, HEAP_KERNEL("call free, (%in);")), STATUS_ILLEGAL_ADDRESS,
                   "which malloc did not give");
    ptx_heap_free(rig->launch.heap);
}

Test(library, an_access_must_stay_within_a_living_block)
{
#define TWO_BLOCKS "call (%d0), malloc, (64); call (%d1), malloc, (20);"
    static const struct {
        const char *text;
        uint64_t offset, size;
    } rows[] = {
        {HEAP_KERNEL(TWO_BLOCKS "st.u32 [%d0+60], 1; st.u32 [%d0+64], 1;"), 64, 64},
        {HEAP_KERNEL(TWO_BLOCKS "ld.u32 %r0, [%d1+16]; ld.u64 %d2, [%d1+16];"), 16, 20},
        {HEAP_KERNEL(TWO_BLOCKS "st.u32 [%d1], 1; call free, (%d1); st.u32 [%d1], 1;")},
    };

    for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
        struct rig *rig = rig_reset(1, 40);

        cr_assert_eq(ptx_heap_create(RIG_HEAP, RIG_BYTES, &rig->launch.heap), STATUS_OK);
        expect_failure(rig_run_once(rig, rows[i].text), STATUS_ILLEGAL_ADDRESS,
                       "outside what malloc has given");
        cr_expect_eq(rig->fault.nearest.size, rows[i].size, "row %zu", i);
        cr_expect_eq(rig->fault.nearest.start,
                     rows[i].size ? rig->fault.address - rows[i].offset : 0);
        ptx_heap_free(rig->launch.heap);
    }
}

Test(library, malloc_does_not_give_zeros)
{
    struct rig *rig = rig_reset(1, 40);

    cr_assert_eq(ptx_heap_create(RIG_HEAP, RIG_BYTES, &rig->launch.heap), STATUS_OK);
    MUST_RUN(rig, HEAP_KERNEL(
                      "call (%d0), malloc, (8); ld.u32 %r0, [%d0+4]; st.global.u32 [%mine], %r0;"));
    EXPECT_WORDS(rig, 40, 0xcdcdcdcd);
    ptx_heap_free(rig->launch.heap);
}

Test(library, a_precision_may_be_far_longer_than_its_string)
{
    struct rig *rig = rig_reset(1, 1);

    cr_assert_eq(run_with_strings(rig, "%.2000000000s", "word", "st.local.u64 [list], %d2;" PRINT),
                 STATUS_OK, "%s", reason_get());
    cr_expect_str_eq(rig->printed, "word");
}
