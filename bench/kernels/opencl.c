/* Runs a job on the first OpenCL platform: PoCL, or Oclgrind under its launcher. */
#include "job.h"
#include "timing.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdlib.h>

struct opencl_runner {
    struct runner runner;
    struct job job;
    cl_kernel kernel;
    cl_mem in, out;
};

static cl_context context;
static cl_command_queue queue;
static cl_program program;
static char platform_name[64];

#define CHECK(call) check(call, #call)

static void check(cl_int result, const char *call)
{
    if (result != CL_SUCCESS)
        give_up("%s gave %d", call, result);
}

static void start(void)
{
    cl_platform_id platform;
    cl_device_id device;
    cl_int result;

    if (program)
        return;

    char *source = read_file(OPENCL_SOURCE);

    CHECK(clGetPlatformIDs(1, &platform, NULL));
    CHECK(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name, platform_name, NULL));
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &result);
    check(result, "clCreateContext");
    queue = clCreateCommandQueue(context, device, 0, &result);
    check(result, "clCreateCommandQueue");
    program = clCreateProgramWithSource(context, 1, (const char **)&source, NULL, &result);
    check(result, "clCreateProgramWithSource");
    CHECK(clBuildProgram(program, 1, &device, "", NULL, NULL));
    free(source);
}

const char *opencl_name(void)
{
    start();
    return platform_name;
}

static void opencl_run(void *runner)
{
    const struct opencl_runner *opencl = runner;
    const size_t block[2] = {opencl->job.block[0], opencl->job.block[1]};
    unsigned grid[2];

    job_grid(&opencl->job, grid);

    const size_t threads[2] = {grid[0] * block[0], grid[1] * block[1]};

    CHECK(clEnqueueNDRangeKernel(queue, opencl->kernel, 2, NULL, threads, block, 0, NULL, NULL));
    CHECK(clFinish(queue));
}

static void opencl_read(struct runner *runner, void *out)
{
    const struct opencl_runner *opencl = (struct opencl_runner *)runner;
    const struct job *job = &opencl->job;
    const size_t origin[3] = {0}, size[3] = {job->width, job->height, 1};

    if (job->writes_surface)
        CHECK(clEnqueueReadImage(queue, opencl->out, CL_TRUE, origin, size, 0, 0, out, 0, NULL,
                                 NULL));
    else
        CHECK(clEnqueueReadBuffer(queue, opencl->out, CL_TRUE, 0, job_bytes(job), out, 0, NULL,
                                  NULL));
}

static void opencl_close(struct runner *runner)
{
    struct opencl_runner *opencl = (struct opencl_runner *)runner;

    CHECK(clReleaseKernel(opencl->kernel));
    CHECK(clReleaseMemObject(opencl->in));
    CHECK(clReleaseMemObject(opencl->out));
    free(opencl);
}

/* `channel_type` is 0 for a buffer. */
static cl_mem create_memory(const struct job *job, cl_channel_type channel_type, const void *bytes)
{
    const cl_image_format format = {CL_RGBA, channel_type};
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, job->width, job->height};
    cl_int result;
    cl_mem memory =
        channel_type
            ? clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, (void *)bytes, &result)
            : clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, job_bytes(job), (void *)bytes, &result);

    check(result, "creating memory");
    return memory;
}

struct runner *opencl_open(const struct job *job)
{
    struct opencl_runner *opencl = allocate(sizeof *opencl);
    void *zeros = allocate(job_bytes(job));
    cl_int result;

    start();
    *opencl = (struct opencl_runner){{opencl_run, opencl_read, opencl_close}, *job};
    opencl->kernel = clCreateKernel(program, job->name, &result);
    check(result, "clCreateKernel");
    opencl->in = create_memory(job, job->reads_texture ? CL_UNORM_INT8 : 0, job->in);
    opencl->out = create_memory(job, job->writes_surface ? CL_UNSIGNED_INT8 : 0, zeros);
    CHECK(clSetKernelArg(opencl->kernel, 0, sizeof opencl->in, &opencl->in));
    CHECK(clSetKernelArg(opencl->kernel, 1, sizeof opencl->out, &opencl->out));
    CHECK(clSetKernelArg(opencl->kernel, 2, sizeof job->width, &job->width));
    CHECK(clSetKernelArg(opencl->kernel, 3, sizeof job->height, &job->height));
    free(zeros);
    return &opencl->runner;
}
