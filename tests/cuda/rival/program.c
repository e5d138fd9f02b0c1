#include <cuda_runtime_api.h>
#include <stdio.h>

int rival_call(void);

int main(void)
{
    puts("main ran");
    return rival_call() + (int)cudaDeviceSynchronize();
}
