#include "cuda/support.h"

#include <stdio.h>
#include <unistd.h>

static uint32_t counter_of(CUmodule module)
{
    CUdeviceptr address = 0;

    SUCCEEDS(cuModuleGetGlobal(&address, NULL, module, "counter"));
    return device_word((void *)address);
}

Test(modules, load_from_text_fatbin_and_file)
{
    char path[] = "/tmp/cuemu-module-XXXXXX";
    const int file = mkstemp(path);
    CUmodule modules[4];

    context_open();
    EXPECT(write(file, kernels_ptx, strlen(kernels_ptx)), strlen(kernels_ptx));
    close(file);
    SUCCEEDS(cuModuleLoad(&modules[0], path));
    unlink(path);
    EXPECT(cuModuleLoad(&modules[1], path), CUDA_ERROR_FILE_NOT_FOUND);
    SUCCEEDS(cuModuleLoadData(&modules[1], kernels_fatbin()));
    SUCCEEDS(cuModuleLoadFatBinary(&modules[2], kernels_fatbin()));
    SUCCEEDS(cuModuleLoadDataEx(&modules[3], kernels_ptx, 0, NULL, NULL));
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        EXPECT(counter_of(modules[i]), 40);
        kernel_run(kernel_named(modules[i], "count"), NULL);
        EXPECT(counter_of(modules[i]), 43);
        SUCCEEDS(cuModuleUnload(modules[i]));
    }
}

Test(modules, bad_images)
{
    static const char broken[] =
        ".version 6.3\n.target sm_52\n.address_size 64\n.global .what x;\n";
    char log[256] = "";
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                              CU_JIT_MAX_REGISTERS};
    void *values[] = {log, (void *)sizeof log, (void *)32};
    CUmodule module;

    context_open();
    EXPECT(cuModuleLoadData(&module, NULL), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuModuleLoadData(NULL, kernels_ptx), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuModuleLoad(&module, NULL), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuModuleLoadData(&module, "this is not a module at all"), CUDA_ERROR_INVALID_IMAGE);
    EXPECT(cuModuleLoadData(&module, ".version 99.0\n.target sm_52\n"),
           CUDA_ERROR_UNSUPPORTED_PTX_VERSION);
    EXPECT(cuModuleLoadDataEx(&module, broken, 3, options, values), CUDA_ERROR_INVALID_PTX);
    cr_expect(strstr(log, "line 4"), "%s", log);
    EXPECT(values[1], strlen(log));
    EXPECT(cuModuleLoadDataEx(&module, kernels_ptx, 1, NULL, NULL), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuModuleLoadDataEx(&module, kernels_ptx, 1, (CUjit_option[]){999}, values),
           CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuModuleUnload(NULL), CUDA_ERROR_INVALID_HANDLE);
}

Test(modules, names)
{
    context_open();
    CUmodule module = kernels_load(), owner;
    CUfunction function;
    CUdeviceptr address;
    CUtexref texture;
    CUsurfref surface;
    const char *name = "";
    size_t size;

    EXPECT(kernel_named(module, "fill"), kernel_named(module, "fill"));
    SUCCEEDS(cuFuncGetName(&name, kernel_named(module, "fill")));
    cr_expect_str_eq(name, "fill");
    SUCCEEDS(cuFuncGetModule(&owner, kernel_named(module, "fill")));
    EXPECT(owner, module);
    SUCCEEDS(cuModuleGetGlobal(&address, &size, module, "steps"));
    EXPECT(size, 16);
    SUCCEEDS(cuMemsetD32(address + 4, 100, 1));
    kernel_run(kernel_named(module, "count"), NULL);
    EXPECT(counter_of(module), 140);
    EXPECT(cuMemFree(address), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuModuleGetGlobal(NULL, NULL, module, "steps"), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuModuleGetFunction(&function, module, "steps"), CUDA_ERROR_NOT_FOUND);
    EXPECT(cuModuleGetGlobal(&address, &size, module, "nothing"), CUDA_ERROR_NOT_FOUND);
    EXPECT(cuModuleGetTexRef(&texture, module, "canvas"), CUDA_ERROR_NOT_FOUND);
    EXPECT(cuModuleGetSurfRef(&surface, module, "picture"), CUDA_ERROR_NOT_FOUND);
    EXPECT(cuModuleGetFunction(&function, module, NULL), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuModuleGetFunction(&function, NULL, "fill"), CUDA_ERROR_INVALID_HANDLE);
}

Test(modules, launch_with_an_argument_list_or_a_buffer)
{
    context_open();
    CUfunction fill = kernel_named(kernels_load(), "fill");
    struct {
        uint32_t *out, first;
    } packed = {device_bytes(96), 100};
    size_t size = 12;
    void *list[] = {&packed.out, &packed.first};
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                     CU_LAUNCH_PARAM_END};

    SUCCEEDS(cuLaunchKernel(fill, 2, 3, 1, 4, 1, 1, 0, NULL, list, NULL));
    packed.first = 200;
    EXPECT(device_word(packed.out + 23), 123);
    SUCCEEDS(cuLaunchKernel(fill, 1, 1, 1, 2, 1, 1, 0, NULL, NULL, extra));
    EXPECT(device_word(packed.out + 1), 201);
    EXPECT(cuLaunchKernel(fill, 1, 1, 1, 1, 1, 1, 0, NULL, list, extra), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuLaunchKernel(fill, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuLaunchKernel(fill, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, (void *[]){(void *)9, NULL, NULL}),
           CUDA_ERROR_INVALID_VALUE);
    size = 16;
    EXPECT(cuLaunchKernel(fill, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, extra),
           CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES);
    size = 8;
    EXPECT(cuLaunchKernel(fill, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, extra), CUDA_SUCCESS);
    EXPECT(cuLaunchKernel(NULL, 1, 1, 1, 1, 1, 1, 0, NULL, list, NULL), CUDA_ERROR_INVALID_HANDLE);
    context_open();
    EXPECT(cuLaunchKernel(fill, 1, 1, 1, 1, 1, 1, 0, NULL, list, NULL), CUDA_ERROR_INVALID_HANDLE);
}

Test(modules, launch_the_old_way)
{
    context_open();
    CUfunction fill = kernel_named(kernels_load(), "fill");
    uint32_t *out = device_bytes(96);

    SUCCEEDS(cuFuncSetBlockShape(fill, 4, 1, 1));
    SUCCEEDS(cuFuncSetSharedSize(fill, 16));
    SUCCEEDS(cuParamSetv(fill, 0, &out, sizeof out));
    SUCCEEDS(cuParamSeti(fill, 8, 50));
    SUCCEEDS(cuParamSetSize(fill, 12));
    SUCCEEDS(cuLaunchGrid(fill, 2, 3));
    SUCCEEDS(cuParamSetf(fill, 8, 1.0F));
    SUCCEEDS(cuLaunch(fill));
    EXPECT(device_word(out), 0x3f800000);
    EXPECT(device_word(out + 23), 73);
    SUCCEEDS(cuLaunchGridAsync(fill, 2, 1, NULL));
    EXPECT(device_word(out + 7), 0x3f800007);
    EXPECT(cuFuncSetBlockShape(fill, 0, 1, 1), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuFuncSetBlockShape(fill, 2048, 1, 1), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuLaunchGrid(fill, 0, 1), CUDA_ERROR_INVALID_VALUE);

    EXPECT(cuParamSeti(fill, 1 << 20, 0), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuParamSetv(fill, 0, NULL, 4), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuParamSetSize(fill, 1 << 20), CUDA_ERROR_INVALID_VALUE);
}

Test(modules, launch_shapes)
{
    static const struct {
        dim3 grid, block;
        unsigned shared;
        cudaError_t expected;
    } rows[] = {
        {{1, 1, 1}, {128, 1, 1}, 48128, cudaSuccess},
        {{1, 1, 1}, {2, 1, 64}, 0, cudaSuccess},
        {{0, 1, 1}, {1, 1, 1}, 0, cudaErrorInvalidValue},
        {{1, 1, 1}, {1, 0, 1}, 0, cudaErrorInvalidValue},
        {{1, 65536, 1}, {1, 1, 1}, 0, cudaErrorInvalidValue},
        {{1U << 31, 1, 1}, {1, 1, 1}, 0, cudaErrorInvalidValue},
        {{1, 1, 1}, {1, 1, 65}, 0, cudaErrorInvalidValue},
        {{1, 1, 1}, {129, 1, 1}, 0, cudaErrorInvalidValue},
        {{1, 1, 1}, {64, 64, 1}, 0, cudaErrorInvalidValue},
        {{1, 1, 1}, {1, 1, 1}, 48129, cudaErrorInvalidValue},
    };

    kernels_register();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const cudaError_t code = cudaLaunchKernel(&host_side.bounded, rows[i].grid, rows[i].block,
                                                  NULL, rows[i].shared, NULL);

        cr_expect_eq(code, rows[i].expected, "row %zu gives %d", i, code);
    }
    SUCCEEDS(launch_threads(kernel_named(kernels_load(), "count"), 1, NULL, NULL));
    EXPECT(launch_threads(NULL, 1, NULL, NULL), cudaErrorInvalidDeviceFunction);
    SUCCEEDS(cudaDeviceSynchronize());
}

Test(modules, function_attributes)
{
    const dim3 one = {1, 1, 1};
    struct cudaFuncAttributes attributes;
    CUfunction function;
    int value;

    kernels_register();
    SUCCEEDS(cudaFuncGetAttributes(&attributes, &host_side.bounded));
    EXPECT(attributes.maxThreadsPerBlock, 128);
    EXPECT(attributes.sharedSizeBytes, 1024);
    EXPECT(attributes.constSizeBytes, 16);
    EXPECT(attributes.ptxVersion, 52);
    EXPECT(attributes.maxDynamicSharedSizeBytes, 48128);
    EXPECT(attributes.preferredShmemCarveout, -1);
    SUCCEEDS(cudaFuncSetAttribute(&host_side.bounded, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                  60000));
    SUCCEEDS(cudaLaunchKernel(&host_side.bounded, one, one, NULL, 60000, NULL));
    SUCCEEDS(cudaGetFuncBySymbol(&function, &host_side.bounded));
    SUCCEEDS(cuFuncGetAttribute(&value, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, function));
    EXPECT(value, 60000);
    EXPECT(cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 1 << 20),
           CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, 101),
           CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_NUM_REGS, 1), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuFuncGetAttribute(&value, 99, function), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cudaFuncSetCacheConfig(&host_side.bounded, cudaFuncCachePreferShared));
    EXPECT(cuFuncSetCacheConfig(function, 9), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cudaFuncGetAttributes(NULL, &host_side.bounded), cudaErrorInvalidValue);
    EXPECT(cudaFuncGetAttributes(&attributes, NULL), cudaErrorInvalidDeviceFunction);
}

Test(modules, occupancy)
{
    struct cudaDeviceProp device;
    CUfunction function;
    int blocks, grid, block;

    kernels_register();
    SUCCEEDS(cudaGetDeviceProperties(&device, 0));
    SUCCEEDS(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, &host_side.fill, 250, 0));
    EXPECT(blocks, device.maxThreadsPerMultiProcessor / 256);
    SUCCEEDS(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, &host_side.fill, 1, 0));
    EXPECT(blocks, device.maxBlocksPerMultiProcessor);
    SUCCEEDS(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, &host_side.fill, 32, 32768));
    EXPECT(blocks, device.sharedMemPerMultiprocessor / (32768 + device.reservedSharedMemPerBlock));
    SUCCEEDS(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, &host_side.fill, 2048, 0));
    EXPECT(blocks, 0);
    EXPECT(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, &host_side.fill, 0, 0),
           cudaErrorInvalidValue);
    EXPECT(
        cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, &host_side.fill, 1, 0, 2),
        cudaErrorInvalidValue);
    SUCCEEDS(cudaGetFuncBySymbol(&function, &host_side.bounded));
    SUCCEEDS(cuOccupancyMaxPotentialBlockSize(&grid, &block, function, NULL, 0, 0));
    EXPECT(block, 128);
    EXPECT(grid, device.multiProcessorCount * device.maxThreadsPerMultiProcessor / 128);
}

Test(modules, symbols_of_compiled_code)
{
    const uint32_t step = 1000;
    uint32_t word;
    void *address;
    size_t size;

    kernels_register();
    SUCCEEDS(cudaMemcpyToSymbol(host_side.steps, &step, 4, 4, cudaMemcpyHostToDevice));
    SUCCEEDS(launch_threads(&host_side.count, 1, NULL, NULL));
    SUCCEEDS(cudaMemcpyFromSymbol(&word, &host_side.counter, 4, 0, cudaMemcpyDeviceToHost));
    EXPECT(word, 1040);
    SUCCEEDS(cudaGetSymbolSize(&size, host_side.steps));
    EXPECT(size, 16);
    SUCCEEDS(cudaGetSymbolAddress(&address, &host_side.counter));
    SUCCEEDS(
        cudaMemcpyToSymbolAsync(host_side.steps, address, 4, 12, cudaMemcpyDeviceToDevice, NULL));
    SUCCEEDS(cudaMemcpyFromSymbolAsync(&word, host_side.steps, 4, 12, cudaMemcpyDefault, NULL));
    EXPECT(word, 1040);
    EXPECT(cudaMemcpyToSymbol(host_side.steps, &step, 4, 13, cudaMemcpyHostToDevice),
           cudaErrorInvalidValue);
    EXPECT(cudaMemcpyToSymbol(host_side.steps, &step, 4, 0, cudaMemcpyDeviceToHost),
           cudaErrorInvalidMemcpyDirection);
    EXPECT(cudaMemcpyToSymbol(&word, &step, 4, 0, cudaMemcpyHostToDevice), cudaErrorInvalidSymbol);
    EXPECT(cudaGetSymbolAddress(&address, NULL), cudaErrorInvalidSymbol);
    EXPECT(cudaGetSymbolSize(&size, &host_side.fill), cudaErrorInvalidSymbol);

    SUCCEEDS(cudaDeviceReset());
    SUCCEEDS(cudaMemcpyFromSymbol(&word, &host_side.counter, 4, 0, cudaMemcpyDeviceToHost));
    EXPECT(word, 40);
}
