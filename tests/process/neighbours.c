/* Living in one process with forks, exit handlers, loaders, test frameworks and debuggers. */
#include "process/scenario.h"

TestSuite(neighbours, IN_WORKSPACE);

Test(neighbours, exit_handlers_may_tidy_up)
{
    cr_expect_eq(scenario_run("tidy_in_a_handler", ""), 0);
    EXPECT_SILENCE();
}

Test(neighbours, calls_after_shutdown_say_so)
{
    cr_expect_eq(scenario_run("after_shutdown", ""), 0);
    cr_expect_str_eq(file_read("out"), "4 4\n");
}

Test(neighbours, a_forked_child_has_its_own_copy)
{
    cr_expect_eq(scenario_run("fork_after_use", ""), 0);
    EXPECT_SILENCE();
}

Test(neighbours, the_library_survives_being_unloaded)
{
    cr_expect_eq(RUN(LOADER, LIBRARY_PATH), 66, "%s", file_read("err"));
    EXPECT_IN("err", "stale-handle");
}

static int criterion_run(const char *filter)
{
    /* Without this, the inner Criterion takes itself for one of our workers. */
    unsetenv("BXFI_MAP");
    return RUN("sh", "-c", "ulimit -c 0; exec \"$0\" --filter \"$1\"", ADAPTED_CRITERION, filter);
}

Test(neighbours, criterion_fails_the_test_that_has_a_finding)
{
    cr_expect_eq(criterion_run("adapted/@(clean|expected)"), 0, "%s", file_read("err"));
    cr_expect_neq(criterion_run("adapted/mistaken"), 0);
    EXPECT_IN("err", "[FAIL] adapted::mistaken");
    cr_expect_neq(criterion_run("adapted/mistaken_in_teardown"), 0);
    EXPECT_IN("err", "cuemu: the test fails: cuemu_verify: stale-handle");
}

Test(neighbours, googletest_fails_the_test_that_has_a_finding)
{
    cr_expect_eq(RUN(ADAPTED_GTEST), 1);
    EXPECT_IN("out", "[  FAILED  ] Adapted.Mistaken");
    EXPECT_IN("out", "[  PASSED  ] 2 tests");
    cr_expect_eq(RUN(ADAPTED_GTEST, "--gtest_filter=-*Mistaken"), 0);
}

static void tool_require(const char *tool)
{
    if (*SANITIZERS || RUN("sh", "-c", "command -v \"$0\"", tool) != 0)
        cr_skip_test("this needs %s and a build with no sanitizer", tool);
}

Test(neighbours, valgrind_finds_nothing_of_ours)
{
    tool_require("valgrind");
    cr_expect_eq(RUN("valgrind", "-q", "--leak-check=full", "--errors-for-leak-kinds=definite",
                     "--error-exitcode=9", SCENARIO, "stale_pointer"),
                 66, "%s", file_read("err"));
    EXPECT_IN("err", "#0 stale_pointer ");
}

Test(neighbours, gdb_stops_at_the_mistake)
{
    tool_require("gdb");
    RUN("gdb", "-batch", "-nx", "-readnever", "-ex", "run", "-ex", "bt", "-ex", "continue",
        "--args", SCENARIO, "store_after_unlock");
    EXPECT_IN("out", "in store_after_unlock");
    EXPECT_IN("out", "exited with code 0102");
    EXPECT_IN("err", "cuemu: error: use-after-unlock");
}
