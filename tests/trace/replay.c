/* cuemu replay. */
#include "trace/trace.h"

#include <cuemu/cuemu.h>

TestSuite(replay, IN_WORKSPACE);

Test(replay, version_1_under_any_seed)
{
    for (char seed[] = "0"; seed[0] < '5'; seed[0]++) {
        cr_expect_eq(RUN(COMMAND_PATH, "replay", "--seed", seed, version_1), 0, "%s",
                     file_read("out"));
        EXPECT_IN("out", " calls, 0 differences, 0 findings");
        EXPECT_SILENCE();
    }
}

Test(replay, a_file_as_people_save_it)
{
    static const char *const edits[] = {"s/$/\\r/",   "1s/^/\\xef\\xbb\\xbf/", "s/$/ \\t/",   "G",
                                        "s/^ */\\t/", "s/, /,\\t/g",           "$s/$/ # end/"};

    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        cr_expect_eq(
            SHELL("printf %s \"$(sed \"$2\" \"$1\")\" >t; \"$0\" replay t", version_1, edits[i]), 0,
            "%s: %s", edits[i], file_read("err"));
        EXPECT_IN("out", "t: 68 calls");
    }
    cr_expect_eq(SHELL("gzip <\"$1\" | \"$0\" replay /dev/stdin", version_1), 0);
}

Test(replay, the_manuals_trace_runs)
{
    const char *manual = SOURCE_DIR "/docs/traces.md";

    cr_expect_eq(
        SHELL("sed -n '/^cuemu-trace/,/^host_expect/p' \"$1\" >t; \"$0\" replay t", manual), 0);
    EXPECT_IN("out", "11 calls, 0 differences");
}

Test(replay, each_error_finding_has_an_example)
{
    struct cuemu_rule rule;
    char path[4096], start[128];

    for (size_t i = 0; cuemu_get_rule(i, &rule); i++) {
        if (!rule.is_error)
            continue;
        snprintf(path, sizeof path, SOURCE_DIR "/examples/traces/%s.trace", rule.id);
        snprintf(start, sizeof start, "cuemu: error: %s: ", rule.id);
        cr_expect_eq(RUN(COMMAND_PATH, "replay", path), 66, "%s", rule.id);
        EXPECT_IN("out", "0 differences, 1 finding\n");
        EXPECT_IN("err", start);
    }
}

static const char wrong[] = "cudaGetDeviceCount(== 2)  # one too many\n"
                            "\n"
                            "cudaSetDevice(7) == cudaSuccess\n"
                            "cudaGetDeviceProperties({.warpSize = 64, .minor = _}, 0)\n"
                            "h = host_alloc(8)\n"
                            "host_expect(h, 0, x\"000001\")\n"
                            "host_hash(h, 0, 8, 1) == 5\n"
                            "cudaFree(NULL) reports stale-handle";

Test(replay, differences_have_a_line_and_both_values)
{
    cr_expect_eq(lines_replay(wrong), 1);
    EXPECT_IN("out",
              "t.trace:2: cudaGetDeviceCount: count differs\n    expected: 2\n    actual:   1\n");
    EXPECT_IN("out", "t.trace:4: cudaSetDevice: the result differs\n    expected: cudaSuccess\n"
                     "    actual:   cudaErrorInvalidDevice\n    reason: ");
    EXPECT_IN("out", "t.trace:5: cudaGetDeviceProperties: properties.warpSize differs");
    EXPECT_IN(
        "out",
        "t.trace:7: host_expect: row 0 from byte 2 differs\n    expected: 01\n    actual:   00\n");
    EXPECT_IN("out", "t.trace:8: host_hash: the result differs");
    EXPECT_IN("out", "t.trace:9: cudaFree: the finding differs\n    expected: stale-handle");
    cr_expect_eq(cuemu_run("replay --show 2 t.trace"), 1);
    cr_expect_eq(occurrences("out", "differs"), 2);
    EXPECT_IN("out", "6 differences (the first 2 shown)");
}

Test(replay, rewriting_keeps_comments_and_ends_the_differences)
{
    cr_expect_eq(lines_replay(wrong), 1);
    cr_expect_eq(cuemu_run("replay t.trace -o new.gz"), 1);
    cr_expect_eq(cuemu_run("replay new.gz"), 0);
    cr_expect_eq(cuemu_run("replay t.trace -o new.gz"), 2);
    EXPECT_IN("err", "new.gz exists");
    cr_expect_eq(cuemu_run("replay --rewrite t.trace"), 0);
    EXPECT_IN("t.trace", HEADING "cudaGetDeviceCount(== 1) == cudaSuccess  # one too many\n\n"
                                 "cudaSetDevice(7) == cudaErrorInvalidDevice\n"
                                 "cudaGetDeviceProperties({.warpSize = 32, .minor = 0}, 0)");
    cr_expect_eq(cuemu_run("replay t.trace"), 0);
}

Test(replay, rewriting_keeps_the_comments_around_the_heading_and_among_rows)
{
    file_write("t", "# above\n\ncuemu-trace 1 # beside\ndata d\n 01\n 01 # second\n 01\n"
                    " // fourth\n 02 \\\n\n # split\n 00*0\n repeat 2 # more\nend # last\n");
    cr_expect_eq(cuemu_run("replay --rewrite t"), 0, "%s", file_read("err"));
    cr_expect_str_eq(file_read("t"), HEADING
                     "# above\n# beside\ndata d\n    01\n    # second\n    01\n    repeat 1\n"
                     "    // fourth\n    # split\n    02\n    # more\n    02\n    repeat 1\n"
                     "    # last\nend\n");
}

Test(replay, an_element_past_the_count_is_a_difference)
{
    cr_expect_eq(lines_replay(DEVICE_11 "ID3D11DeviceContext_PSGetSamplers(context, 0, 1, "
                                        "{NULL, NULL, _})"),
                 1);
    EXPECT_IN("out", "ppSamplers differs\n    expected: NULL\n    actual:   no such element");
    cr_expect_eq(cuemu_run("replay --rewrite t.trace"), 0);
    cr_expect_eq(cuemu_run("replay t.trace"), 0);
}

Test(replay, a_bad_trace_is_not_rewritten)
{
    cr_expect_eq(lines_replay("cudaFree(NULL)\noops"), 2);
    cr_expect_eq(cuemu_run("replay --rewrite t.trace"), 2);
    cr_expect_str_eq(file_read("t.trace"), HEADING "cudaFree(NULL)\noops\n");
}

Test(replay, what_is_written_reads_back_the_same)
{
    cr_expect_eq(RUN(COMMAND_PATH, "replay", version_1, "-o", "once"), 0);
    cr_expect_eq(cuemu_run("replay once -o twice"), 0);
    cr_expect_eq(RUN("cmp", "once", "twice"), 0);
}

Test(replay, findings_are_at_the_traces_lines_and_a_loop_gives_one)
{
    cr_expect_eq(lines_replay("cudaMalloc(&p, 4)\ncudaFree(p)\n\ncudaFree(p)\ncudaFree(p)"), 66);
    EXPECT_IN("err", "\n    #0 t.trace:5\n");
    EXPECT_IN("err", "created by cudaMalloc\n    #0 t.trace:2\n");
    EXPECT_IN("err", "occurred 2 times");
}

Test(replay, leaks_are_looked_for_only_when_asked)
{
    cr_expect_eq(lines_replay("cudaMalloc(&p, 4)"), 0);
    EXPECT_SILENCE();
    cr_expect_eq(lines_replay("cudaMalloc(&p, 4)\ncuemu_check_leaks() == 1"), 0);
    EXPECT_IN("err", "alive-at-exit");
}

Test(replay, a_call_that_needs_what_an_earlier_one_failed_to_give_is_a_difference)
{
    cr_expect_eq(
        lines_replay(DEVICE_11
                     "ID3D11Device_CreateBuffer(device, &{0}, NULL, &b)\n"
                     "ID3D11Buffer_Release(b)\ncudaMallocHost(&p, -1)\nhost_write(p, 0, {1})"),
        1);
    EXPECT_IN("out", "2 differences");
}

Test(replay, options_of_the_command_win_over_the_traces)
{
    cr_expect_eq(
        lines_replay("cuemu_set_options(\"memory=1M\")\ncudaMalloc(_, 2000000) == cudaSuccess"), 1);
    cr_expect_eq(cuemu_run("replay --options memory=1G t.trace"), 0);
    cr_expect_eq(cuemu_run("replay --seed x t.trace"), 2);
}
