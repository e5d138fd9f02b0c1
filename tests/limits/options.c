/* The limits of options, and of the files that they name. */
#include "capped.h"
#include "support/workspace.h"

#include <cuemu/cuemu.h>

#include <stdio.h>

TestSuite(options, .init = cap_resources_in_workspace, .fini = workspace_leave);

/* The text lasts until the next call. */
static const char *repeated(const char *first, const char *piece, size_t count)
{
    static char text[1 << 20];
    char *end = stpcpy(text, first);

    cr_assert_lt(strlen(first) + count * strlen(piece), sizeof text);
    while (count--)
        end = stpcpy(end, piece);
    return text;
}

static void expect_refusal(const char *options, const char *reason)
{
    cr_expect_not(cuemu_set_options(options));
    cr_expect(strstr(cuemu_last_reason(), reason), "%s", cuemu_last_reason());
}

Test(options, adapters)
{
    cr_expect(cuemu_set_options(repeated("adapters=cuda", ",integrated", 7)));
    expect_refusal(repeated("adapters=cuda", ",integrated", 8), "at most 8");
}

Test(options, length_of_a_value)
{
    cr_expect(cuemu_set_options(repeated("dump_dir=", "d", 1023)));
    expect_refusal(repeated("dump_dir=", "d", 1024), "longer than 1023 bytes");
    expect_refusal(repeated("", "d", 1000000), "not of the form key=value");
}

Test(options, injected_faults)
{
    cr_expect(cuemu_set_options(repeated("fail=cuInit", ",cuInit", 31)));
    cr_expect_not(cuemu_fail_call("cuInit", 1, 0));
    expect_refusal(repeated("fail=cuInit", ",cuInit", 32), "at most 32 faults");
}

Test(options, lines_of_a_suppression_file)
{
    file_write("most", repeated("", "alive-at-exit\n", 10000));
    cr_expect(cuemu_set_options("suppressions=most"), "%s", cuemu_last_reason());
    file_write("more", repeated("", "alive-at-exit\n", 10001));
    expect_refusal("suppressions=more", "more than 10000 lines");
    file_write("unended", repeated("alive-at-exit", "\nalive-at-exit", 10000));
    expect_refusal("suppressions=unended", "more than 10000 lines");
}

Test(options, length_of_a_suppression)
{
    file_write("most", repeated("*:", "a", 1021));
    cr_expect(cuemu_set_options("suppressions=most"), "%s", cuemu_last_reason());
    file_write("more", repeated("*:", "a", 1022));
    expect_refusal("suppressions=more", "longer than 1023 bytes");
    expect_refusal("suppressions=/dev/zero", "not UTF-8 text");
}
