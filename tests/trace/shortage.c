/* A recording that runs out of disk or memory says so, and spoils the exit status. */
#include "trace/trace.h"

#include <sys/stat.h>

TestSuite(shortage, IN_WORKSPACE);

/* What the program prints goes through a pipe, so that the limit is on the trace alone. */
static void limited_record(const char *path, off_t most_bytes, const char *signal_action)
{
    static const char script[] = "ulimit -c 0; trap \"$4\" XFSZ; "
                                 "{ prlimit --fsize=$3 \"$0\" record -f -o \"$1\" -- \"$2\" "
                                 "pitches; echo status $?; } 2>&1 | cat";
    char size[24];

    snprintf(size, sizeof size, "%ld", (long)most_bytes);
    cr_assert_eq(SHELL(script, path, SUBJECT, size, signal_action), 0);
}

Test(shortage, a_disk_that_is_full_from_the_start)
{
    cr_expect_eq(RUN(COMMAND_PATH, "record", "-f", "-o", "/dev/full", "--", SUBJECT, "pitches"), 2);
    EXPECT_IN("err", "the trace /dev/full cannot be written: No space");
}

Test(shortage, a_disk_that_fills_up_at_the_start_the_middle_or_the_last_byte)
{
    for (const char *const *path = (const char *const[]){"t", "t.gz", NULL}; *path; path++) {
        struct stat whole;

        limited_record(*path, 1 << 20, "");
        cr_assert_eq(stat(*path, &whole), 0);
        limited_record(*path, whole.st_size, "");
        cr_expect_str_eq(file_read("out"), "status 0\n");

        const off_t sizes[] = {0, 5, whole.st_size / 2, whole.st_size - 1};
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
            limited_record(*path, sizes[i], "");
            EXPECT_IN("out", "cannot be written: File too large\n");
            EXPECT_IN("out", "\nstatus 2\n");
        }
        /* The signal ends the program, so it is the command that says why. */
        limited_record(*path, whole.st_size / 2, "-");
        EXPECT_IN("out", ": File too large\n");
        EXPECT_IN("out", "\nstatus 2\n");
    }
}

static int starved_record(const char *name, unsigned nth)
{
    static const char script[] =
        "ulimit -c 0; CUEMU_OPTIONS=record=t:record_overwrite=1:workers=1 "
        "FAILED_ALLOCATION=$3 LD_PRELOAD=./starve.so \"$1\" \"$2\"; exit $?";
    char number[16];

    snprintf(number, sizeof number, "%u", nth);
    return SHELL(script, SUBJECT, name, number);
}

Test(shortage, each_failed_allocation_shows_and_leaves_a_trace_that_replays,
     .disabled = SANITIZERS[0])
{
    unsigned refusals = 0;

    /* The loader splits a path at its spaces. */
    cr_assert_eq(RUN("cp", STARVE_LIBRARY, "starve.so"), 0);
    cr_assert_eq(starved_record("a_bit_of_everything", 0), 0, "%s", file_read("err"));
    cr_assert_eq(rename("t", "whole"), 0);

    char *whole = strdup(file_read("whole"));
    for (unsigned nth = 1; nth == 1 || file_exists("struck"); nth++) {
        remove("struck");

        const int status = starved_record("a_bit_of_everything", nth);
        if (status == 0) {
            cr_expect_str_eq(file_read("t"), whole, "allocation %u", nth);
            continue;
        }
        cr_expect_str_not_empty(file_read("err"), "allocation %u", nth);
        cr_expect_null(strstr(file_read("err"), "ends here"), "allocation %u", nth);
        if (!strstr(file_read("err"), "the trace t is incomplete: the host is out of memory"))
            continue;
        refusals++;
        cr_expect_eq(status, 2, "allocation %u", nth);
        EXPECT_IN("out", "finished\n");
        cr_expect_eq(cuemu_run("replay t"), 0, "allocation %u: %s", nth, file_read("err"));
    }
    cr_expect_gt(refusals, 20);
    free(whole);
}
