/* What minimize, export and view do alike. */
#include "tools.h"

#include <unistd.h>

TestSuite(usage, IN_WORKSPACE);

static const char *const tools[] = {"minimize", "export", "view"};

#define EACH_TOOL(tool) \
    for (const char *const *tool = tools; tool < tools + sizeof tools / sizeof *tools; tool++)

static const char wrong[] = HEADING "cudaSetDevice(9) == cudaSuccess\n";

Test(usage, a_file_is_replaced_only_when_asked)
{
    file_write("t.trace", wrong);
    EACH_TOOL(tool)
    {
        file_write("precious", "precious");
        cr_expect_eq(TOOL(*tool, "t.trace", "-o", "precious"), 2);
        EXPECT_IN("err", "precious exists; add --force");
        cr_expect_str_eq(file_read("precious"), "precious");
        MUST(TOOL(*tool, "t.trace", "--force", "--output", "precious"));
        EXPECT_IN("precious", "cudaSetDevice(9)");
    }
    cr_expect_eq(rmdir("temporary"), 0, "temporary files are left");
}

Test(usage, bad_input_is_named_and_leaves_the_output_alone)
{
    static const struct refusal refusals[] = {
        {HEADING "cudaFree(NULL)\ncudaMaloc(&p, 1)\n", "t.trace:3:1: there is no call named"},
        {HEADING "host_write(4096, 0, {1})\n", "t.trace:2:"},
        {"cuemu-trace 2\n", "format version 2"},
    };

    file_write("precious", "precious");
    EACH_TOOL(tool)
    {
        for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
            file_write("t.trace", refusals[i].lines);
            cr_expect_eq(TOOL(*tool, "t.trace", "-fo", "precious"), 2);
            EXPECT_IN("err", refusals[i].message);
            cr_expect_str_eq(file_read("precious"), "precious");
        }
    }
}

Test(usage, bad_arguments_are_named)
{
    static const struct refusal refusals[] = {
        {"t.trace", "-o FILE"},
        {"-o x", "name one trace"},
        {"t.trace t.trace -o x", "name one trace"},
        {"missing.trace -o x", "cannot read missing.trace"},
        {"temporary -o x", "not a regular file"},
        {"t.trace -o missing/x", "cannot write missing/x"},
        {"t.trace -fo /dev/full", "No space left"},
        {"t.trace -o x --quickly", "'--quickly' is unknown"},
    };
    char command[128];

    file_write("t.trace", wrong);
    EACH_TOOL(tool)
    {
        for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
            snprintf(command, sizeof command, "%s %s", *tool, refusals[i].lines);
            cr_expect_eq(cuemu_run(command), 2, "%s", command);
            EXPECT_IN("err", refusals[i].message);
        }
        setenv("CUEMU_OPTIONS", "sede=1", 1);
        cr_expect_eq(TOOL(*tool, "t.trace", "-o", "x"), 2);
        EXPECT_IN("err", "sede");
        unsetenv("CUEMU_OPTIONS");
    }
    cr_expect_not(file_exists("x"));
}
