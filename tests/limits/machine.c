/* The limits of CUDA's memory, contexts and calls, and of pictures. */
#define COBJMACROS
#include "capped.h"
#include "support/workspace.h"

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <cuemu/cuemu.h>
#include <d3d10.h>

#include <stdio.h>
#include <unistd.h>

#undef cuMemAlloc
CUresult cuMemAlloc(unsigned *pointer, unsigned size);

#define MIB (1ULL << 20)
#define GIB (1ULL << 30)
#define TIB (1ULL << 40)

TestSuite(machine, .init = cap_resources_in_workspace, .fini = workspace_leave);

static void expect_refusal(int code, int expected, const char *reason)
{
    cr_expect_eq(code, expected, "%d: %s", code, cuemu_last_reason());
    EXPECT_REASON(reason);
}

Test(machine, memory_on_an_adapter)
{
    void *all, *more;

    cr_assert_eq(cudaMalloc(&all, 8 * GIB), cudaSuccess);
    expect_refusal(cudaMalloc(&more, 1), cudaErrorMemoryAllocation, "option memory");
}

Test(machine, device_addresses)
{
    void *most, *more;

    cr_assert(cuemu_set_options("memory=1T"));
    cr_assert_eq(cudaMalloc(&most, 255 * GIB), cudaSuccess);
    expect_refusal(cudaMalloc(&more, GIB), cudaErrorMemoryAllocation, "device addresses");
}

Test(machine, addresses_for_the_32_bit_calls)
{
    unsigned most, more;

    cr_assert_eq(cudaSetDevice(0), cudaSuccess);
    cr_assert_eq(cuMemAlloc(&most, 494 * MIB), CUDA_SUCCESS);
    expect_refusal(cuMemAlloc(&more, 1), CUDA_ERROR_OUT_OF_MEMORY, "32-bit device addresses");
}

Test(machine, size_of_one_allocation)
{
    const struct cudaChannelFormatDesc channels = {32, 32, 32, 32, cudaChannelFormatKindFloat};
    cudaArray_t array;
    void *pinned;

    cr_assert(cuemu_set_options("memory=4T"));
    expect_refusal(cudaMallocHost(&pinned, TIB + 1), cudaErrorMemoryAllocation, "cannot be pinned");
    expect_refusal(cudaMalloc3DArray(&array, &channels, (struct cudaExtent){32768, 32768, 65},
                                     cudaArrayLayered),
                   cudaErrorMemoryAllocation, "more than 1099511627776 bytes");
}

Test(machine, contexts_on_a_stack)
{
    CUcontext context;

    cr_assert(!cuInit(0) && !cuCtxCreate(&context, 0, 0));
    for (int depth = 1; depth < 64; depth++)
        cr_assert_eq(cuCtxPushCurrent(context), CUDA_SUCCESS);
    expect_refusal(cuCtxPushCurrent(context), CUDA_ERROR_OUT_OF_MEMORY, "at most 64 contexts");
}

Test(machine, launches_in_three_steps)
{
    const dim3 one = {1, 1, 1};

    for (int depth = 0; depth < 16; depth++)
        cr_assert_eq(cudaConfigureCall(one, one, 0, NULL), cudaSuccess);
    expect_refusal(cudaConfigureCall(one, one, 0, NULL), cudaErrorMemoryAllocation, "16 launches");
    cr_expect_eq(cudaSetupArgument("", 1, 4095), cudaSuccess);
    expect_refusal(cudaSetupArgument("", 1, 4096), cudaErrorInvalidValue, "4096 bytes");
}

Test(machine, modules)
{
    CUmodule module;

    cr_assert_eq(cudaSetDevice(0), cudaSuccess);
    file_write("large.ptx", "");
    cr_assert_eq(truncate("large.ptx", GIB + 1), 0);
    expect_refusal(cuModuleLoad(&module, "large.ptx"), CUDA_ERROR_INVALID_IMAGE, "is larger than");
    expect_refusal(cuModuleLoadDataEx(&module, "", 257, NULL, NULL), CUDA_ERROR_INVALID_VALUE,
                   "JIT options");
}

static void do_nothing(void *data)
{
    (void)data;
}

Test(machine, data_of_a_stand_in)
{
    expect_refusal(cuemu_launch(do_nothing, "", GIB + 1, NULL), false, "at most 1073741824 bytes");
}

Test(machine, pixels_of_a_picture)
{
    /* The start of a PNG file of 16,385 x 16,384 grey pixels. */
    static const char header[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\x01\0\0\x40\0\x08\0\0\0\0"
                                 "\x63\x61\x24\x66\0\0\0\0IDAT";
    const D3D10_BUFFER_DESC desc = {4, D3D10_USAGE_DEFAULT, D3D10_BIND_VERTEX_BUFFER};
    FILE *file = fopen("large.png", "w");
    ID3D10Device *device;
    ID3D10Buffer *buffer;

    cr_assert(file && fwrite(header, sizeof header, 1, file) == 1 && fclose(file) == 0);
    cr_assert_eq(
        D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_SDK_VERSION, &device),
        S_OK);
    cr_assert_eq(ID3D10Device_CreateBuffer(device, &desc, NULL, &buffer), S_OK);
    expect_refusal(cuemu_matches_png(buffer, 0, "large.png", 0), false, "at most 268435456 pixels");
}
