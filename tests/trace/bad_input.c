/* Each mistake in a trace gets its place, its cause and status 2. */
#include "trace/trace.h"

#include "base/util.h"

TestSuite(bad_input, IN_WORKSPACE);

Test(bad_input, names_its_place_and_suggests)
{
    static const struct refusal refusals[] = {
        {"cudaMaloc(&p, 4)",
         "t.trace:2:1: there is no call named 'cudaMaloc'; did you mean 'cudaMalloc'?"},
        {"cudaMalloc(&words, 4)\n\n cudaFree(wrods)",
         "t.trace:4:11: 'wrods' is not defined; did you mean 'words'?"},
        {"cudaFree(NULL) == cudaSucess",
         "2:19: 'cudaSucess' is not defined; did you mean 'cudaSuccess'?"},
        {"cudaStreamCreate(&s)\ncudaEventCreate(&done)\ncudaEventQuery(s)",
         "4:16: 's' is cudaStream_t, where cudaEvent_t is needed; did you mean 'done'?"},
        {DEVICE_11 "ID3D11DeviceContext_Flush(device)", "did you mean 'context'?"},
        {"cudaMalloc3D(_, {.widht = 1})",
         "2:19: struct cudaExtent has no field 'widht'; did you mean 'width'?"},
        {"CreateDXGIFactory(&IID_IDXGIFactry, _)", "did you mean 'IID_IDXGIFactory'?"},
        {"cudaMalloc(&p)", "2:14: cudaMalloc lacks argument 2 of 2, 'size' (size_t)"},
        {"cudaFree(NULL, 1)", "2:14: cudaFree takes 1 argument"},
        {"cudaMalloc(p, 4)", "2:12: 'pointer' is an output: write &NAME"},
        {"cudaMalloc(&p, p)", "2:16: 'p' is not defined"},
        {"cudaMalloc(&cudaSuccess, 4)", "has a fixed meaning"},
        {"cudaMemGetInfo(&a, &a)", "'a' is defined twice"},
        {"cudaGetDeviceProperties(&all, 0)", "name its fields"},
        {"device->Release()", "a method is written as in C"},
        {"cudaSetDevice(0x100000000)", "2:15: the number does not fit in int"},
        {"cudaSetDevice(99999999999999999999)", "does not fit in 64 bits"},
        {"cudaSetDevice(1.5)", "expected a whole number"},
        {"cudaSetDevice(010)", "cannot start with 0"},
        {"cudaSetDevice(1 / 0)", "2:19: this divides by zero"},
        {"cudaSetDevice(0", "2:16: expected ')' before the end of the line"},
        {"cudaSetDevice(0) cudaSuccess", "expected the end of the line, not 'cudaSuccess'"},
        {"cudaMalloc(_,\u00a04)", "2:14: this is a no-break space"},
        {"cuemu_set_options(\u201cseed=1\u201d)", "2:19: this is a curly quote"},
        {"cudaMalloc3D(_, {1, 2, 3, 4})", "has no more fields"},
        {"cuemu_set_options(\"seed=1)", "no closing quote"},
        {"cuemu_set_options(\"sede=1\")", "did you mean 'seed'?"},
        {"cuemu_finding_count(\"stale-handel\")", "did you mean 'stale-handle'?"},
        {"cuemu_reset() == 0", "cuemu_reset returns nothing"},
        {"data d\n 00 0\nend", "3:5: a byte has two digits"},
        {"data d\n 00\n 0000\nend", "4:1: the row has 2 bytes, but the first has 1"},
        {"data d\n 00", "the block 'd' from line 2 has no 'end'"},
        {"data d\n repeat 2\nend", "there is no row to repeat"},
        {"thread_switch(0)", "threads are numbered from 1 to 256"},
        {"thread_end(1)", "can be ended"},
    };

    refusals_expect(refusals, ARRAY_SIZE(refusals));
}

Test(bad_input, files_that_are_not_traces)
{
    static const struct refusal files[] = {
        {"", "f:1:1: this is not a trace"},
        {"cuemu-trace 1\rcudaFree(NULL)\r", "a bare CR"},
        {"int main() {}\n", "this is not a trace"},
        {"cuemu-trace 2\n",
         "f:1:13: the trace has format version 2, and this cuemu reads up to version 1"},
        {"\xff\xfe"
         "c",
         "UTF-16"},
    };

    for (size_t i = 0; i < ARRAY_SIZE(files); i++) {
        file_write("f", files[i].lines);
        cr_expect_eq(cuemu_run("replay f"), 2);
        EXPECT_IN("err", files[i].message);
    }
    cr_expect_eq(cuemu_run("replay missing"), 2);
    EXPECT_IN("err", "cannot read missing: No such file");
    cr_expect_eq(cuemu_run("replay ."), 2);
    cr_expect_eq(SHELL("gzip <\"$1\" | head -c 900 >cut.gz; \"$0\" replay cut.gz", version_1), 2);
    EXPECT_IN("err", "cannot be read any further");
    cr_expect_eq(cuemu_run("replay /dev/zero"), 2);
}

/* The buffer is never touched, but is too large for the suite of limits to allow. */
#define NEARLY_FULL "h = host_alloc(4294967296 - 100000)\ndata d\n 61*60000\nend\n"

Test(bad_input, copies_of_a_block_count_towards_the_limit)
{
    static const char message[] = "than the limit of 4294967296 bytes";
    static const struct refusal refusals[] = {
        {NEARLY_FULL "include_file(\"a\", d)", message},
        {NEARLY_FULL "runtime_module(d)", message},
        {NEARLY_FULL "cuLaunchKernel(NULL, 1, 1, 1, 1, 1, 1, 0, NULL, {{d}}, NULL)", message},
        {NEARLY_FULL "s = stand_in_create()\nstand_in_access(s, NULL, 60000, CUEMU_WRITE)\n"
                     "stand_in_write(s, 0, d)",
         message},
    };

    refusals_expect(refusals, ARRAY_SIZE(refusals));
    cr_expect_eq(lines_replay(NEARLY_FULL
                              "data d\n 00*40000\nend\n"
                              "host_write(h, 0, {d})\nhost_write(h, 0, {d})\n"
                              "include_file(\"a\", d)\ncudaFree(NULL)\ninclude_file(\"a\", d)"),
                 0, "%s", file_read("err"));
}
