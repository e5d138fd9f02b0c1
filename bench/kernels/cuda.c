/* Runs a job on cuemu, through the driver API. */
#include "job.h"
#include "timing.h"

#include <cuda.h>
#include <cuemu/cuemu.h>
#include <stdio.h>
#include <stdlib.h>

struct cuda_runner {
    struct runner runner;
    struct job job;
    char options[32];
    CUcontext context;
    CUmodule module;
    CUfunction function;
    CUarray array;
    CUdeviceptr in, out; /* or a texture or surface object */
};

#define CHECK(call) check(call, #call)

static void check(CUresult result, const char *call)
{
    if (result != CUDA_SUCCESS)
        give_up("%s gave %d: %s", call, result, cuemu_last_reason());
}

static CUDA_MEMCPY2D whole_image(const struct job *job)
{
    const size_t row_bytes = (size_t)job->width * 4;

    return (CUDA_MEMCPY2D){.srcPitch = row_bytes,
                           .dstPitch = row_bytes,
                           .WidthInBytes = row_bytes,
                           .Height = job->height};
}

static void cuda_run(void *runner)
{
    struct cuda_runner *cuda = runner;
    struct job *job = &cuda->job;
    void *parameters[] = {&cuda->in, &cuda->out, &job->width, &job->height};
    unsigned grid[2];

    job_grid(job, grid);
    cuemu_set_options(cuda->options);
    CHECK(cuLaunchKernel(cuda->function, grid[0], grid[1], 1, job->block[0], job->block[1], 1, 0,
                         NULL, parameters, NULL));
    CHECK(cuCtxSynchronize());
}

static void cuda_read(struct runner *runner, void *out)
{
    const struct cuda_runner *cuda = (struct cuda_runner *)runner;
    CUDA_MEMCPY2D copy = whole_image(&cuda->job);

    copy.srcMemoryType = CU_MEMORYTYPE_ARRAY;
    copy.srcArray = cuda->array;
    copy.dstMemoryType = CU_MEMORYTYPE_HOST;
    copy.dstHost = out;
    CHECK(cuda->job.writes_surface ? cuMemcpy2D(&copy)
                                   : cuMemcpyDtoH(out, cuda->out, job_bytes(&cuda->job)));
}

static void cuda_close(struct runner *runner)
{
    struct cuda_runner *cuda = (struct cuda_runner *)runner;

    CHECK(cuda->job.reads_texture ? cuTexObjectDestroy(cuda->in) : cuMemFree(cuda->in));
    CHECK(cuda->job.writes_surface ? cuSurfObjectDestroy(cuda->out) : cuMemFree(cuda->out));
    if (cuda->array)
        CHECK(cuArrayDestroy(cuda->array));
    CHECK(cuModuleUnload(cuda->module));
    CHECK(cuDevicePrimaryCtxRelease(0));
    free(cuda);
}

static CUDA_RESOURCE_DESC create_array(struct cuda_runner *cuda)
{
    const CUDA_ARRAY3D_DESCRIPTOR shape = {.Width = cuda->job.width,
                                           .Height = cuda->job.height,
                                           .Format = CU_AD_FORMAT_UNSIGNED_INT8,
                                           .NumChannels = 4,
                                           .Flags = CUDA_ARRAY3D_SURFACE_LDST};

    CHECK(cuArray3DCreate(&cuda->array, &shape));
    return (CUDA_RESOURCE_DESC){.resType = CU_RESOURCE_TYPE_ARRAY, .res.array.hArray = cuda->array};
}

static void create_texture(struct cuda_runner *cuda)
{
    const CUDA_RESOURCE_DESC resource = create_array(cuda);
    const CUDA_TEXTURE_DESC sampler = {
        .addressMode = {CU_TR_ADDRESS_MODE_CLAMP, CU_TR_ADDRESS_MODE_CLAMP},
        .filterMode = CU_TR_FILTER_MODE_LINEAR};
    CUDA_MEMCPY2D copy = whole_image(&cuda->job);

    copy.srcMemoryType = CU_MEMORYTYPE_HOST;
    copy.srcHost = cuda->job.in;
    copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
    copy.dstArray = cuda->array;
    CHECK(cuMemcpy2D(&copy));
    CHECK(cuTexObjectCreate(&cuda->in, &resource, &sampler, NULL));
}

struct runner *cuda_open(const struct job *job, const char *module_path, int workers)
{
    struct cuda_runner *cuda = allocate(sizeof *cuda);

    *cuda = (struct cuda_runner){{cuda_run, cuda_read, cuda_close}, *job};
    snprintf(cuda->options, sizeof cuda->options, "workers=%d", workers);
    CHECK(cuInit(0));
    CHECK(cuDevicePrimaryCtxRetain(&cuda->context, 0));
    CHECK(cuCtxSetCurrent(cuda->context));
    CHECK(cuModuleLoad(&cuda->module, module_path));
    CHECK(cuModuleGetFunction(&cuda->function, cuda->module, job->name));
    if (job->reads_texture) {
        create_texture(cuda);
    } else {
        CHECK(cuMemAlloc(&cuda->in, job_bytes(job)));
        CHECK(cuMemcpyHtoD(cuda->in, job->in, job_bytes(job)));
    }
    if (job->writes_surface) {
        const CUDA_RESOURCE_DESC resource = create_array(cuda);

        CHECK(cuSurfObjectCreate(&cuda->out, &resource));
    } else {
        CHECK(cuMemAlloc(&cuda->out, job_bytes(job)));
        CHECK(cuMemsetD8(cuda->out, 0, job_bytes(job)));
    }
    return &cuda->runner;
}
