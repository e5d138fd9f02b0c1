/* Launching kernels, and asking about them. */
#include "runtime/launches.h"

#include "gpu/launch.h"
#include "runtime/bodies.h"
#include "runtime/program.h"

enum { DEEPEST_NESTING = 16, LARGEST_ARGUMENTS = 4096 };

/* A stack, because working out a launch's arguments may launch another kernel. */
static _Thread_local struct {
    struct configuration stack[DEEPEST_NESTING];
    size_t depth, argument_bytes;
    uint8_t arguments[LARGEST_ARGUMENTS];
} pending;

enum status impl_cudaConfigureCall(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream)
{
    if (pending.depth == DEEPEST_NESTING)
        return fail(STATUS_OUT_OF_MEMORY, "%d launches are configured and not yet made",
                    DEEPEST_NESTING);
    pending.stack[pending.depth++] = (struct configuration){grid, block, sharedBytes, stream};
    return STATUS_OK;
}

static enum status configuration_check(void)
{
    return pending.depth > 0
               ? STATUS_OK
               : fail(STATUS_MISSING_CONFIGURATION, "cudaConfigureCall has not been called");
}

enum status configuration_pop(struct configuration *top)
{
    TRY(configuration_check());
    *top = pending.stack[--pending.depth];
    return STATUS_OK;
}

static enum status launch_send(const void *kernel, struct configuration shape, void **arguments,
                               const void *buffer, size_t buffer_size)
{
    struct launch launch = {
        .grid = {shape.grid.x, shape.grid.y, shape.grid.z},
        .block = {shape.block.x, shape.block.y, shape.block.z},
        .dynamic_shared_bytes = shape.shared_bytes,
        .stream_key = stream_key_from_handle(shape.stream),
        .arguments = arguments,
        .buffer = buffer,
        .buffer_size = buffer_size,
    };

    TRY(program_function(kernel, &launch.function));
    TRY(program_refresh_textures(kernel));
    return launch_issue(&launch);
}

enum status impl_cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                  size_t sharedBytes, cudaStream_t stream)
{
    return launch_send(kernel, (struct configuration){grid, block, sharedBytes, stream}, arguments,
                       NULL, 0);
}

enum status impl_cudaSetupArgument(const void *argument, size_t size, size_t offset)
{
    TRY(configuration_check());
    REQUIRE(argument);
    if (!range_fits(offset, size, LARGEST_ARGUMENTS))
        return fail(STATUS_INVALID_VALUE, "%zu bytes at offset %zu leave the %d bytes of arguments",
                    size, offset, LARGEST_ARGUMENTS);
    memcpy(pending.arguments + offset, argument, size);
    pending.argument_bytes = max_u64(pending.argument_bytes, offset + size);
    return STATUS_OK;
}

enum status impl_cudaLaunch(const void *kernel)
{
    const size_t size = pending.argument_bytes;
    struct configuration shape;

    TRY(configuration_pop(&shape));
    pending.argument_bytes = 0;
    return launch_send(kernel, shape, NULL, pending.arguments, size);
}

enum status impl_cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel)
{
    struct function *found;

    REQUIRE(function);
    TRY(program_function(kernel, &found));
    *function = HANDLE_POINTER(found->object.handle.key);
    return STATUS_OK;
}

enum status impl_cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel)
{
    int values[CU_FUNC_ATTRIBUTE_MAX];
    CUfunction function = NULL;

    REQUIRE(attributes);
    TRY(impl_cudaGetFuncBySymbol(&function, kernel));
    for (unsigned i = 0; i < ARRAY_SIZE(values); i++)
        TRY(impl_cuFuncGetAttribute(&values[i], i, function));
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = (size_t)values[CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES],
        .constSizeBytes = (size_t)values[CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES],
        .localSizeBytes = (size_t)values[CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES],
        .maxThreadsPerBlock = values[CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK],
        .numRegs = values[CU_FUNC_ATTRIBUTE_NUM_REGS],
        .ptxVersion = values[CU_FUNC_ATTRIBUTE_PTX_VERSION],
        .binaryVersion = values[CU_FUNC_ATTRIBUTE_BINARY_VERSION],
        .maxDynamicSharedSizeBytes = values[CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES],
        .preferredShmemCarveout = values[CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT],
    };
    return STATUS_OK;
}

enum status impl_cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute,
                                      int value)
{
    CUfunction function = NULL;

    TRY(impl_cudaGetFuncBySymbol(&function, kernel));
    return impl_cuFuncSetAttribute(function, (CUfunction_attribute)attribute, value);
}

enum status impl_cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache config)
{
    CUfunction function = NULL;

    TRY(impl_cudaGetFuncBySymbol(&function, kernel));
    return impl_cuFuncSetCacheConfig(function, (CUfunc_cache)config);
}

enum status impl_cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig config)
{
    CUfunction function = NULL;

    TRY(impl_cudaGetFuncBySymbol(&function, kernel));
    return impl_cuFuncSetSharedMemConfig(function, (CUsharedconfig)config);
}

enum status impl_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, const void *kernel, int blockSize, size_t sharedBytes, unsigned flags)
{
    CUfunction function = NULL;

    TRY(impl_cudaGetFuncBySymbol(&function, kernel));
    return impl_cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, blockSize,
                                                                     sharedBytes, flags);
}

enum status impl_cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                               int blockSize, size_t sharedBytes)
{
    return impl_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, blockSize,
                                                                       sharedBytes, 0);
}
