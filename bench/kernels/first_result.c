/* A whole process that runs one small kernel and checks its output, on cuemu or on OpenCL. */
#include "job.h"

int main(void)
{
    struct job job = jobs[0];

    job.width = job.height = 16;
    job_prepare(&job);
#ifdef OPENCL_SOURCE
    struct contender contender = job_enter(&job, opencl_open(&job), "OpenCL");
#else
    struct contender contender = job_enter(&job, cuda_open(&job, MODULE, 0), "cuemu");
#endif
    job_leave(&contender);
    job_release(&job);
    return 0;
}
