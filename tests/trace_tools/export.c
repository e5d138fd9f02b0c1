#include "tools.h"

#include <glob.h>
#include <signal.h>

TestSuite(export, IN_WORKSPACE);

/* Makes the program t. A sanitized library cannot join one from `cuemu cc`, so that ends the test.
 */
static void program_make(const char *trace)
{
    MUST(TOOL("export", trace, "-fo", "t.c"));
    cr_expect_str_empty(file_read("err"));
    if (IS_SANITIZED)
        cr_skip_test("The library is sanitized, so the program was not built.");
    MUST(cuemu_run("cc -g -Wall -Werror t.c -o t"));
}

#define PROGRAM_RUN() SHELL("./t || exit", "")

static void program_expect_clean(void)
{
    cr_expect_eq(PROGRAM_RUN(), 0, "%s", file_read("out"));
    cr_expect_eq(occurrences("err", "cuemu:"), 0, "%s", file_read("err"));
}

Test(export, every_example_shows_its_finding)
{
    static glob_t traces; /* A skip leaves it allocated. */

    cr_assert_eq(glob(SOURCE_DIR "/examples/traces/*.trace", 0, NULL, &traces), 0);
    for (size_t i = 0; i < traces.gl_pathc; i++) {
        const char *name = strrchr(traces.gl_pathv[i], '/') + 1;
        char heading[128];

        snprintf(heading, sizeof heading, "cuemu: error: %.*s: ", (int)strcspn(name, "."), name);
        program_make(traces.gl_pathv[i]);

        /* The host's own access crashes a program, as it would on hardware. */
        cr_expect_eq(PROGRAM_RUN(), strstr(name, "host-access") ? 128 + SIGSEGV : 66, "%s", name);
        EXPECT_IN("err", heading);
        EXPECT_IN("err", "t.c:");
        cr_expect_str_empty(file_read("out"));
    }
    globfree(&traces);
}

static void recording_check(const char *program)
{
    MUST(TOOL("record", "-o", "t.trace", "--", program));
    program_make("t.trace");
    cr_expect_gt(occurrences("t.c", "cudaLaunchKernel"), 0);
    setenv("CUEMU_OPTIONS", "seed=5", 1);
    program_expect_clean();
}

Test(export, the_recorded_demo)
{
    recording_check(DEMO);
}

Test(export, the_recorded_video_example)
{
    recording_check(VIDEO);
}

Test(export, the_recorded_example_of_two_apis)
{
    recording_check(TWO_APIS);
}

Test(export, every_part_of_the_format)
{
    program_make(version_1);
    program_expect_clean();
    EXPECT_IN("t.c", "thread_run(2, part_2);");
}

Test(export, names_stay_text)
{
    program_make(HERE "hostile.trace");
    cr_expect_eq(PROGRAM_RUN(), 66);
    cr_expect_str_empty(file_read("out"));
    EXPECT_IN("err", "</script><img src=x>\"); exit(7); //?\?/\\");
}

Test(export, each_kind_of_check_can_fail)
{
    file_write("t.trace", HEADING "cudaSetDevice(-1) == cudaSuccess\n"
                                  "cudaGetDeviceProperties({.maxThreadsDim = {_, 3}}, 0)\n"
                                  "cuGetErrorName(CUDA_SUCCESS, == \"other\")\n"
                                  "p = host_alloc(4)\n"
                                  "host_expect(p, 0, {1})\n"
                                  "host_hash(p, 0, 4, 1) == 1\n"
                                  "cudaMalloc(== NULL, 4)\n"
                                  "cudaMalloc(&p, 4) == cudaSuccess\n"
                                  "cudaMalloc(&p, 0x7000000000000000)\n"
                                  "host_write(p, 0, {1})\n");
    program_make("t.trace");
    cr_expect_eq(PROGRAM_RUN(), 1);
    cr_expect_eq(occurrences("out", ": expected "), 6, "%s", file_read("out"));
    EXPECT_IN("out", "expected 3 (0x3), but got 1024");
    EXPECT_IN("out", "host_write is left out");
}

/* In C's own types, each of these would overflow, wrap or be divided as unsigned. */
Test(export, sums_have_64_bits)
{
    file_write(
        "t.trace", HEADING
        "cudaGetDeviceCount(&one)\n"
        "cudaGetDeviceFlags(&flags)\n"
        "p = host_alloc(32)\n"
        "host_write(p, 0, {(uint64_t)(one * 65536 * 65536), (int64_t)(flags - flags - one)})\n"
        "host_write(16 + p, 0, {(int64_t)((p - (p + 8)) / 2), (uint8_t)(-one | 2 + 1)})\n"
        "host_expect(p, 0, x\"0000000001000000 ffffffffffffffff fcffffffffffffff ff\")\n");
    MUST(cuemu_run("replay t.trace"));
    program_make("t.trace");
    program_expect_clean();
}

Test(export, a_long_trace_is_split_into_functions)
{
    long_trace_write("1000");
    program_make("t.trace");
    EXPECT_IN("t.c", "    part_3();\n\n");
    cr_expect_eq(PROGRAM_RUN(), 66);
    cr_expect_str_empty(file_read("out"));
}

Test(export, ten_thousand_calls_shrink_to_a_program_with_the_same_finding)
{
    long_trace_write("10000");
    MUST(cuemu_run("minimize t.trace -o small.trace"));
    EXPECT_IN("out", "small.trace: 7 of 10007 calls");
    EXPECT_IN("small.trace", "reports d3d-use-while-mapped  # the mistake");
    program_make("small.trace");
    cr_expect_eq(PROGRAM_RUN(), 66);
    EXPECT_IN("err", "cuemu: error: d3d-use-while-mapped: ID3D11DeviceContext::CopyResource");
    EXPECT_IN("err", "summary: 1 error(s), 0 warning(s)");
}
