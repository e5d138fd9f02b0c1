/* What every subcommand does alike: --help, and a disk that is full. */
#include "tools.h"

#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(every_command, IN_WORKSPACE);

static const char *const commands[] = {
#define COMMAND(name) #name,
#include "cuemu/commands.def"
#undef COMMAND
};

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define EACH(item, array) \
    for (__typeof__(&*(array)) item = array; item < (array) + COUNT(array); item++)

/* Files may have 1,024 bytes, which leaves room for the messages. */
#define ON_SMALL_DISK "ulimit -f 2; exec \"$0\" "
#define AS_USUAL "exec \"$0\" "

/* In `words`, $1 is the demo. */
static int shell_run(const char *start, const char *words, const char *end)
{
    char script[256];

    snprintf(script, sizeof script, "%s%s%s", start, words, end);
    return RUN("sh", "-c", script, COMMAND_PATH, DEMO);
}

/* Each file is larger than the small disk allows, and so is all that is made from it. */
static void inputs_write(void)
{
    FILE *trace = fopen("t.trace", "w"), *object = fopen("large.o", "w");

    fputs(HEADING "#! answered by: a test\n", trace);
    for (int i = 0; i < 100; i++) {
        fputs("cudaSetDevice(0) == cudaSuccess\n", trace);
        fputs("An archive takes any bytes.\n", object);
    }
    fputs("cudaSetDevice(9) == cudaSuccess\n#! end of answers\n", trace);
    cr_assert(fclose(trace) == 0 && fclose(object) == 0);
    cr_assert(RUN("grep", "-v", "(9)", "t.trace") == 0 && rename("out", "fine.trace") == 0);
    file_write("k.cu", "__global__ void k(int *p) { *p = 1; }\n");
    cr_assert_eq(mkdir("made", 0700), 0);
}

static void expect_no_leftovers(void)
{
    glob_t found;

    cr_expect_eq(glob("{.,made}/.cuemu-*", GLOB_BRACE, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
    cr_expect_eq(rmdir("temporary"), 0);
}

Test(every_command, answers_help)
{
    char expected[64];

    EACH(name, commands)
    {
        cr_expect_eq(TOOL(*name, "--help"), 0, "%s", *name);
        snprintf(expected, sizeof expected, "usage: cuemu %s ", *name);
        EXPECT_IN("out", expected);
        EXPECT_SILENCE();
        cr_expect_eq(shell_run(AS_USUAL, *name, " --help >/dev/full"), 2, "%s", *name);
        EXPECT_IN("err", "cannot write to standard output");

        MUST(TOOL("--help"));
        snprintf(expected, sizeof expected, "\n  %s ", *name);
        EXPECT_IN("out", expected);
    }
    cr_expect_eq(shell_run("exec \"$0\"-replay ", "--help", ""), 0);
    cr_expect_eq(shell_run("exec \"$0\"-replay ", "--help", " >/dev/full"), 2);
}

Test(every_command, a_full_standard_output_is_a_failure)
{
    static const char *const rows[] = {
        "cc -ptx k.cu -o -",  "replay t.trace",        "replay --quiet t.trace",
        "crosscheck t.trace", "minimize t.trace -o m", "explain",
    };

    inputs_write();
    EACH(words, rows)
    {
        cr_expect_eq(shell_run(AS_USUAL, *words, " >/dev/full"), 2, "%s", *words);
        EXPECT_IN("err", "cannot write to standard output");
    }
}

Test(every_command, a_full_disk_is_a_failure_and_destroys_nothing)
{
    static const struct {
        const char *words, *old_file;
        int status;
    } rows[] = {
        {"cc -lib large.o -o old", "old", 1},
        {"cc -ptx k.cu -o old", "old", 1},
        {"record -fo old -- \"$1\"", "old", 2},
        {"record -fo old -- sh -c '\"$0\"; exit 7' \"$1\"", "old", 2},
        {"replay t.trace -fo old", "old", 2},
        {"replay --rewrite t.trace", "old", 2},
        {"minimize t.trace -fo t.trace", "old", 2},
        {"export t.trace -fo old", "old", 2},
        {"view t.trace -fo old", "old", 2},
        {"crosscheck t.trace --json old", "old", 2},
        {"crosscheck t.trace --force --keep made", "made/t.trace", 2},
        {"generate -fo made", "made/interop-1.trace", 2},
        {"sweep -- env --ignore-signal=XFSZ \"$0\" replay fine.trace", "old", 2},
    };

    inputs_write();
    char *trace = strdup(file_read("t.trace"));
    EACH(row, rows)
    {
        file_write(row->old_file, "precious");
        cr_expect_eq(shell_run(ON_SMALL_DISK, row->words, ""), row->status, "%s", row->words);
        cr_expect(occurrences("err", "File too large") || row->status == 1, "%s: %s", row->words,
                  file_read("err"));
        cr_expect_str_eq(file_read(row->old_file), "precious", "%s", row->words);
        cr_expect_str_eq(file_read("t.trace"), trace, "%s", row->words);
    }
    EACH(name, commands)
    {
        bool has_row = strcmp(*name, "explain") == 0; /* which writes no file */

        EACH(row, rows)
        {
            has_row |= strncmp(row->words, *name, strlen(*name)) == 0;
        }
        cr_expect(has_row, "%s has no row", *name);
    }
    free(trace);
    expect_no_leftovers();
}

Test(every_command, a_link_or_a_pipe_is_written_through)
{
    static const char *const rows[] = {"cc -lib large.o -o ", "replay t.trace -fo ",
                                       "crosscheck t.trace --json ", "export t.trace -fo "};
    struct stat facts;

    inputs_write();
    cr_assert(mkfifo("pipe", 0600) == 0 && symlink("made/real", "link") == 0);
    EACH(words, rows)
    {
        file_write("made/real", "");
        chmod("made/real", 0640);
        cr_expect_lt(shell_run(AS_USUAL, *words, "link"), 2, "%s", *words);
        cr_expect(stat("made/real", &facts) == 0 && facts.st_size > 1000 &&
                      (facts.st_mode & 0777) == 0640,
                  "%s", *words);
        shell_run("timeout 20 cat pipe >copy & \"$0\" ", *words, "pipe; wait");
        cr_expect_eq(RUN("cmp", "copy", "made/real"), 0, "%s", *words);
        cr_assert(lstat("pipe", &facts) == 0 && S_ISFIFO(facts.st_mode), "%s", *words);
    }
    expect_no_leftovers();
}

Test(every_command, a_run_that_records_nothing_leaves_the_old_trace)
{
    file_write("old", "precious");
    cr_expect_eq(TOOL("record", "-fo", "old", "--", "./misspelt"), 2);
    cr_expect_eq(TOOL("record", "-fo", "old", "--", "true"), 2);
    cr_expect_str_eq(file_read("old"), "precious");
    MUST(TOOL("record", "-fo", "old", "--", DEMO));
    EXPECT_IN("old", HEADING);
    expect_no_leftovers();
}
