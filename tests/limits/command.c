/* The limits of the cuemu command. */
#include "capped.h"
#include "support/workspace.h"

#include <stdio.h>
#include <string.h>

TestSuite(command, .init = cap_resources_in_workspace, .fini = workspace_leave);

Test(command, numbers)
{
    static const char *const rows[][2] = {
        {"sweep --jobs 257 -- true", "from 1 to 256"},
        {"crosscheck --jobs 257 t", "from 1 to 256"},
        {"crosscheck --timeout 1000001 t", "from 1 to 1000000"},
        {"generate -o made --count 100001", "from 1 to 100000"},
        {"generate -o made --calls 100000001", "from 1 to 100000000"},
    };

    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        cr_expect_eq(cuemu_run(rows[i][0]), 2, "%s", rows[i][0]);
        EXPECT_IN("err", rows[i][1]);
    }
}

Test(command, the_calls_of_a_page)
{
    FILE *trace = fopen("t", "w");

    fputs("cuemu-trace 1\n", trace);
    for (int i = 0; i <= 1000000; i++)
        fputs("cuInit(0)\n", trace);
    cr_assert_eq(fclose(trace), 0);
    cr_expect_eq(cuemu_run("view t -o page"), 2);
    EXPECT_IN("err", "at most 1000000 calls");
    cr_expect_not(file_exists("page"));
}

Test(command, a_long_argument_takes_little_memory)
{
    static char macro[60000] = "--macro=A=";

    memset(macro + strlen(macro), ',', sizeof macro - strlen(macro) - 1);
    file_write("k.cu", "");
    cr_expect_eq(RUN(COMMAND_PATH, "cc", "-c", "k.cu", "--toolchain=nvcc", "--nvcc=true", macro), 0,
                 "%s", file_read("err"));
}
