/* Runtime calls that take typed pointers, variables and kernels. Part of cuda_runtime.h. */
#pragma once

/* Memory and events */

template <class Item> inline cudaError_t cudaMalloc(Item **pointer, size_t size)
{
    return cudaMalloc((void **)(void *)pointer, size);
}

template <class Item>
inline cudaError_t cudaMallocPitch(Item **pointer, size_t *pitch, size_t width, size_t height)
{
    return cudaMallocPitch((void **)(void *)pointer, pitch, width, height);
}

template <class Item>
inline cudaError_t cudaMallocManaged(Item **pointer, size_t size,
                                     unsigned int flags = cudaMemAttachGlobal)
{
    return cudaMallocManaged((void **)(void *)pointer, size, flags);
}

template <class Item>
inline cudaError_t cudaHostAlloc(Item **pointer, size_t size, unsigned int flags)
{
    return cudaHostAlloc((void **)(void *)pointer, size, flags);
}

template <class Item>
inline cudaError_t cudaMallocHost(Item **pointer, size_t size, unsigned int flags = 0)
{
    return cudaHostAlloc(pointer, size, flags);
}

template <class Item>
inline cudaError_t cudaHostGetDevicePointer(Item **devicePointer, void *hostPointer,
                                            unsigned int flags)
{
    return cudaHostGetDevicePointer((void **)(void *)devicePointer, hostPointer, flags);
}

template <class Item>
inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, Item *pointer, size_t size = 0,
                                            unsigned int flags = cudaMemAttachSingle)
{
    return cudaStreamAttachMemAsync(stream, (void *)pointer, size, flags);
}

inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned int flags)
{
    return cudaEventCreateWithFlags(event, flags);
}

/* Device variables, named as they are declared */

template <class Variable>
inline cudaError_t cudaMemcpyToSymbol(const Variable &symbol, const void *src, size_t size,
                                      size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyHostToDevice)
{
    return cudaMemcpyToSymbol((const void *)&symbol, src, size, offset, kind);
}

template <class Variable>
inline cudaError_t
cudaMemcpyToSymbolAsync(const Variable &symbol, const void *src, size_t size, size_t offset = 0,
                        cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0)
{
    return cudaMemcpyToSymbolAsync((const void *)&symbol, src, size, offset, kind, stream);
}

template <class Variable>
inline cudaError_t cudaMemcpyFromSymbol(void *dst, const Variable &symbol, size_t size,
                                        size_t offset = 0,
                                        cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{
    return cudaMemcpyFromSymbol(dst, (const void *)&symbol, size, offset, kind);
}

template <class Variable>
inline cudaError_t
cudaMemcpyFromSymbolAsync(void *dst, const Variable &symbol, size_t size, size_t offset = 0,
                          cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0)
{
    return cudaMemcpyFromSymbolAsync(dst, (const void *)&symbol, size, offset, kind, stream);
}

template <class Variable>
inline cudaError_t cudaGetSymbolAddress(void **pointer, const Variable &symbol)
{
    return cudaGetSymbolAddress(pointer, (const void *)&symbol);
}

template <class Variable> inline cudaError_t cudaGetSymbolSize(size_t *size, const Variable &symbol)
{
    return cudaGetSymbolSize(size, (const void *)&symbol);
}

/* Kernels */

template <class Kernel>
inline cudaError_t cudaLaunchKernel(Kernel *kernel, dim3 grid, dim3 block, void **arguments,
                                    size_t sharedBytes = 0, cudaStream_t stream = 0)
{
    return cudaLaunchKernel((const void *)kernel, grid, block, arguments, sharedBytes, stream);
}

template <class Argument>
inline cudaError_t cudaSetupArgument(const Argument &argument, size_t offset)
{
    return cudaSetupArgument((const void *)&argument, sizeof(argument), offset);
}

template <class Kernel> inline cudaError_t cudaLaunch(Kernel *kernel)
{
    return cudaLaunch((const void *)kernel);
}

template <class Kernel>
inline cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, Kernel *kernel)
{
    return cudaFuncGetAttributes(attributes, (const void *)kernel);
}

template <class Kernel>
inline cudaError_t cudaFuncSetAttribute(Kernel *kernel, cudaFuncAttribute attribute, int value)
{
    return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class Kernel>
inline cudaError_t cudaFuncSetCacheConfig(Kernel *kernel, cudaFuncCache config)
{
    return cudaFuncSetCacheConfig((const void *)kernel, config);
}

template <class Kernel>
inline cudaError_t cudaFuncSetSharedMemConfig(Kernel *kernel, cudaSharedMemConfig config)
{
    return cudaFuncSetSharedMemConfig((const void *)kernel, config);
}

template <class Kernel>
inline cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, Kernel kernel,
                                                                 int blockSize, size_t sharedBytes)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, blockSize,
                                                         sharedBytes);
}

template <class Kernel>
inline cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, Kernel kernel, int blockSize,
                                                       size_t sharedBytes, unsigned int flags)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel,
                                                                  blockSize, sharedBytes, flags);
}

/* The largest of the block sizes that put the most threads on a multiprocessor. */
template <class SharedBytes, class Kernel>
inline cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *minGridSize, int *blockSize,
                                                                  Kernel kernel,
                                                                  SharedBytes sharedBytesForSize,
                                                                  int blockSizeLimit = 0)
{
    const int warp = 32;
    cudaFuncAttributes attributes;
    int device = 0, multiprocessors = 0, bestBlocks = 0, bestSize = 0;

    if (!minGridSize || !blockSize)
        return cudaErrorInvalidValue;
    cudaError_t error = cudaFuncGetAttributes(&attributes, (const void *)kernel);
    if (error == cudaSuccess)
        error = cudaGetDevice(&device);
    if (error == cudaSuccess)
        error = cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device);
    if (error != cudaSuccess)
        return error;
    if (blockSizeLimit <= 0 || blockSizeLimit > attributes.maxThreadsPerBlock)
        blockSizeLimit = attributes.maxThreadsPerBlock;

    for (int size = blockSizeLimit; size > 0; size = (size - 1) / warp * warp) {
        int blocks = 0;

        error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size,
                                                              sharedBytesForSize(size));
        if (error != cudaSuccess)
            return error;
        if (blocks * size > bestBlocks * bestSize) {
            bestBlocks = blocks;
            bestSize = size;
        }
    }
    *minGridSize = bestBlocks * multiprocessors;
    *blockSize = bestSize;
    return cudaSuccess;
}

namespace __cuemu
{
struct fixed_shared_bytes {
    size_t bytes;

    size_t operator()(int) const
    {
        return bytes;
    }
};
} // namespace __cuemu

template <class Kernel>
inline cudaError_t cudaOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize,
                                                      Kernel kernel, size_t sharedBytes = 0,
                                                      int blockSizeLimit = 0)
{
    const __cuemu::fixed_shared_bytes fixed = {sharedBytes};
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(minGridSize, blockSize, kernel, fixed,
                                                          blockSizeLimit);
}
