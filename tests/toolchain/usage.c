/* What the command says when asked for help, and when it is used wrongly. */
#include "support/workspace.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(usage, .init = workspace_enter, .fini = workspace_leave);

Test(usage, help_and_version_go_to_standard_output)
{
    static const char *const rows[][2] = {
        {"--version", "cuemu " VERSION "\n"},
        {"--help", "\n  cc "},
        {"cc --help", "usage: cuemu cc"},
        {"cc missing.cu -h", "--toolchain"},
    };

    for (size_t i = 0; i < sizeof(rows) / sizeof(rows[0]); i++) {
        cr_expect_eq(cuemu_run(rows[i][0]), 0, "%s", rows[i][0]);
        EXPECT_IN("out", rows[i][1]);
        cr_expect_str_empty(file_read("err"));
    }
}

Test(usage, mistakes_exit_2_and_name_the_cause)
{
    static const char *const rows[][2] = {
        {"", "usage: cuemu COMMAND"},
        {"compile", "unknown command 'compile'"},
        {"cc", "cuemu cc: no input files"},
        {"cc -Xlinker -h", "cuemu cc: no input files"},
        {"cc missing.cu", "cannot read 'missing.cu': No such file"},
        {"cc temporary", "'temporary' is a directory"},
        {"cc notes.txt", "'notes.txt' is not a .cu, .c, .cpp, object or library file"},
        {"cc k.cu --fast", "unknown option '--fast'"},
        {"cc k.cu -", "unknown option '-'"},
        {"cc k.cu -o", "-o needs a value"},
        {"cc k.cu -c=1", "-c takes no value"},
        {"cc k.cu -fmad=maybe", "-fmad takes true or false, not 'maybe'"},
        {"cc k.cu -arch=volta", "-arch takes an architecture such as sm_75"},
        {"cc k.cu -arch sm_99999999999999999999", "-arch takes an architecture"},
        {"cc k.cu -x fortran", "-x takes c, c++ or cu"},
        {"cc k.cu -default-stream mine", "legacy, null or per-thread"},
        {"cc k.cu --toolchain=gcc", "clang or nvcc, not 'gcc'"},
        {"cc k.cu -cubin", "use -ptx"},
        {"cc -c k.cu m.c -o both.o", "each of the 2 inputs has its own output"},
        {"cc -c old.o", "'old.o' is already compiled"},
        {"cc -ptx m.c", "-ptx needs CUDA source"},
        {"cc -c k.cu -o ./k.cu", "would overwrite the input 'k.cu'"},
        {"cc m.c --win32 --toolchain=nvcc", "--win32 needs the clang toolchain"},
        {"cc k.cu --clang=./absent", "cannot run './absent': No such file or directory; install"},
        {"cc k.cu --toolchain=nvcc --nvcc=./absent", "leave out --toolchain=nvcc"},
        {"cc m.c -ccbin ./absent", "name a C++ compiler with -ccbin"},
        {"cc -ptx k.cu -o absent/k.ptx", "cannot write absent/k.ptx"},
    };
    static const char *const files[] = {"k.cu", "m.c", "old.o", "notes.txt"};

    for (size_t i = 0; i < sizeof(files) / sizeof(files[0]); i++)
        file_write(files[i], "");
    for (size_t i = 0; i < sizeof(rows) / sizeof(rows[0]); i++) {
        cr_expect_eq(cuemu_run(rows[i][0]), 2, "%s", rows[i][0]);
        EXPECT_IN("err", rows[i][1]);
    }
}

Test(usage, a_copy_away_from_its_headers_says_so)
{
    file_write("k.cu", "");
    cr_assert_eq(RUN("cp", COMMAND_PATH, "temporary/cuemu"), 0);
    cr_expect_eq(RUN("temporary/cuemu", "cc", "k.cu"), 2);
    EXPECT_IN("err", "cannot find cuda/cuda_runtime.h");
}
