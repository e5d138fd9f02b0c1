#include "tools.h"

#define BUFFER_11                                                                                \
    DEVICE_11 "ID3D11Device_CreateBuffer(device, &{16, .BindFlags = D3D11_BIND_VERTEX_BUFFER}, " \
              "NULL, &buffer)\n"                                                                 \
              "cudaGraphicsD3D11RegisterResource(&resource, buffer, 0)\n"

TestSuite(minimize, IN_WORKSPACE);

/* Gives the exit status of a replay of the result, s.trace. */
static int lines_minimize(const char *text, const char *options)
{
    char command[128];

    file_write("t.trace", text);
    snprintf(command, sizeof command, "minimize t.trace -fo s.trace %s", options);
    MUST(cuemu_run(command));
    cr_expect_str_empty(file_read("err"));
    return cuemu_run("replay s.trace");
}

Test(minimize, a_difference_keeps_the_calls_and_data_that_make_it)
{
    cr_expect_eq(lines_minimize(HEADING "data unused\n00\nend\n"
                                        "data first\n01020304\nend\n"
                                        "cudaMalloc(&other, 4)\n"
                                        "cudaMalloc(&memory, 4)\n"
                                        "cudaMemcpy(other, unused, 1, cudaMemcpyHostToDevice)\n"
                                        "cudaMemcpy(memory, first, 4, cudaMemcpyHostToDevice)\n"
                                        "cudaMemset(memory + 1, 8, 1)\n"
                                        "cudaMemset(memory + 1, 9, 1)\n"
                                        "p = host_alloc(4)\n"
                                        "cudaMemcpy(p, memory, 4, cudaMemcpyDeviceToHost)\n"
                                        "host_expect(p, 0, x\"ff020304\")\n"
                                        "cudaFree(memory)\n",
                                ""),
                 1);
    EXPECT_IN("out", "actual:   01090304");
    EXPECT_IN("out", "6 calls, 1 difference");
    cr_expect_eq(occurrences("s.trace", "unused"), 0);
}

Test(minimize, a_failure_keeps_its_cause)
{
    cr_expect_eq(lines_minimize(HEADING "cudaMalloc(&p, 8)\n"
                                        "cudaGetDevice(_)\n"
                                        "cudaFree(p)\n"
                                        "cudaFree(p) == cudaSuccess\n",
                                "--keep difference"),
                 1);
    EXPECT_IN("out", "3 calls, 1 difference");
}

static const char several[] =
    HEADING BUFFER_11 "cudaSetDevice(9) == cudaSuccess\n"
                      "cudaGraphicsMapResources(1, &resource, NULL)\n"
                      "cudaGraphicsResourceGetMappedPointer(&p, _, resource)\n"
                      "cudaFree(p)\n"
                      "cudaGraphicsUnmapResources(1, &resource, NULL)\n"
                      "cudaMemset(p, 0, 4)\n";

Test(minimize, the_first_error_is_kept_unless_another_thing_is_asked_for)
{
    cr_expect_eq(lines_minimize(several, ""), 66);
    EXPECT_IN("out", "6 calls, 0 differences, 1 finding");
    EXPECT_IN("s.trace", "cudaFree(p) reports free-of-mapped");

    cr_expect_eq(lines_minimize(several, "--keep use-after-unmap"), 66);
    EXPECT_IN("out", "7 calls, 0 differences, 1 finding");
    EXPECT_IN("err", "use-after-unmap");

    cr_expect_eq(lines_minimize(several, "--keep difference"), 1);
    EXPECT_IN("out", "1 call, 1 difference, 0 findings");

    cr_expect_eq(cuemu_run("minimize t.trace -fo s.trace --keep out-of-bounds"), 2);
    EXPECT_IN("err", "t.trace shows no out-of-bounds");
}

/* Dropping the first Unmap would keep the goal, and add a mistake that the program never made. */
Test(minimize, no_new_error_is_made)
{
    cr_expect_eq(
        lines_minimize(HEADING DEVICE_11
                       "ID3D11Device_CreateBuffer(device, &{16, D3D11_USAGE_DYNAMIC, "
                       "D3D11_BIND_VERTEX_BUFFER, D3D11_CPU_ACCESS_WRITE}, NULL, &buffer)\n"
                       "cudaGraphicsD3D11RegisterResource(&resource, buffer, 0)\n"
                       "ID3D11DeviceContext_Map(context, buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, "
                       "{.pData = &bytes})\n"
                       "host_write(bytes, 0, {7})\n"
                       "ID3D11DeviceContext_Unmap(context, buffer, 0)\n"
                       "cudaGetDevice(_)\n"
                       "cudaGraphicsMapResources(1, &resource, NULL)\n"
                       "cudaGraphicsResourceGetMappedPointer(&mapped, _, resource)\n"
                       "p = host_alloc(4)\n"
                       "cudaMemcpy(p, mapped, 4, cudaMemcpyDeviceToHost)\n"
                       "host_expect(p, 0, {8})\n",
                       ""),
        1);
    EXPECT_IN("out", "11 calls, 1 difference, 0 findings");
}

Test(minimize, what_is_no_longer_true_is_no_longer_expected)
{
    cr_expect_eq(lines_minimize(HEADING BUFFER_11
                                "ID3D11Buffer_AddRef(buffer) == 3\n"
                                "ID3D11Buffer_AddRef(buffer) == 4\n"
                                "cuemu_query_resource((void *)buffer, {.references = 4, "
                                ".layers = &one})\n"
                                "cudaGraphicsMapResources(one, &resource, NULL)\n"
                                "cudaGraphicsResourceGetMappedPointer(&p, _, resource)\n"
                                "cudaFree(p)\n",
                                ""),
                 66);
    EXPECT_IN("out", "7 calls, 0 differences, 1 finding");
    EXPECT_IN("s.trace", "{.references = _, .layers = &one}");
}

Test(minimize, a_crash_is_kept)
{
    file_write("t.trace", HEADING "cudaMalloc(&p, 16)\n"
                                  "cudaFree(NULL)\n"
                                  "cudaDeviceSynchronize()\n"
                                  "cudaFree(p)\n");
    setenv("LD_PRELOAD", CRASHER, 1);
    MUST(cuemu_run("minimize t.trace -o s.trace"));
    EXPECT_IN("out", "1 of 4 calls");
    EXPECT_IN("s.trace", "keeping the crash");
    EXPECT_IN("s.trace", "cudaDeviceSynchronize");
    cr_expect_eq(cuemu_run("view s.trace -o s.html"), 2);
    cr_expect_not(file_exists("s.html"));
}

Test(minimize, a_compressed_trace_can_be_read_and_written)
{
    file_write("t.trace", several);
    MUST(cuemu_run("minimize t.trace -o a.trace.gz"));
    MUST(cuemu_run("minimize a.trace.gz -fo a.trace.gz"));
    MUST(RUN("gzip", "-t", "a.trace.gz"));
    cr_expect_eq(cuemu_run("replay a.trace.gz"), 66);
}

Test(minimize, when_time_runs_out_the_finding_is_still_there)
{
    long_trace_write("1000");
    MUST(cuemu_run("minimize t.trace -o s.trace --seconds 1e-9"));
    EXPECT_IN("out", "711 of 1007 calls");
    EXPECT_IN("out", "ran out");
    cr_expect_eq(cuemu_run("replay s.trace"), 66);
}

Test(minimize, a_trace_with_nothing_wrong_is_refused)
{
    file_write("t.trace", HEADING "cudaFree(NULL) == cudaSuccess\n");
    cr_expect_eq(cuemu_run("minimize t.trace -o s.trace"), 2);
    EXPECT_IN("err", "shows no finding or difference");
    cr_expect_not(file_exists("s.trace"));
    cr_expect_eq(cuemu_run("minimize t.trace -o s.trace --seconds 0"), 2);
    EXPECT_IN("err", "'0' is not a positive number");
}
