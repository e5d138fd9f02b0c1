#include "launch.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>

enum { DYNAMIC_SHARED_BYTES = 1024 };

void text_add(struct text *text, const char *format, ...)
{
    size_t room = sizeof text->characters - text->length;
    va_list arguments;

    va_start(arguments, format);

    size_t length = (size_t)vsnprintf(text->characters + text->length, room, format, arguments);

    va_end(arguments);
    if (length >= room)
        errx(2, "generated text is too long");
    text->length += length;
}

CUresult module_load(const struct text *ptx, CUmodule *module)
{
    char log[1024] = "";
    CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)sizeof log};
    CUresult error = cuModuleLoadDataEx(module, ptx->characters, ARRAY_SIZE(keys), keys, values);

    if (error)
        printf("%s\n", log);
    return error;
}

CUresult module_launch(CUmodule module, const struct launch *launch)
{
    CUdeviceptr inputs, outputs;
    uint64_t extra = launch->extra;
    void *parameters[] = {&inputs, &outputs, &extra};
    CUfunction kernel;
    CUresult error = cuModuleGetFunction(&kernel, module, "test");

    if (error)
        return error;
    REQUIRE(cuMemAlloc(&inputs, launch->input_size));
    REQUIRE(cuMemAlloc(&outputs, launch->output_size));
    REQUIRE(cuMemcpyHtoD(inputs, launch->inputs, launch->input_size));
    REQUIRE(cuMemsetD8(outputs, 0, launch->output_size));
    error = cuLaunchKernel(kernel, launch->grid[0], launch->grid[1], launch->grid[2],
                           launch->block[0], launch->block[1], launch->block[2],
                           DYNAMIC_SHARED_BYTES, NULL, parameters, NULL);
    if (error || (error = cuCtxSynchronize()))
        return error;
    REQUIRE(cuMemcpyDtoH(launch->outputs, outputs, launch->output_size));
    REQUIRE(cuMemFree(inputs));
    REQUIRE(cuMemFree(outputs));
    return CUDA_SUCCESS;
}

CUresult ptx_launch(const struct text *ptx, const struct launch *launch)
{
    CUmodule module;
    CUresult error = module_load(ptx, &module);

    if (error || (error = module_launch(module, launch)))
        return error;
    return cuModuleUnload(module);
}
