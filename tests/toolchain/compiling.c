/* What cuemu cc makes of its options. */
#include "support/workspace.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(cc, .init = workspace_enter, .fini = workspace_leave);

/* A program that links a sanitized library has to be built the same way. */
static const char *host_options(void)
{
    return *SANITIZERS ? "-ccbin " HOST_COMPILER " -Xcompiler -fsanitize=" SANITIZERS : "";
}

static void build_with(const char *toolchain, const char *arguments)
{
    char line[1024];

    if (strcmp(toolchain, "nvcc") == 0 && !*NVCC_PATH)
        cr_skip_test("nvcc is not installed");
    snprintf(line, sizeof(line), "cc --toolchain=%s --nvcc=%s %s", toolchain,
             *NVCC_PATH ? NVCC_PATH : "nvcc", arguments);
    cr_assert_eq(cuemu_run(line), 0, "%s\n%s", line, file_read("err"));
}

static void build(const char *arguments)
{
    build_with("clang", arguments);
}

static void link_and_run(const char *arguments, const char *expected)
{
    char line[1024];

    snprintf(line, sizeof(line), "%s %s -o a~program", host_options(), arguments);
    build(line);
    cr_expect_eq(RUN("./a program"), 0, "%s", file_read("err"));
    cr_expect_str_eq(file_read("out"), expected);
}

struct arithmetic {
    char toolchain[8], flags[64], present[96], absent[16];
};

ParameterizedTestParameters(cc, arithmetic_flags)
{
    static const struct arithmetic cases[] = {
        {"", "", "fma.rn.f32 div.rn.f32 sqrt.rn.f32 cvt.rzi.u32.f32 .loc", "ftz"},
        {"", "-fmad=false -ftz=true", "mul.rn.ftz.f32 div.rn.ftz.f32 sqrt.rn.ftz.f32", "fma."},
        {"", "--use_fast_math", "fma.rn.ftz div.approx.ftz sqrt.approx.ftz lg2.approx.ftz",
         "div.rn"},
        {"", "-prec-div false --prec-sqrt=false", "div.full.f32 sqrt.approx.f32", "ftz"},
        {"", "-G", "mul. add. div.rn.f32 .loc", "fma."},
    };
    static struct arithmetic rows[2 * sizeof(cases) / sizeof(cases[0])];
    const size_t count = sizeof(rows) / sizeof(rows[0]);

    for (size_t i = 0; i < count; i++) {
        rows[i] = cases[i / 2];
        snprintf(rows[i].toolchain, sizeof(rows[i].toolchain), "%s", i % 2 ? "nvcc" : "clang");
    }
    return cr_make_param_array(struct arithmetic, rows, count);
}

/* The same expectations hold for nvcc, which is what makes them the right ones. */
ParameterizedTest(struct arithmetic *row, cc, arithmetic_flags)
{
    char arguments[128];

    file_write("k.cu", "__global__ void k(float *f, unsigned char *c) {\n"
                       "    f[0] = f[1] * f[2] + f[3];\n"
                       "    f[4] = f[5] / f[6];\n"
                       "    f[7] = sqrtf(f[8]);\n"
                       "    c[0] = f[9];\n"
                       "#ifdef LOGARITHM\n"
                       "    f[10] = log2f(f[11]);\n"
                       "#endif\n"
                       "}\n");
    snprintf(arguments, sizeof(arguments), "-ptx k.cu %s %s", row->flags,
             strstr(row->present, "lg2") ? "-DLOGARITHM" : "");
    build_with(row->toolchain, arguments);
    for (const char *word = strtok(row->present, " "); word; word = strtok(NULL, " "))
        EXPECT_IN("k.ptx", word);
    cr_expect_null(strstr(file_read("k.ptx"), row->absent), "%s: %s", row->toolchain, row->flags);
}

Test(cc, macros_includes_and_architecture_reach_device_code)
{
    mkdir("a, b", 0700);
    file_write("a, b/found.h", "#define FOUND 1\n");
    file_write("forced.h", "#define FORCED 1\n");
    file_write("k.txt",
               "\xef\xbb\xbf#include <found.h>\r\n"
               "constexpr char text[] = TEXT;\r\n"
               "static_assert(FOUND && FORCED && A == 1 && B == 2 && SUM(3, 4) == 7 &&\r\n"
               "              HOST == 5 && sizeof(text) == 12 && text[0] == '$', \"\");\r\n"
               "constexpr int pair[] = {PAIR};\r\nstatic_assert(pair[1] == 2, \"\");\r\n"
               "static_assert(__CUDA_ARCH__ == 610 && __cplusplus == 201103L, \"\");\r\n"
               "#if defined(GONE) || defined(_WIN32) || !defined(__CUDACC__)\r\n"
               "#error\r\n"
               "#endif\r\n"
               "#include <cuda_fp16.h>\r\n"
               "extern \"C\" __global__ void kernel() {}\r\n");
    build("-ptx -x cu k.txt -o - -Ia,~b -include forced.h -DA=1,B=2 -D SUM(a,b)=a+b -DGONE -UGONE "
          "--macro=PAIR=A,B "
          "-DTEXT=\"$(ls);~a,b*\" -Xcompiler -Wall,-DHOST=5 -std=c++11 --win32 -lineinfo -m64 "
          "-gencode arch=compute_61,code=sm_61 -gencode=arch=compute_35,code=sm_35 "
          "-Xptxas -v --expt-relaxed-constexpr -maxrregcount=32");
    EXPECT_IN("out", ".entry kernel");
    cr_expect_eq(rmdir("temporary"), 0, "temporary files were left behind");
}

Test(cc, a_compile_error_exits_1_and_leaves_nothing)
{
    file_write("k.cu", "__global__ void k() { undeclared(); }\n");
    cr_expect_eq(cuemu_run("cc -c k.cu"), 1);
    EXPECT_IN("err", "k.cu:1:23: error");
    cr_expect_not(file_exists("k.o"));
    cr_expect_eq(rmdir("temporary"), 0, "temporary files were left behind");
}

Test(cc, device_code_in_another_file_is_refused_by_name)
{
    file_write("k.cu", "extern \"C\" __device__ int elsewhere(int);\n"
                       "__global__ void k(int *p) { *p = elsewhere(*p); }\n");
    cr_expect_eq(cuemu_run("cc -dc k.cu"), 1);
    EXPECT_IN("err", "k.cu: device code uses 'elsewhere', which this file does not define");
}

Test(cc, dependency_files_name_the_headers_of_both_sides)
{
    file_write("host.h", "");
    file_write("device.h", "");
    file_write("k.cu", "#ifdef __CUDA_ARCH__\n#include \"device.h\"\n"
                       "#else\n#include \"host.h\"\n#endif\n");
    file_write("m.c", "#include \"host.h\"\n");

    build("-c k.cu -o my~k.o -MMD");
    EXPECT_IN("my k.d", "my\\ k.o: k.cu host.h");
    EXPECT_IN("my k.d", "my\\ k.o: k.cu device.h");
    build("-c m.c -MMD -MP -MF rules -MT target");
    cr_expect_str_eq(file_read("rules"), "target: m.c host.h\nhost.h:\n");
    build("-MM m.c");
    cr_expect_str_eq(file_read("out"), "m.o: m.c host.h\n");
}

Test(cc, win32_is_opt_in_for_host_files)
{
    file_write("m.cpp", "#ifdef _WIN32\nis_windows\n#else\nis_linux\n#endif\n");
    build("-E m.cpp");
    EXPECT_IN("out", "is_linux");
    build("-E m.cpp --win32");
    EXPECT_IN("out", "is_windows");
    file_write("m.cpp", "#include <windows.h>\n#include <cuda_d3d11_interop.h>\n"
                        "#include <cuda_runtime.h>\n#include <thread>\n");
    build("-c m.cpp --win32");
}

Test(cc, host_files_get_the_runtime_header_without_warnings)
{
    static const char includes[] = "#include <cuda_runtime.h>\n#include <math_constants.h>\n"
                                   "#include <device_launch_parameters.h>\n";

    file_write("plain.c", includes);
    file_write("old.cpp", includes);
    file_write("half.h", "#include <cuda_fp16.h>\n");
    build("-c plain.c old.cpp -std=c99 -std=c++98 -Wall -Wextra -Werror -Wsystem-headers");
    build("-c plain.c old.cpp -include half.h -Werror all-warnings -Wall");
}

Test(cc, nvidias_include_directory_does_not_displace_ours)
{
    mkdir("toolkit", 0700);
    mkdir("toolkit/crt", 0700);
    file_write("toolkit/crt/host_config.h", "");
    file_write("toolkit/cuda_runtime.h", "#error not ours\n");
    file_write("toolkit/extra.h", "");
    file_write("m.c", "#include <cuda_runtime.h>\n#include <extra.h>\n");
    build("-c m.c -Itoolkit");
}

static void mixed_sources_write(void)
{
    file_write("my kernel.cu", "__global__ void twice(int *p) { *p *= 2; }\n"
                               "extern \"C\" void launch(int *p) { twice<<<1, 1>>>(p); }\n");
    file_write("value.c", "int value(void) { int new = 21; return new; }\n");
    file_write("main.cpp", "#include <cuda_d3d9_interop.h>\n#include <cuda_runtime.h>\n"
                           "#include <stdio.h>\n"
                           "extern \"C\" void launch(int *);\nextern \"C\" int value();\n"
                           "int main() {\n"
                           "    int *p;\n"
                           "    cudaMallocManaged(&p, sizeof(*p));\n"
                           "    *p = value();\n"
                           "    launch(p);\n"
                           "    cudaDeviceSynchronize();\n"
                           "    printf(\"%d\", *p);\n"
                           "    return cudaFree(p) || Direct3DCreate9(32)->Release();\n"
                           "}\n");
}

Test(cc, mixed_sources_link_with_windows_libraries_named)
{
    mixed_sources_write();
    link_and_run("-O2 -g main.cpp my~kernel.cu value.c -lcudart -ld3d9,D3D11 user32.lib -lm", "42");
}

Test(cc, archives_shared_libraries_and_device_links_work)
{
    mixed_sources_write();
    build("-lib value.c -o libvalue.a");
    build("-rdc=true -dc my~kernel.cu -Xcompiler -fPIC");
    build("-dlink my~kernel.o");
    build("-shared my~kernel.o a_dlink.o -o libkernel.so");
    link_and_run("main.cpp -L. -lkernel libvalue.a -Xlinker -rpath,$ORIGIN", "42");
}

Test(cc, nvcc_objects_run_on_our_runtime)
{
    mixed_sources_write();
    build_with("nvcc", "-c my~kernel.cu value.c main.cpp -arch=sm_52 -MD -DUNUSED=\"a,~b\"");
    EXPECT_IN("main.d", "crt/host_config.h");
    link_and_run("--toolchain=nvcc main.o my~kernel.o value.o -lcudart", "42");
}

Test(cc, launches_follow_the_per_thread_default_stream)
{
    file_write("k.cu", "#include <cuda_d3d11_interop.h>\n"
                       "__global__ void k() {}\n"
                       "int main() {\n"
                       "    k<<<1, 1>>>();\n"
                       "    printf(\"%d\", cudaStreamQuery(cudaStreamPerThread));\n"
                       "    return cudaDeviceSynchronize();\n"
                       "}\n");
    /* 600 is "not ready": the launch waits in this thread's stream. */
    link_and_run("k.cu -default-stream per-thread", "600");
}

Test(cc, a_fault_names_the_users_line_and_not_a_headers)
{
    char line[256];

    file_write("k.cu", "__global__ void k(int *p) {\n"
                       "    atomicAdd(p + 1000, 1);\n"
                       "}\n"
                       "int main() {\n"
                       "    int *p;\n"
                       "    cudaMalloc(&p, 4);\n"
                       "    k<<<1, 1>>>(p);\n"
                       "    cudaDeviceSynchronize();\n"
                       "}\n");
    snprintf(line, sizeof(line), "%s k.cu", host_options());
    build(line);
    cr_expect_eq(RUN("./a.out"), 66);
    EXPECT_IN("err", "k.cu:2");
}
