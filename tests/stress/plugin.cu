// A library with a kernel of its own, which leaves a launch queued when it is unloaded.
#include <cuda_runtime.h>

__device__ unsigned step = 1;

static __global__ void advance(unsigned *counter)
{
    *counter += step;
}

extern "C" bool plugin_advance(unsigned **counter)
{
    if (!*counter &&
        (cudaMalloc(counter, sizeof **counter) || cudaMemset(*counter, 0, sizeof **counter)))
        return false;
    advance<<<1, 1>>>(*counter);
    return cudaGetLastError() == cudaSuccess;
}

extern "C" unsigned plugin_finish(unsigned *counter)
{
    unsigned value = 0;

    cudaMemcpy(&value, counter, sizeof value, cudaMemcpyDeviceToHost);
    return cudaFree(counter) == cudaSuccess ? value : 0;
}
