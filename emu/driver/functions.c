/* A kernel's attributes, and its occupancy. */
#include "driver/attributes.h"
#include "driver/bodies.h"
#include "gpu/limits.h"
#include "gpu/module.h"

enum {
    /* PTX registers are not a GPU's, so they are never said to limit a launch or the occupancy. */
    MOST_REGISTERS = MULTIPROCESSOR_REGISTERS / MULTIPROCESSOR_THREADS,
    SHARED_GRANULE = 128,
};

static int most_threads(const struct function *function)
{
    const uint32_t *required = function->info->required_threads;
    const uint64_t bound = required[0] ? (uint64_t)required[0] * required[1] * required[2]
                                       : function->info->max_threads;

    return bound ? (int)min_u64(bound, MOST_BLOCK_THREADS) : MOST_BLOCK_THREADS;
}

static int constant_bytes(const struct module *module)
{
    size_t total = 0;

    for (size_t i = 0; i < module->symbol_count; i++)
        total += module->symbols[i].kind == PTX_SYMBOL_CONSTANT ? module->symbols[i].size : 0;
    return (int)total;
}

enum status impl_cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function)
{
    struct function *found;

    REQUIRE(value);
    TRY(function_find(HANDLE_KEY(function), &found));
    TRY(choice_check("function attribute", attribute, CU_FUNC_ATTRIBUTE_MAX - 1));

    const int values[CU_FUNC_ATTRIBUTE_MAX] = {
        [CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = most_threads(found),
        [CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES] = (int)found->info->shared_bytes,
        [CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES] = constant_bytes(found->module),
        [CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES] = (int)found->info->local_bytes,
        [CU_FUNC_ATTRIBUTE_NUM_REGS] = (int)min_u64(found->info->register_count, MOST_REGISTERS),
        [CU_FUNC_ATTRIBUTE_PTX_VERSION] = (int)found->info->target,
        [CU_FUNC_ATTRIBUTE_BINARY_VERSION] = 10 * DEVICE_MAJOR + DEVICE_MINOR,
        [CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES] = (int)found->most_dynamic_shared_bytes,
        [CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT] = found->shared_carveout,
    };
    *value = values[attribute];
    return STATUS_OK;
}

enum status impl_cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value)
{
    struct function *found;

    TRY(function_find(HANDLE_KEY(function), &found));
    if (attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES) {
        TRY(choice_check("size of dynamic shared memory", value,
                         SHARED_BYTES_OPT_IN - (long long)found->info->shared_bytes));
        found->most_dynamic_shared_bytes = (uint32_t)value;
    } else if (attribute == CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT) {
        TRY(value == -1 ? STATUS_OK : choice_check("carve-out, in percent,", value, 100));
        found->shared_carveout = value;
    } else {
        return fail(STATUS_INVALID_VALUE, "function attribute %u cannot be set", attribute);
    }
    return STATUS_OK;
}

/* Both preferences are hints about speed alone. */
enum status impl_cuFuncSetCacheConfig(CUfunction function, CUfunc_cache config)
{
    struct function *found;

    TRY(function_find(HANDLE_KEY(function), &found));
    return choice_check("cache preference", config, CU_FUNC_CACHE_PREFER_EQUAL);
}

enum status impl_cuFuncSetSharedMemConfig(CUfunction function, CUsharedconfig config)
{
    struct function *found;

    TRY(function_find(HANDLE_KEY(function), &found));
    return impl_cuCtxSetSharedMemConfig(config);
}

enum status impl_cuFuncGetModule(CUmodule *module, CUfunction function)
{
    struct function *found;

    REQUIRE(module);
    TRY(function_find(HANDLE_KEY(function), &found));
    *module = HANDLE_POINTER(found->module->object.handle.key);
    return STATUS_OK;
}

enum status impl_cuFuncGetName(const char **name, CUfunction function)
{
    struct function *found;

    REQUIRE(name);
    TRY(function_find(HANDLE_KEY(function), &found));
    *name = found->info->name;
    return STATUS_OK;
}

enum status impl_cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, CUfunction function, int blockSize, size_t sharedBytes, unsigned flags)
{
    struct function *found;

    REQUIRE(blocks);
    TRY(function_find(HANDLE_KEY(function), &found));
    TRY(flags_check(flags, CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE));
    if (blockSize <= 0)
        return fail(STATUS_INVALID_VALUE, "a block cannot have %d threads", blockSize);
    *blocks = 0;
    if (blockSize > most_threads(found) || sharedBytes > found->most_dynamic_shared_bytes)
        return STATUS_OK;

    const uint64_t shared =
        round_up(found->info->shared_bytes + sharedBytes + RESERVED_SHARED_BYTES, SHARED_GRANULE);
    const uint64_t by_threads = MULTIPROCESSOR_THREADS / round_up((uint64_t)blockSize, WARP_SIZE);
    *blocks = (int)min_u64(min_u64(by_threads, MULTIPROCESSOR_SHARED_BYTES / shared),
                           MULTIPROCESSOR_BLOCKS);
    return STATUS_OK;
}

enum status impl_cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function,
                                                             int blockSize, size_t sharedBytes)
{
    return impl_cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, blockSize,
                                                                     sharedBytes, 0);
}

enum status impl_cuOccupancyMaxPotentialBlockSizeWithFlags(int *gridSize, int *blockSize,
                                                           CUfunction function,
                                                           CUoccupancyB2DSize sharedBytesOfBlock,
                                                           size_t sharedBytes, int blockSizeLimit,
                                                           unsigned flags)
{
    int size, best_size = 0, best_blocks = 0;

    REQUIRE(gridSize);
    REQUIRE(blockSize);
    if (blockSizeLimit < 0)
        return fail(STATUS_INVALID_VALUE, "the limit on the block size is %d", blockSizeLimit);
    TRY(impl_cuFuncGetAttribute(&size, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function));
    if (blockSizeLimit > 0 && blockSizeLimit < size)
        size = blockSizeLimit;
    for (; size > 0; size = (size - 1) / WARP_SIZE * WARP_SIZE) {
        int blocks = 0;

        TRY(impl_cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            &blocks, function, size, sharedBytesOfBlock ? sharedBytesOfBlock(size) : sharedBytes,
            flags));
        if (blocks * size > best_blocks * best_size) {
            best_blocks = blocks;
            best_size = size;
        }
    }
    *gridSize = best_blocks * MULTIPROCESSOR_COUNT;
    *blockSize = best_size;
    return STATUS_OK;
}

enum status impl_cuOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize,
                                                  CUfunction function,
                                                  CUoccupancyB2DSize sharedBytesOfBlock,
                                                  size_t sharedBytes, int blockSizeLimit)
{
    return impl_cuOccupancyMaxPotentialBlockSizeWithFlags(
        gridSize, blockSize, function, sharedBytesOfBlock, sharedBytes, blockSizeLimit, 0);
}
