/* cuemu explain and cuemu sweep. */
#include "process/scenario.h"

TestSuite(commands, IN_WORKSPACE);

Test(commands, explain_has_a_page_for_each_id)
{
    cr_assert_eq(cuemu_run("explain"), 0);
    char *list = strdup(file_read("out")), *rest;
    size_t count = 0;

    for (char *line = strtok_r(list, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest), count++) {
        line[strcspn(line, " ")] = '\0';
        cr_expect_eq(RUN(COMMAND_PATH, "explain", line), 0);
        cr_expect(occurrences("out", "\nFix: ") && occurrences("out", "\nWrong:\n    ") &&
                      occurrences("out", "\nRight:\n    "),
                  "%s", line);
    }
    cr_expect_geq(count, 25);
    free(list);
    cr_expect_eq(cuemu_run("explain pitch-ignord"), 2);
    EXPECT_IN("err", "did you mean 'pitch-ignored'");
}

Test(commands, sweep_lists_crashes_leaks_and_hangs)
{
    unsetenv("CUEMU_OPTIONS");
    cr_expect_eq(RUN(COMMAND_PATH, "sweep", "--timeout", "4", "-j", "3", "--", SCENARIO, "careless",
                     "it's one word"),
                 1);
    EXPECT_IN("out", "cudaMalloc@1: crash (Aborted)\n    CUEMU_OPTIONS='fail=cudaMalloc@1' ");
    EXPECT_IN("out", "careless 'it'\\''s one word'\n");
    EXPECT_IN("out", "cudaMalloc@2: leak (alive-at-exit: device memory of 16 bytes");
    EXPECT_IN("out", "cudaMemset@1: hang");
    EXPECT_IN("out", "4 of 5 runs");
    cr_expect_eq(scenario_run("careless", "fail=cudaMalloc@1"), 134);
}

Test(commands, sweep_passes_a_careful_program)
{
    cr_expect_eq(RUN(COMMAND_PATH, "sweep", "--", SCENARIO, "careful"), 0);
    EXPECT_IN("out", "0 of 2 runs");
}

Test(commands, sweep_refuses_what_it_cannot_judge)
{
    static const char *const rows[][2] = {
        {"sweep", "name the program"},      {"sweep --jobs 0 -- true", "from 1 to 256"},
        {"sweep --fast -- true", "--fast"}, {"sweep -- ./absent", "cannot run './absent'"},
        {"sweep -- false", "status 1"},     {"sweep -- true", "linked with cuemu"},
    };

    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        cr_expect_eq(cuemu_run(rows[i][0]), 2, "%s", rows[i][0]);
        EXPECT_IN("err", rows[i][1]);
    }
}

Test(commands, record_keeps_the_trace_of_a_program_that_fails_with_status_2)
{
    file_write("t", "old");
    cr_expect_eq(RUN(COMMAND_PATH, "record", "--force", "-o", "t", "--", "sh", "-c",
                     "\"$0\" careful; exit 2", SCENARIO),
                 2);
    EXPECT_IN("t", "cudaGetDeviceCount");
    cr_expect_eq(cuemu_run("record --force -o t -- ./absent"), 2);
    EXPECT_IN("t", "cudaGetDeviceCount");
}
