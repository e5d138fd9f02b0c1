// FACTOR comes from the build, to show that definitions reach device code.
#include <cstdio>

#ifndef FACTOR
#define FACTOR 0
#endif

static __device__ int sum;

static __global__ void add_multiples()
{
    atomicAdd(&sum, FACTOR * (int)threadIdx.x);
}

int main()
{
    int result = 0;

    add_multiples<<<1, 32>>>();
    if (cudaMemcpyFromSymbol(&result, sum, sizeof(result)))
        return 1;
    std::printf("A kernel summed to %d\n", result);
    return 0;
}
