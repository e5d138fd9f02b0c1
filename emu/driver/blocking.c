/* The copies and fills that take no stream. */
#include "driver/bodies.h"
#include "driver/copies.h"

enum status impl_cuMemcpy(CUdeviceptr dst, CUdeviceptr src, size_t size)
{
    return impl_cuMemcpyAsync(dst, src, size, BLOCKING_STREAM);
}

enum status impl_cuMemcpyPeer(CUdeviceptr dst, CUcontext dstContext, CUdeviceptr src,
                              CUcontext srcContext, size_t size)
{
    return impl_cuMemcpyPeerAsync(dst, dstContext, src, srcContext, size, BLOCKING_STREAM);
}

enum status impl_cuMemcpyHtoD(CUdeviceptr dst, const void *src, size_t size)
{
    return impl_cuMemcpyHtoDAsync(dst, src, size, BLOCKING_STREAM);
}

enum status impl_cuMemcpyDtoH(void *dst, CUdeviceptr src, size_t size)
{
    return impl_cuMemcpyDtoHAsync(dst, src, size, BLOCKING_STREAM);
}

enum status impl_cuMemcpyDtoD(CUdeviceptr dst, CUdeviceptr src, size_t size)
{
    return impl_cuMemcpyDtoDAsync(dst, src, size, BLOCKING_STREAM);
}

enum status impl_cuMemcpyHtoA(CUarray dst, size_t offset, const void *src, size_t size)
{
    return impl_cuMemcpyHtoAAsync(dst, offset, src, size, BLOCKING_STREAM);
}

enum status impl_cuMemcpyAtoH(void *dst, CUarray src, size_t offset, size_t size)
{
    return impl_cuMemcpyAtoHAsync(dst, src, offset, size, BLOCKING_STREAM);
}

enum status impl_cuMemcpy2D(const CUDA_MEMCPY2D *copy)
{
    return impl_cuMemcpy2DAsync(copy, BLOCKING_STREAM);
}

enum status impl_cuMemcpy3D(const CUDA_MEMCPY3D *copy)
{
    return impl_cuMemcpy3DAsync(copy, BLOCKING_STREAM);
}

enum status impl_cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER *copy)
{
    return impl_cuMemcpy3DPeerAsync(copy, BLOCKING_STREAM);
}

enum status impl_cuMemsetD8(CUdeviceptr dst, unsigned char value, size_t count)
{
    return impl_cuMemsetD8Async(dst, value, count, BLOCKING_STREAM);
}

enum status impl_cuMemsetD16(CUdeviceptr dst, unsigned short value, size_t count)
{
    return impl_cuMemsetD16Async(dst, value, count, BLOCKING_STREAM);
}

enum status impl_cuMemsetD32(CUdeviceptr dst, unsigned value, size_t count)
{
    return impl_cuMemsetD32Async(dst, value, count, BLOCKING_STREAM);
}

enum status impl_cuMemsetD2D8(CUdeviceptr dst, size_t pitch, unsigned char value, size_t width,
                              size_t height)
{
    return impl_cuMemsetD2D8Async(dst, pitch, value, width, height, BLOCKING_STREAM);
}

enum status impl_cuMemsetD2D16(CUdeviceptr dst, size_t pitch, unsigned short value, size_t width,
                               size_t height)
{
    return impl_cuMemsetD2D16Async(dst, pitch, value, width, height, BLOCKING_STREAM);
}

enum status impl_cuMemsetD2D32(CUdeviceptr dst, size_t pitch, unsigned value, size_t width,
                               size_t height)
{
    return impl_cuMemsetD2D32Async(dst, pitch, value, width, height, BLOCKING_STREAM);
}

enum status impl_cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy)
{
    return impl_cuMemcpy2D(copy);
}
