/* Sixteen threads create, register, map, launch and release on one Direct3D device. */
#define COBJMACROS
#include "check.h"

#include <cudaD3D10.h>
#include <d3d10.h>

#include <pthread.h>

enum { THREADS = 16, ROUNDS = 12, FRAMES = 4, BLOCKS = 64, BLOCK = 256, WORDS = BLOCKS * BLOCK };

static ID3D10Device *device;
static ID3D10Resource *shared_buffer;
static _Atomic unsigned shared_increments;

struct worker {
    CUfunction increment;
    CUstream stream;
    unsigned callbacks;
};

static ID3D10Resource *buffer_create(bool is_staging)
{
    const D3D10_BUFFER_DESC desc = {
        WORDS * 4, is_staging ? D3D10_USAGE_STAGING : D3D10_USAGE_DEFAULT,
        is_staging ? 0 : D3D10_BIND_VERTEX_BUFFER, is_staging ? D3D10_CPU_ACCESS_READ : 0};
    ID3D10Buffer *buffer;

    CHECK(SUCCEEDED(ID3D10Device_CreateBuffer(device, &desc, NULL, &buffer)));
    return (ID3D10Resource *)buffer;
}

static void buffer_check_and_release(ID3D10Resource *buffer, unsigned expected)
{
    ID3D10Buffer *staging = (ID3D10Buffer *)buffer_create(true);
    unsigned *words;

    ID3D10Device_CopyResource(device, (ID3D10Resource *)staging, buffer);
    CHECK(SUCCEEDED(ID3D10Buffer_Map(staging, D3D10_MAP_READ, 0, (void **)&words)));
    CHECK(words[0] == expected && words[WORDS - 1] == expected);
    ID3D10Buffer_Unmap(staging);
    CHECK(ID3D10Buffer_Release(staging) == 0 && ID3D10Resource_Release(buffer) == 0);
}

static void count_callback(void *counter)
{
    ++*(unsigned *)counter;
}

static void increment(struct worker *worker, CUdeviceptr words)
{
    CHECK(!cuLaunchKernel(worker->increment, BLOCKS, 1, 1, BLOCK, 1, 1, 0, worker->stream,
                          (void *[]){&words}, NULL));
    CHECK(!cuLaunchHostFunc(worker->stream, count_callback, &worker->callbacks));
}

static void own_buffer_round(struct worker *worker)
{
    ID3D10Resource *buffer = buffer_create(false);
    CUdeviceptr words;

    CHECK(!cuD3D10RegisterResource(buffer, 0));
    for (int frame = 0; frame < FRAMES; frame++) {
        CHECK(!cuD3D10MapResources(1, &buffer) &&
              !cuD3D10ResourceGetMappedPointer(&words, buffer, 0));
        increment(worker, words);
        CHECK(!cuD3D10UnmapResources(1, &buffer));
    }
    CHECK(!cuD3D10UnregisterResource(buffer));
    buffer_check_and_release(buffer, FRAMES);
}

/* Contexts compete for one buffer. Whoever maps it has it alone. */
static bool shared_buffer_round(struct worker *worker, CUgraphicsResource handle)
{
    const CUresult result = cuGraphicsMapResources(1, &handle, worker->stream);
    CUdeviceptr words = 0;

    if (result == CUDA_ERROR_ALREADY_MAPPED)
        return false;
    CHECK(!result && !cuGraphicsResourceGetMappedPointer(&words, NULL, handle));
    increment(worker, words);
    CHECK(!cuGraphicsUnmapResources(1, &handle, worker->stream));
    shared_increments++;
    return true;
}

/* Half of the threads have a context each, and the others share the primary one. */
static void *work(void *has_own_context)
{
    struct worker worker = {0};
    CUgraphicsResource handle = NULL;
    CUcontext context;
    CUmodule module;
    unsigned launches = ROUNDS * FRAMES;

    if (has_own_context)
        CHECK(!cuCtxCreate(&context, 0, 0) &&
              !cuGraphicsD3D10RegisterResource(&handle, shared_buffer, 0));
    else
        CHECK(!cuDevicePrimaryCtxRetain(&context, 0) && !cuCtxSetCurrent(context));
    CHECK(!cuModuleLoadData(&module, increment_ptx) &&
          !cuModuleGetFunction(&worker.increment, module, "increment"));
    CHECK(!cuStreamCreate(&worker.stream, CU_STREAM_NON_BLOCKING));
    for (int round = 0; round < ROUNDS; round++) {
        own_buffer_round(&worker);
        launches += handle && shared_buffer_round(&worker, handle);
    }
    CHECK(!cuStreamSynchronize(worker.stream) && worker.callbacks == launches);
    CHECK(!cuStreamDestroy(worker.stream) && !cuModuleUnload(module));
    CHECK(!(has_own_context ? cuCtxDestroy(context) : cuDevicePrimaryCtxRelease(0)));
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];

    CHECK(cuemu_set_options("workers=3") && !cuInit(0));
    CHECK(SUCCEEDED(
        D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_SDK_VERSION, &device)));
    shared_buffer = buffer_create(false);
    for (size_t i = 0; i < THREADS; i++)
        CHECK(!pthread_create(&threads[i], NULL, work, i % 2 ? threads : NULL));
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    CHECK(shared_increments > 0);
    buffer_check_and_release(shared_buffer, shared_increments);
    CHECK(ID3D10Device_Release(device) == 0 && cuemu_check_leaks() == 0 &&
          cuemu_finding_count(NULL) == 0);
    return 0;
}
