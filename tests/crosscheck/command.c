/* cuemu crosscheck and cuemu generate, on result traces that are written here. */
#include "support/workspace.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEAD "cuemu-trace 1\n#! answered by: a test\n"
#define RESULT(calls) HEAD calls "#! end of answers\n"
#define APPROXIMATE "text ptx\n.version 7.0\n// sin.approx.f32\nend\n"
#define READ(written, answered) \
    "out = host_alloc(4)\nhost_write(out, 0, " written ")\nhost_expect(out, 0, " answered ")\n"
#define STALE "cudaEventCreate(&event)\ncudaEventDestroy(event)\n"

TestSuite(crosscheck, .init = workspace_enter, .fini = workspace_leave);

static const char *last_verdict(void)
{
    static char verdict[32];
    json_t *report = json_load_file("report.json", 0, NULL);
    const json_t *calls =
        json_object_get(json_array_get(json_object_get(report, "traces"), 0), "calls");
    const json_t *last =
        json_object_get(json_array_get(calls, json_array_size(calls) - 1), "verdict");

    snprintf(verdict, sizeof verdict, "%s", last ? json_string_value(last) : "none");
    json_decref(report);
    return verdict;
}

Test(crosscheck, gives_each_kind_of_answer_its_verdict)
{
    static const struct {
        const char *verdict, *trace;
    } rows[] = {
        {"agreeing", RESULT("cudaSetDevice(7) == cudaErrorInvalidDevice\n")},
        {"differing", RESULT("cudaSetDevice(7) == cudaSuccess\n")},
        {"differing", RESULT("cudaGetDevice(== 3) == cudaSuccess\n")},
        {"differing", RESULT("cudaMallocPitch(_, == 32, 4, 4) == cudaErrorInvalidValue\n")},
        {"allowed to vary", RESULT("cudaMallocPitch(_, == 32, 4, 4) == cudaSuccess\n")},
        {"allowed to vary", RESULT("cudaRuntimeGetVersion(== 13010) == cudaSuccess\n")},
        {"allowed to vary", RESULT("cudaStreamQuery(NULL) == cudaErrorNotReady\n")},
        {"allowed to vary", RESULT(STALE "cudaEventDestroy(event) == cudaSuccess\n")},
        {"allowed to vary", HEAD STALE "cudaEventDestroy(event)  #! crashed: a fault\n"},
        {"differing", HEAD "cudaFree(NULL)  #! crashed: a fault\n"},
        {"differing", HEAD "cudaFree(NULL) == cudaSuccess\n"},
        {"allowed to vary", RESULT(APPROXIMATE READ("{1.0f}", "{0.9999999f}"))},
        {"allowed to vary", RESULT(APPROXIMATE READ("x\"10203040\"", "x\"11202f40\""))},
        {"differing", RESULT(APPROXIMATE READ("{1.0f}", "{1.001f}"))},
        {"differing", RESULT(APPROXIMATE READ("{1}", "{3}"))},
        {"differing", RESULT(READ("{1.0f}", "{0.9999999f}"))},
        {"translated", RESULT("cudaThreadSynchronize()  #! translated\n")},
        {"differing", RESULT("out = host_alloc(4)\nhost_hash(out, 0, 4, 1) == 1  #! translated\n")},
        {"not comparable", RESULT("cuInit(0)  #! not comparable: why\n")},
        {"not comparable", RESULT("cuInit(0)  #! skipped: why\ncudaSetDevice(7) == cudaSuccess\n")},
        {"differing",
         RESULT("cuInit(0)  #! not comparable: why\ncudaSetDevice(7) == cudaSuccess\n")},
        {"none", RESULT("out = host_alloc(4)\n")},
    };

    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        file_write("result", rows[i].trace);
        cr_expect_eq(cuemu_run("crosscheck --json report.json result"),
                     strcmp(rows[i].verdict, "differing") == 0, "%s\n%s", rows[i].trace,
                     file_read("err"));
        cr_expect_str_eq(last_verdict(), rows[i].verdict, "%s", rows[i].trace);
    }
}

Test(crosscheck, sums_up_and_says_where)
{
    file_write("result", RESULT("cudaFree(NULL) == cudaSuccess\ncudaSetDevice(7) == cudaSuccess\n"
                                "cudaSetDevice(7) == cudaSuccess\n"));
    cr_expect_eq(cuemu_run("crosscheck result"), 1);
    EXPECT_IN("out", "1 trace answered by a test\n");
    EXPECT_IN(
        "out",
        "2 cudaSetDevice: the result: emulator cudaErrorInvalidDevice, back end cudaSuccess\n");
    EXPECT_IN("out", "first at result:4\n");
    EXPECT_IN("out", " 1 agreeing\n       2 differing\n");

    file_write("known", "\xef\xbb\xbf# It has more devices.\r\ncudaSetDevice: *\r\n");
    cr_expect_eq(cuemu_run("crosscheck --known known result"), 0);
    EXPECT_IN("out", "2 It has more devices.\n");
    EXPECT_IN("out", " 2 differing\n");
    cr_expect_eq(
        RUN("sh", "-c", "cat known | \"$0\" crosscheck --known /dev/stdin result", COMMAND_PATH),
        0);
    file_write("known", "cudaFree: *\n");
    cr_expect_eq(cuemu_run("crosscheck --known known result"), 1);
    file_write("more", "cudaSetDevice: *\n");
    cr_expect_eq(cuemu_run("crosscheck --known known --known more result"), 0);
}

Test(crosscheck, keeps_traces_that_replay_checks)
{
    file_write("same", RESULT("cudaMallocPitch(&bytes, == 32, 4, 4) == "
                              "cudaSuccess\ncudaFree(bytes) == cudaSuccess\n"));
    file_write("other", RESULT("cudaSetDevice(7) == cudaSuccess\n"));
    cr_expect_eq(cuemu_run("crosscheck --keep kept same other"), 1);
    cr_expect_eq(cuemu_run("replay kept/same"), 0);
    EXPECT_IN("kept/same",
              "#! answered by: a test\ncudaMallocPitch(&bytes, _, 4, 4)  #! allowed to vary");
    EXPECT_IN("kept/same", "cudaFree(bytes) == cudaSuccess");
    cr_expect_eq(cuemu_run("replay kept/other"), 1);
    cr_expect_eq(cuemu_run("crosscheck --keep kept same"), 2);
    EXPECT_IN("err", "--force");
    cr_expect_eq(cuemu_run("crosscheck --force --keep kept same"), 0);
    cr_expect_eq(cuemu_run("crosscheck --force --keep . same"), 2);
    EXPECT_IN("err", "over itself");
}

Test(crosscheck, never_takes_the_emulator_for_hardware)
{
    file_write("trace", "cuemu-trace 1\ncudaFree(NULL)\n");
    cr_assert_eq(symlink(LIBRARY_PATH, "libcuda.so.1") | symlink(LIBRARY_PATH, "libcudart.so.13"),
                 0);
    setenv("LD_LIBRARY_PATH", ".", 1);
    cr_expect_eq(cuemu_run("crosscheck trace"), 2);
    EXPECT_IN("err", "libcuda.so.1 is cuemu under another name");
    EXPECT_IN("err", "nothing was compared");
    cr_expect_str_empty(file_read("out"));
}

Test(crosscheck, reports_a_replayer_that_dies)
{
    file_write("trace", "cuemu-trace 1\ncudaFree(NULL)\n");
    file_write("dies",
               "#!/bin/sh\n[ $1 = --describe ] || kill -9 $$\necho 'cuemu-replay: a test' >&2\n");
    chmod("dies", 0700);
    cr_expect_eq(cuemu_run("crosscheck --replayer ./dies trace"), 1);
    EXPECT_IN("out", "its answers end early");
    EXPECT_IN("out", " 0 agreeing");
}

Test(crosscheck, refuses_bad_input)
{
    static const char *const rows[][2] = {
        {"crosscheck", "give the traces"},
        {"crosscheck missing", "cannot read missing"},
        {"crosscheck typo", "typo:2:1: there is no call named 'cudaFre'"},
        {"crosscheck greedy", "host memory"},
        {"crosscheck --backend metal good", "no back end 'metal'"},
        {"crosscheck --timeout soon good", "--timeout takes a whole number"},
        {"crosscheck --replayer missing good", "missing: No such file"},
        {"crosscheck --known missing good", "missing"},
        {"crosscheck --known /dev/zero good", "not UTF-8 text"},
        {"crosscheck --json ./good good", "would overwrite the trace"},
        {"generate", "give -o"},
        {"generate --calls 0 -o made", "--calls takes a whole number"},
    };

    file_write("good", "cuemu-trace 1\n");
    file_write("typo", "cuemu-trace 1\ncudaFre(NULL)\n");
    file_write("greedy", "cuemu-trace 1\nout = host_alloc(4)\nhost_hash(out, 0, 4096, 1)\n");
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        cr_expect_eq(cuemu_run(rows[i][0]), 2, "%s", rows[i][0]);
        EXPECT_IN("err", rows[i][1]);
    }
}

Test(crosscheck, a_seed_gives_one_trace)
{
    cr_assert_eq(cuemu_run("generate --seed 4 --count 2 -o first"), 0);
    cr_assert_eq(cuemu_run("generate --seed 5 -o second"), 0);
    cr_expect_eq(RUN("cmp", "first/interop-5.trace", "second/interop-5.trace"), 0);
    cr_expect_eq(RUN("cmp", "first/interop-4.trace", "second/interop-5.trace"), 1);
    cr_expect_eq(cuemu_run("generate --seed 5 -o second"), 2);
    EXPECT_IN("err", "--force");
}

Test(crosscheck, generated_calls_fail_often_and_are_never_undefined)
{
    cr_assert_eq(cuemu_run("generate --count 3 --calls 3000 -o ."), 0);
    cr_assert_eq(cuemu_run("generate --count 3 --calls 3000 --direct3d -o ."), 0);
    for (int i = 0; i < 6; i++) {
        char command[64];

        snprintf(command, sizeof command, "replay -f -o seen %s-%d.trace",
                 i < 3 ? "interop" : "direct3d", i % 3 + 1);
        cr_expect_eq(cuemu_run(command), 0, "%s", command);
        EXPECT_IN("out", "0 differences, 0 findings");
        cr_expect_eq(RUN("grep", "-c", "-E", "== (cudaError|CUDA_ERROR|E_INVALID|D3DERR)", "seen"),
                     0);
        cr_expect_gt(strtol(file_read("out"), NULL, 10), 100, "%s", command);
    }
}
