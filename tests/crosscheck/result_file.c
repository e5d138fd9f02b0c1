/* How cuemu-replay writes its result, which needs no GPU. */
#include "result_file.h"
#include "support/workspace.h"

#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <glob.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

TestSuite(result_file, IN_WORKSPACE);

/* Gives whether an old file has been replaced. */
static bool result_write(bool is_sound, rlim_t room)
{
    struct rlimit usual;
    glob_t drafts;

    file_write("result", "precious");
    cr_redirect_stderr();
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){min_u64(room, usual.rlim_cur), usual.rlim_max});

    struct trace_writer *writer = result_file_open("result", true);
    const bool is_done = writer && result_file_close(writer, is_sound);
    setrlimit(RLIMIT_FSIZE, &usual);
    cr_expect_str_eq(file_read("result"), is_done ? "cuemu-trace 1\n" : "precious");
    cr_expect_eq(glob("result.*", 0, NULL, &drafts), GLOB_NOMATCH);
    globfree(&drafts);
    return is_done;
}

Test(result_file, replaces_an_old_one)
{
    cr_expect(result_write(true, RLIM_INFINITY));
}

Test(result_file, replaces_nothing_on_a_full_disk)
{
    cr_expect_not(result_write(true, 4));
}

Test(result_file, replaces_nothing_after_a_bad_trace)
{
    cr_expect_not(result_write(false, RLIM_INFINITY));
}
