/* Runs each kernel of a module, with a pointer or a small number for each parameter. */
#include "target.h"

#include <cuda.h>

enum { PARAMETER_BYTES = 32768, WORDS = PARAMETER_BYTES / 8 };

static void kernel_launch(void *function, size_t salt)
{
    static CUdeviceptr pointers[WORDS], numbers[WORDS];
    static void *arguments[PARAMETER_BYTES];
    CUdeviceptr memory;

    if (!succeeded(cuMemAlloc(&memory, 16384)))
        return;
    for (size_t i = 0; i < 16; i++) {
        pointers[i] = memory;
        numbers[i] = 16;
    }
    for (size_t i = 0; i < PARAMETER_BYTES; i++)
        arguments[i] = i < 8 && i > salt % 4 ? numbers : pointers;
    if (succeeded(cuLaunchKernel(function, 2, 1, 1, 11, 3, 1 + salt / 4 % 2 * 8, 256, NULL,
                                 arguments, NULL)))
        succeeded(cuCtxSynchronize());
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    kernels_visit(data, size, kernel_launch);
    return 0;
}
