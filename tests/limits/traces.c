/* The limits of traces, in a replay and in a recording. */
#include "capped.h"
#include "trace/trace.h"

#include <cuda_runtime_api.h>
#include <cuemu/cuemu.h>
#include <d3d9.h>

#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

TestSuite(traces, .init = cap_resources_in_workspace, .fini = workspace_leave);

/* An @ in `piece` stands for its number. With no `message`, the trace must be taken. */
static void repeated_expect(const char *before, const char *piece, unsigned count,
                            const char *after, const char *message)
{
    const size_t length = strcspn(piece, "@");
    FILE *file = fopen("t.trace", "w");

    fprintf(file, HEADING "%s", before);
    for (unsigned i = 0; i < count; i++) {
        if (piece[length])
            fprintf(file, "%.*s%u%s", (int)length, piece, i, piece + length + 1);
        else
            fputs(piece, file);
    }
    fputs(after, file);
    cr_assert_eq(fclose(file), 0);
    cr_expect_eq(cuemu_run("replay t.trace"), message ? 2 : 0, "%s%s", before, piece);
    EXPECT_IN("err", message ? message : "");
}

Test(traces, lines_names_and_values)
{
    repeated_expect("#", "-", (1 << 20) - 1, "\n", NULL);
    repeated_expect("#", "-", 1 << 20, "\n", "the line is longer than the limit");
    repeated_expect("", "a", 96, " = host_alloc(1)", NULL);
    repeated_expect("", "a", 97, " = host_alloc(1)", "the name is longer than the limit");
    repeated_expect("cudaSetDevice(", "(", 100000, "", "nesting is deeper than the limit of 32");
    repeated_expect("cudaSetDevice(", "-", 100000, "", "the nesting is deeper");
    repeated_expect("cudaSetDevice(", "0+", 256, "0)", NULL);
    repeated_expect("cudaSetDevice(", "0+", 100000, "", "more operators than the limit of 256");
}

Test(traces, different_names)
{
    repeated_expect("", "n@=cudaGetLastError()\n", (1 << 20) + 1, "",
                    "t.trace:1048578:1: there are more names than the limit of 1048576");
}

Test(traces, kinds_of_finding)
{
    repeated_expect("cudaFree(NULL) reports a", ", a", 256, "", "than the limit of 256");
    repeated_expect("", "cudaFree(NULL) reports a@\n", 257, "", "than the limit of 256");
}

Test(traces, sizes_and_threads)
{
    static const struct refusal refusals[] = {
        {"data d\n 00*1073741825\nend", "larger than the limit of 1073741824 bytes"},
        {"data d\n 0000\n repeat 9223372036854775807\nend", "larger than the limit"},
        {"p = host_alloc(4294967297)", "than the limit of 4294967296 bytes"},
        {"D3DCompile(\"\", -1, NULL, NULL, NULL, \"f\", \"vs_4_0\", 0, 0, _, _)",
         "than the limit of 274877906944 bytes"},
        {"thread_switch(257)", "threads are numbered from 1 to 256"},
    };

    refusals_expect(refusals, sizeof refusals / sizeof *refusals);
    repeated_expect("data d\n 00*1048576\nend\nhost_write(NULL, 0, {", "d, ", 1025, "})",
                    "the values are larger than the limit of 1073741824 bytes");
}

Test(traces, a_line_that_rewriting_would_make_too_long)
{
    repeated_expect("h = host_alloc(2000000)\nhost_write(h, 0, {", "0,", 500000, "})", NULL);
    cr_expect_eq(cuemu_run("replay --rewrite t.trace"), 2);
    EXPECT_IN("err", "cannot write t.trace: Argument list too long");
    cr_expect_eq(cuemu_run("replay t.trace"), 0);
}

static void recording_start(void)
{
    cr_assert_eq(dup2(creat("said", 0666), STDERR_FILENO), STDERR_FILENO);
    cr_assert(cuemu_set_options("record=t:record_overwrite=1:check_leaks=0"));
}

/* What it holds is sound. */
static void incomplete_expect(const char *reason)
{
    EXPECT_IN("said", reason);
    cr_assert(cuemu_set_options("record="));
    cr_expect_eq(cuemu_run("replay t"), 0, "%s", file_read("err"));
}

static sem_t has_called, may_end;

static void *call_and_stay(void *unused)
{
    cudaGetLastError();
    sem_post(&has_called);
    sem_wait(&may_end);
    return unused;
}

Test(traces, threads_of_a_recording)
{
    pthread_t threads[257];
    pthread_attr_t small;

    sem_init(&has_called, 0, 0);
    sem_init(&may_end, 0, 0);
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 18);
    recording_start();
    for (size_t i = 0; i < 257; i++) {
        cr_expect_str_empty(file_read("said"));
        cr_assert_eq(pthread_create(&threads[i], &small, call_and_stay, NULL), 0);
        sem_wait(&has_called);
    }
    for (size_t i = 0; i < 257; i++)
        sem_post(&may_end);
    for (size_t i = 0; i < 257; i++)
        pthread_join(threads[i], NULL);
    EXPECT_IN("said", "the trace t is incomplete: more threads make calls than");
    cr_expect_eq(occurrences("t", "cudaGetLastError"), 256);
}

static void rectangles_clear(DWORD count, LONG edge)
{
    D3DPRESENT_PARAMETERS present = {8, 8, .SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    D3DRECT *rectangles = malloc(count * sizeof *rectangles);
    IDirect3DDevice9 *device;

    for (DWORD i = 0; i < count; i++)
        rectangles[i] = (D3DRECT){0, 0, edge, edge};
    cr_assert_eq(direct3d->lpVtbl->CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, NULL,
                                                D3DCREATE_HARDWARE_VERTEXPROCESSING, &present,
                                                &device),
                 S_OK);
    cr_expect_eq(device->lpVtbl->Clear(device, count, rectangles, D3DCLEAR_TARGET, 0, 1, 0), S_OK);
    device->lpVtbl->Release(device);
    direct3d->lpVtbl->Release(direct3d);
    free(rectangles);
}

Test(traces, an_array_in_a_recording)
{
    recording_start();
    rectangles_clear(65536, 1);
    cr_expect_str_empty(file_read("said"));
    rectangles_clear(65537, 1);
    incomplete_expect("the trace t is incomplete: a call takes a longer array than");
}

Test(traces, a_line_in_a_recording)
{
    recording_start();
    rectangles_clear(65536, 1000);
    incomplete_expect("the trace t is incomplete: a call's arguments are longer than a line");
}
