/* cuLaunchKernel, and the calls that came before it. */
#include "driver/bodies.h"
#include "gpu/launch.h"
#include "gpu/limits.h"

static enum status extra_read(void *const *extra, struct launch *launch)
{
    for (; extra[0] != CU_LAUNCH_PARAM_END; extra += 2) {
        if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER)
            launch->buffer = extra[1];
        else if (extra[0] == CU_LAUNCH_PARAM_BUFFER_SIZE && extra[1])
            launch->buffer_size = *(const size_t *)extra[1];
        else
            return fail(STATUS_INVALID_VALUE, "extra has an unknown key or a NULL size: %p, %p",
                        extra[0], extra[1]);
    }
    if (launch->buffer_size > launch->function->info->parameter_bytes)
        return fail(STATUS_LAUNCH_OUT_OF_RESOURCES,
                    "the kernel takes %u bytes of parameters, not %zu",
                    launch->function->info->parameter_bytes, launch->buffer_size);
    return STATUS_OK;
}

enum status impl_cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ,
                                unsigned blockX, unsigned blockY, unsigned blockZ,
                                unsigned sharedBytes, CUstream stream, void **arguments,
                                void **extra)
{
    struct launch launch = {
        .grid = {gridX, gridY, gridZ},
        .block = {blockX, blockY, blockZ},
        .dynamic_shared_bytes = sharedBytes,
        .stream_key = stream_key_from_handle(stream),
        .arguments = arguments,
    };

    TRY(function_find(HANDLE_KEY(function), &launch.function));
    if (arguments && extra)
        return fail(STATUS_INVALID_VALUE, "the arguments are given both as a list and in extra");
    if (extra)
        TRY(extra_read(extra, &launch));
    return launch_issue(&launch);
}

enum status impl_cuFuncSetBlockShape(CUfunction function, int x, int y, int z)
{
    struct function *found;

    TRY(function_find(HANDLE_KEY(function), &found));
    if (x <= 0 || y <= 0 || z <= 0 || z > LARGEST_BLOCK_Z ||
        (int64_t)x * y > MOST_BLOCK_THREADS / z)
        return fail(STATUS_INVALID_VALUE, "a block cannot be %dx%dx%d", x, y, z);
    found->block[0] = (uint32_t)x;
    found->block[1] = (uint32_t)y;
    found->block[2] = (uint32_t)z;
    return STATUS_OK;
}

enum status impl_cuFuncSetSharedSize(CUfunction function, unsigned bytes)
{
    struct function *found;

    TRY(function_find(HANDLE_KEY(function), &found));
    found->dynamic_shared_bytes = bytes;
    return STATUS_OK;
}

enum status impl_cuParamSetSize(CUfunction function, unsigned bytes)
{
    struct function *found;

    TRY(function_find(HANDLE_KEY(function), &found));
    TRY(choice_check("size of the parameters", bytes, sizeof found->parameters));
    found->parameter_size = bytes;
    return STATUS_OK;
}

enum status impl_cuParamSetv(CUfunction function, int offset, void *value, unsigned size)
{
    struct function *found;

    TRY(function_find(HANDLE_KEY(function), &found));
    REQUIRE(value);
    if (offset < 0 || !range_fits((uint64_t)offset, size, sizeof found->parameters))
        return fail(STATUS_INVALID_VALUE, "%u bytes at offset %d leave the %zu bytes of parameters",
                    size, offset, sizeof found->parameters);
    memcpy(found->parameters + offset, value, size);
    return STATUS_OK;
}

enum status impl_cuParamSeti(CUfunction function, int offset, unsigned value)
{
    return impl_cuParamSetv(function, offset, &value, sizeof value);
}

enum status impl_cuParamSetf(CUfunction function, int offset, float value)
{
    return impl_cuParamSetv(function, offset, &value, sizeof value);
}

/* A kernel sees all the references of its module, so there is nothing to keep. */
enum status impl_cuParamSetTexRef(CUfunction function, int unit, CUtexref reference)
{
    struct function *found;
    struct texture_object *texture;

    TRY(function_find(HANDLE_KEY(function), &found));
    if (unit != CU_PARAM_TR_DEFAULT)
        return fail(STATUS_INVALID_VALUE, "the texture unit is %d, not CU_PARAM_TR_DEFAULT", unit);
    return texture_find(HANDLE_REFERENCE, HANDLE_KEY(reference), &texture);
}

enum status impl_cuLaunchGridAsync(CUfunction function, int width, int height, CUstream stream)
{
    struct launch launch = {.grid = {(uint32_t)width, (uint32_t)height, 1},
                            .stream_key = stream_key_from_handle(stream)};

    TRY(function_find(HANDLE_KEY(function), &launch.function));
    memcpy(launch.block, launch.function->block, sizeof launch.block);
    launch.dynamic_shared_bytes = launch.function->dynamic_shared_bytes;
    launch.buffer = launch.function->parameters;
    launch.buffer_size = launch.function->parameter_size;
    return launch_issue(&launch);
}

enum status impl_cuLaunchGrid(CUfunction function, int width, int height)
{
    return impl_cuLaunchGridAsync(function, width, height, NULL);
}

enum status impl_cuLaunch(CUfunction function)
{
    return impl_cuLaunchGrid(function, 1, 1);
}
