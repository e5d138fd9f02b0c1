#include "cuda/support.h"

#include <cuemu/cuemu.h>
#include <dlfcn.h>
#include <stdio.h>

static const char *const declared[] = {
#include "declared.def"
};

/* More words than any call takes, so that every argument, in a register or not, is `word`. */
static int call_with(void *function, void *word)
{
#define SIX(each) each, each, each, each, each, each
    return ((int (*)(SIX(void *), SIX(void *), SIX(void *)))function)(SIX(word), SIX(word),
                                                                      SIX(word));
}

static void call_everything(void *word)
{
    static const char *const suffixes[] = {"",      "_v2",      "_v3",     "_ptds",
                                           "_ptsz", "_v2_ptds", "_v2_ptsz"};
    void *program = dlopen(NULL, RTLD_NOW);

    cr_assert_gt(COUNT_OF(declared), 390);
    for (size_t i = 0; i < COUNT_OF(declared); i++) {
        cr_assert_not_null(dlsym(program, declared[i]), "%s is declared but not exported",
                           declared[i]);
        /* Nothing can tell whether a size fits in pageable memory. */
        if (word && strcmp(declared[i], "cuMemcpy") == 0)
            continue;
        for (size_t j = 0; j < COUNT_OF(suffixes); j++) {
            char symbol[96];

            snprintf(symbol, sizeof symbol, "%s%s", declared[i], suffixes[j]);
            void *function = dlsym(program, symbol);
            if (!function)
                continue;
            cuemu_reset();
            SUCCEEDS(cudaFree(NULL));
            if (word)
                memset(word, 0, 4096);
            if (call_with(function, word) == 0)
                continue;

            const char *reason = strstr(cuemu_last_reason(), ": ");
            if (!reason || strlen(reason) < 10 || strncmp(cuemu_last_reason(), symbol, 6) != 0)
                cr_expect_fail("%s fails with the reason '%s'", symbol, cuemu_last_reason());
        }
    }
}

Test(bad_input, every_call_survives_zeros_and_gives_a_reason)
{
    call_everything(NULL);
}

/* As a handle, a size or a flag, the address of some zeros is garbage. */
Test(bad_input, every_call_survives_garbage_and_gives_a_reason)
{
    static _Alignas(64) char zeros[8192];

    call_everything(zeros + 64);
}

Test(bad_input, dead_handles_are_refused_and_reported)
{
    CUcontext context = context_open();
    CUmodule module = kernels_load();
    CUfunction function = kernel_named(module, "count");
    cudaArray_t array = array_of(float_channel(), 4, 4, 0, 0);
    cudaStream_t stream;
    cudaEvent_t event;

    expect_finding("stale-handle");
    SUCCEEDS(cudaStreamCreate(&stream));
    SUCCEEDS(cudaEventCreate(&event));
    SUCCEEDS(cuModuleUnload(module));
    EXPECT(cuLaunch(function), CUDA_ERROR_INVALID_HANDLE);
    EXPECT(launch_threads(function, 1, NULL, NULL), cudaErrorInvalidResourceHandle);
    SUCCEEDS(cuCtxDestroy(context));
    EXPECT(cuCtxDestroy(context), CUDA_ERROR_INVALID_CONTEXT);
    EXPECT(cudaStreamSynchronize(stream), cudaErrorInvalidResourceHandle);
    EXPECT(cudaEventRecord(event, NULL), cudaErrorInvalidResourceHandle);
    EXPECT(cudaFreeArray(array), cudaErrorInvalidResourceHandle);
    EXPECT(cuemu_finding_count("stale-handle"), 6);
}

Test(bad_input, sizes_that_overflow)
{
    const size_t half = SIZE_MAX / 2 + 1;
    uint8_t *device = device_bytes(64), host[64];
    struct cudaPitchedPtr volume;
    struct cudaMemcpy3DParms copy = {.srcArray = array_of(float_channel(), 4, 4, 4, 0),
                                     .dstPtr = {host, 16, 16, 4},
                                     .extent = {half + 1, 1, 1},
                                     .kind = cudaMemcpyDefault};

    EXPECT(cudaMalloc3D(&volume, make_cudaExtent(1, half, 2)), cudaErrorMemoryAllocation);
    EXPECT(cudaMallocPitch(&volume.ptr, &volume.pitch, 1, half), cudaErrorMemoryAllocation);
    EXPECT(cudaMallocHost(&volume.ptr, SIZE_MAX), cudaErrorMemoryAllocation);
    EXPECT(cuMemsetD32(address_of(device), 0, half + 1), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cudaMemcpy2D(device, 4, host, 4, 4, half + 1, cudaMemcpyHostToDevice),
           cudaErrorInvalidValue);
    EXPECT(cudaMemcpy3D(&copy), cudaErrorInvalidValue);
    copy.extent.width = 1;
    copy.srcPos.x = half;
    EXPECT(cudaMemcpy3D(&copy), cudaErrorInvalidValue);
    EXPECT(cuParamSeti(kernel_named(kernels_load(), "fill"), -4, 0), CUDA_ERROR_INVALID_VALUE);
}

Test(bad_input, a_module_path_that_is_no_file)
{
    CUmodule module;

    context_open();
    EXPECT(cuModuleLoad(&module, "/"), CUDA_ERROR_FILE_NOT_FOUND);
    cr_expect_str_eq(cuemu_last_reason(),
                     "cuModuleLoad failed with CUDA_ERROR_FILE_NOT_FOUND: '/' is not a plain file");
}
