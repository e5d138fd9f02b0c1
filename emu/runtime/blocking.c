/* The copies and fills that take no stream. */
#include "driver/copies.h"
#include "runtime/bodies.h"

enum status impl_cudaMemcpy(void *dst, const void *src, size_t size, enum cudaMemcpyKind kind)
{
    return impl_cudaMemcpyAsync(dst, src, size, kind, BLOCKING_STREAM);
}

enum status impl_cudaMemcpyPeer(void *dst, int dstDevice, const void *src, int srcDevice,
                                size_t size)
{
    return impl_cudaMemcpyPeerAsync(dst, dstDevice, src, srcDevice, size, BLOCKING_STREAM);
}

enum status impl_cudaMemcpy2D(void *dst, size_t dstPitch, const void *src, size_t srcPitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return impl_cudaMemcpy2DAsync(dst, dstPitch, src, srcPitch, width, height, kind,
                                  BLOCKING_STREAM);
}

enum status impl_cudaMemcpyToArray(cudaArray_t dst, size_t x, size_t y, const void *src,
                                   size_t size, enum cudaMemcpyKind kind)
{
    return impl_cudaMemcpyToArrayAsync(dst, x, y, src, size, kind, BLOCKING_STREAM);
}

enum status impl_cudaMemcpyFromArray(void *dst, cudaArray_const_t src, size_t x, size_t y,
                                     size_t size, enum cudaMemcpyKind kind)
{
    return impl_cudaMemcpyFromArrayAsync(dst, src, x, y, size, kind, BLOCKING_STREAM);
}

enum status impl_cudaMemcpy2DToArray(cudaArray_t dst, size_t x, size_t y, const void *src,
                                     size_t srcPitch, size_t width, size_t height,
                                     enum cudaMemcpyKind kind)
{
    return impl_cudaMemcpy2DToArrayAsync(dst, x, y, src, srcPitch, width, height, kind,
                                         BLOCKING_STREAM);
}

enum status impl_cudaMemcpy2DFromArray(void *dst, size_t dstPitch, cudaArray_const_t src, size_t x,
                                       size_t y, size_t width, size_t height,
                                       enum cudaMemcpyKind kind)
{
    return impl_cudaMemcpy2DFromArrayAsync(dst, dstPitch, src, x, y, width, height, kind,
                                           BLOCKING_STREAM);
}

enum status impl_cudaMemcpy3D(const struct cudaMemcpy3DParms *copy)
{
    return impl_cudaMemcpy3DAsync(copy, BLOCKING_STREAM);
}

enum status impl_cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *copy)
{
    return impl_cudaMemcpy3DPeerAsync(copy, BLOCKING_STREAM);
}

enum status impl_cudaMemcpyToSymbol(const void *symbol, const void *src, size_t size, size_t offset,
                                    enum cudaMemcpyKind kind)
{
    return impl_cudaMemcpyToSymbolAsync(symbol, src, size, offset, kind, BLOCKING_STREAM);
}

enum status impl_cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind)
{
    return impl_cudaMemcpyFromSymbolAsync(dst, symbol, size, offset, kind, BLOCKING_STREAM);
}

enum status impl_cudaMemset(void *dst, int value, size_t size)
{
    return impl_cudaMemsetAsync(dst, value, size, BLOCKING_STREAM);
}

enum status impl_cudaMemset2D(void *dst, size_t pitch, int value, size_t width, size_t height)
{
    return impl_cudaMemset2DAsync(dst, pitch, value, width, height, BLOCKING_STREAM);
}

enum status impl_cudaMemset3D(struct cudaPitchedPtr dst, int value, struct cudaExtent extent)
{
    return impl_cudaMemset3DAsync(dst, value, extent, BLOCKING_STREAM);
}
