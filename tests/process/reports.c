/* What a run prints, writes and exits with. */
#include "process/scenario.h"

#include <glob.h>
#include <jansson.h>
#include <stdio.h>
#include <unistd.h>

TestSuite(reports, IN_WORKSPACE);

static int mistake_line(void)
{
    const char *source = file_read(SCENARIO_SOURCE), *mark = strstr(source, "/* the mistake */");
    int line = 1;

    for (; source < mark; source++)
        line += *source == '\n';
    return line;
}

Test(reports, a_correct_program_is_silent)
{
    cr_expect_eq(scenario_run("correct", ""), 0);
    EXPECT_SILENCE();
}

Test(reports, say_what_where_and_how_to_fix_it)
{
    char frame[64];

    cr_expect_eq(scenario_run("stale_pointer", ""), 66);
    EXPECT_IN("out", "carried on");
    EXPECT_IN("err", "cuemu: error: use-after-unmap: cudaMemset writes byte 0 of \"particles\" (");
    EXPECT_IN("err", "Buffer of 4000 bytes");
    snprintf(frame, sizeof frame, "scenario.c:%d\n", mistake_line());
    EXPECT_IN("err", frame);
    EXPECT_IN("err", "CreateBuffer\n    #0 set_up ");
    EXPECT_IN("err", "  registered by cudaGraphicsD3D11RegisterResource\n    #0 set_up ");
    EXPECT_IN("err", "  mapped by cudaGraphicsMapResources\n    #0 map ");
    EXPECT_IN("err", "  unmapped by cudaGraphicsUnmapResources\n    #0 unmap ");
    EXPECT_IN("err", "  fix: ask for the pointer");
    EXPECT_IN("err", "use-after-unmap occurred 3 times");
    cr_expect_eq(occurrences("err", "cuemu: error: "), 1);
}

Test(reports, tell_callers_apart)
{
    cr_expect_eq(scenario_run("two_callers", ""), 66);
    cr_expect_eq(occurrences("err", "cuemu: error: "), 2);
}

Test(reports, give_both_calls_of_a_double_unregister)
{
    cr_expect_eq(scenario_run("unregister_twice", ""), 66);
    EXPECT_IN("err", "#0 tear_down ");
    EXPECT_IN("err", "destroyed by cudaGraphicsUnregisterResource\n    #0 unregister_twice ");
}

Test(reports, leave_a_programs_own_failure_status)
{
    cr_expect_eq(scenario_run("stale_pointer_then_fail", ""), 7);
}

Test(reports, halt_at_once_if_asked)
{
    cr_expect_eq(scenario_run("stale_pointer", "halt_on_error=1"), 66);
    cr_expect_eq(occurrences("out", "carried on"), 0);
}

Test(reports, at_exit)
{
    cr_expect_eq(scenario_run("never_unregister", ""), 66);
    EXPECT_IN("err", "cuemu: error: leaked-registration: \"particles\"");
    cr_expect_eq(occurrences("err", "cuemu: warning: "), 0, "%s", file_read("err"));

    cr_expect_eq(scenario_run("exit_with_work_queued", ""), 0);
    EXPECT_IN("err", "cuemu: warning: mapped-at-exit: ");
    cr_expect_eq(scenario_run("exit_with_work_queued", "warnings_as_errors=1"), 66);
    EXPECT_IN("err", "cuemu: error: mapped-at-exit: ");
}

Test(reports, a_refusal_is_explained_only_when_verbose)
{
    cr_expect_eq(scenario_run("refused_call", ""), 0);
    EXPECT_SILENCE();
    cr_expect_eq(scenario_run("refused_call", "verbose=1"), 0);
    EXPECT_IN("err",
              "cuemu: cudaGraphicsUnmapResources failed with cudaErrorNotMapped: \"particles\"");
}

Test(reports, a_bad_option_stops_the_program)
{
    cr_expect_eq(scenario_run("correct", "halt_on_eror=1"), 2);
    EXPECT_IN("err", "CUEMU_OPTIONS: unknown option 'halt_on_eror'; did you mean 'halt_on_error'?");
}

Test(reports, a_crash_on_a_device_address_is_explained)
{
    cr_expect_gt(scenario_run("read_device_pointer", ""), 128);
    EXPECT_IN("err", "host-access-to-device-memory: the CPU accessed byte 12 of \"particles\"");
    EXPECT_IN("err", "#0 read_device_pointer ");
    cr_expect_gt(scenario_run("read_array_handle", ""), 128);
    EXPECT_IN("err", "array-used-as-pointer: the CPU uses the array handle of \"particles\"");
}

Test(reports, a_store_after_an_unlock_names_its_line)
{
    cr_expect_eq(scenario_run("store_after_unlock", ""), 66);
    EXPECT_IN("err", "finished lock\n    #0 store_after_unlock ");
}

Test(reports, other_faults_reach_the_programs_handler)
{
    cr_expect_eq(scenario_run("own_fault", ""), 41);
    EXPECT_SILENCE();
}

Test(reports, suppressions_match_by_id_function_file_call_or_name)
{
    static const char *const matching[] = {
        "use-after-unmap",
        "use-after-unmap:stale_pointer",
        "*:scenario.c",
        "use-after-unmap:cudaMem*t",
        "use-after-unmap:particles\n",
        "\xef\xbb\xbf# known\r\n\r\n\t use-after-unmap : main  # why\r\n",
        "# old line ends\rstale-handle\ruse-after-unmap\r",
    };

    for (size_t i = 0; i < sizeof matching / sizeof *matching; i++) {
        file_write("known issues", matching[i]);
        cr_expect_eq(scenario_run("stale_pointer", "suppressions='known issues'"), 0, "%s",
                     matching[i]);
        EXPECT_SILENCE();
    }
    file_write("known", "stale-handle\nuse-after-unmap:elsewhere\n");
    cr_expect_eq(scenario_run("stale_pointer", "suppressions=known"), 66);
}

Test(reports, a_bad_suppression_file_gives_its_line)
{
    file_write("known", "# fine\r\nuse-after-umap:main\r\n");
    cr_expect_eq(scenario_run("correct", "suppressions=known"), 2);
    EXPECT_IN("err",
              "known:2: no finding is called 'use-after-umap'; did you mean 'use-after-unmap'?");
    cr_expect_eq(scenario_run("correct", "suppressions=/dev/zero"), 2);
    cr_expect_eq(scenario_run("correct", "suppressions=."), 2);
}

Test(reports, sarif_has_the_finding_and_its_place)
{
    const char *version, *id, *level, *uri;
    int line, count;

    cr_expect_eq(scenario_run("stale_pointer", "sarif=log.sarif"), 66);
    json_t *log = json_load_file("log.sarif", 0, NULL);
    cr_assert_eq(json_unpack(log, "{sss[{s[{sssssis[{s{s{ss}s{si}}}]}!]}]}", "version", &version,
                             "runs", "results", "ruleId", &id, "level", &level, "occurrenceCount",
                             &count, "locations", "physicalLocation", "artifactLocation", "uri",
                             &uri, "region", "startLine", &line),
                 0);
    cr_expect_str_eq(version, "2.1.0");
    cr_expect_str_eq(id, "use-after-unmap");
    cr_expect_str_eq(level, "error");
    cr_expect(strstr(uri, "scenario.c") && line == mistake_line() && count == 3);
    json_decref(log);
}

Test(reports, a_file_that_cannot_be_written_spoils_the_exit)
{
    cr_expect_eq(scenario_run("correct", "sarif=/dev/full"), 2);
    EXPECT_IN("err", "No space left");
    cr_expect_eq(scenario_run("correct", "call_log=/dev/full"), 2);
    EXPECT_IN("err", "No space left");
    file_write("plain", "");
    cr_expect_eq(scenario_run("correct", "dump_dir=plain/pictures"), 2);
    EXPECT_IN("err", "plain/pictures");
}

Test(reports, a_file_that_cannot_be_written_fails_a_test)
{
    setenv("CUEMU_OPTIONS", "call_log=/dev/full", 1);
    cr_expect_eq(RUN(ADAPTED_GTEST, "--gtest_filter=-*Mistaken"), 1);
    EXPECT_IN("out", "cannot write /dev/full");
}

Test(reports, a_full_disk_while_dumping_spoils_the_exit)
{
    glob_t found;

    cr_assert_eq(scenario_run("correct", "dump_dir=pictures"), 0);
    cr_assert_eq(glob("pictures/000002-*", 0, NULL, &found), 0);
    cr_assert(remove(found.gl_pathv[0]) == 0 && symlink("/dev/full", found.gl_pathv[0]) == 0);
    cr_expect_eq(scenario_run("correct", "dump_dir=pictures"), 2);
    EXPECT_IN("err", found.gl_pathv[0]);
    EXPECT_IN("err", "No space left");
    globfree(&found);
}

Test(reports, each_unmap_is_dumped_with_its_hash)
{
    glob_t found;

    cr_expect_eq(scenario_run("correct", "dump_dir=pictures"), 0);
    cr_assert_eq(glob("pictures/00000[12]-unmap-particles-0-????????????????.png", 0, NULL, &found),
                 0);
    cr_assert_eq(found.gl_pathc, 2);
    cr_expect_str_neq(strrchr(found.gl_pathv[0], '-'), strrchr(found.gl_pathv[1], '-'));
    EXPECT_IN(found.gl_pathv[0], "PNG");
    globfree(&found);
}
