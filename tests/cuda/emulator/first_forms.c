/* The driver API as a program of 2009 has it, with 32-bit sizes and device pointers. */
#define CUDA_FORCE_API_VERSION 3010
#include <cuda.h>

#include "cuda/expect.h"

#include <cuemu/cuemu.h>

extern const char kernels_ptx[];

static void start(void)
{
    CUcontext context;

    SUCCEEDS(cuInit(0));
    SUCCEEDS(cuCtxCreate(&context, 0, 0));
}

TestSuite(first_forms, .init = start);

Test(first_forms, outputs_have_four_bytes_and_totals_are_capped)
{
    unsigned outputs[] = {0, 7, 0, 7};

    EXPECT(sizeof(CUdeviceptr), 4);
    SUCCEEDS(cuCtxGetApiVersion(NULL, outputs));
    EXPECT(outputs[0], 3010);
    SUCCEEDS(cuDeviceTotalMem(outputs, 0));
    EXPECT(outputs[0], UINT32_MAX);
    SUCCEEDS(cuMemGetInfo(outputs, outputs + 2));
    EXPECT(outputs[2], UINT32_MAX);
    SUCCEEDS(cuMemAlloc(outputs, 100));
    SUCCEEDS(cuMemGetAddressRange(NULL, outputs + 2, outputs[0] + 99));
    EXPECT(outputs[2], 100);
    EXPECT(outputs[1] + outputs[3], 14);
    SUCCEEDS(cuMemFree(outputs[0]));
}

Test(first_forms, copies)
{
    const CUDA_ARRAY_DESCRIPTOR flat = {2, 2, CU_AD_FORMAT_UNSIGNED_INT32, 1};
    CUDA_ARRAY3D_DESCRIPTOR described;
    CUdeviceptr device;
    CUarray array;
    unsigned pitch, words[4] = {0};

    SUCCEEDS(cuMemAllocPitch(&device, &pitch, 8, 2, 4));
    SUCCEEDS(cuMemsetD2D32(device, pitch, 5, 2, 2));
    SUCCEEDS(cuMemcpyHtoD(device + pitch, (unsigned[]){6}, 4));
    SUCCEEDS(cuArrayCreate(&array, &flat));
    SUCCEEDS(cuArray3DGetDescriptor(&described, array));
    EXPECT(described.Height, 2);

    const CUDA_MEMCPY2D across = {.srcMemoryType = CU_MEMORYTYPE_DEVICE,
                                  .srcDevice = device,
                                  .srcPitch = pitch,
                                  .dstMemoryType = CU_MEMORYTYPE_ARRAY,
                                  .dstArray = array,
                                  .WidthInBytes = 8,
                                  .Height = 2};
    const CUDA_MEMCPY3D down = {.srcMemoryType = CU_MEMORYTYPE_ARRAY,
                                .srcArray = array,
                                .dstMemoryType = CU_MEMORYTYPE_HOST,
                                .dstHost = words,
                                .dstPitch = 8,
                                .dstHeight = 2,
                                .WidthInBytes = 8,
                                .Height = 2,
                                .Depth = 1};
    SUCCEEDS(cuMemcpy2D(&across));
    SUCCEEDS(cuMemcpy3D(&down));
    EXPECT(words[0] * 1000 + words[1] * 100 + words[2] * 10 + words[3], 5565);
}

Test(first_forms, a_modules_variables_are_within_reach)
{
    CUmodule module;
    CUdeviceptr address;
    unsigned size, word;

    SUCCEEDS(cuModuleLoadData(&module, kernels_ptx));
    SUCCEEDS(cuModuleGetGlobal(&address, &size, module, "counter"));
    SUCCEEDS(cuMemcpyDtoH(&word, address, size));
    EXPECT(word, 40);
}

Test(first_forms, a_wide_address_is_refused_rather_than_cut)
{
    CUdeviceptr address = 7;
    void *pinned;

    SUCCEEDS(cuMemAllocHost(&pinned, 4));
    EXPECT(cuMemHostGetDevicePointer(&address, pinned, 0), CUDA_ERROR_INVALID_VALUE);
    EXPECT(address, 7);
    cr_expect(strstr(cuemu_last_reason(), "_v2"), "%s", cuemu_last_reason());
}
