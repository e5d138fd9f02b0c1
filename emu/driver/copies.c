/* Copies and fills. */
#include "driver/copies.h"

#include "driver/bodies.h"
#include "gpu/context.h"

char blocking_stream;

static uint64_t key_of(CUstream stream)
{
    return stream_key_from_handle(stream == BLOCKING_STREAM ? NULL : stream);
}

enum status copy_send(const struct copy *copy, CUstream stream)
{
    return copy_issue(copy, key_of(stream), stream != BLOCKING_STREAM);
}

enum status copy_send_wrapping(const struct copy *copy, CUstream stream)
{
    return copy_issue_wrapping(copy, key_of(stream), stream != BLOCKING_STREAM);
}

enum status fill_send(struct fill fill, CUstream stream)
{
    if (__builtin_mul_overflow(fill.width, fill.element_size, &fill.width))
        return fail(STATUS_INVALID_VALUE, "the count of elements overflows a size");
    /* Measured: a fill of one row ignores the pitch, and a larger one has no default for it. */
    if (fill.height <= 1 && fill.depth <= 1)
        fill.to.pitch = 0;
    else if (fill.to.pitch < fill.width && fill.height > 0 && fill.depth > 0)
        return fail(STATUS_INVALID_VALUE, "a pitch of %zu cannot hold %zu bytes", fill.to.pitch,
                    fill.width);
    return fill_issue(&fill, key_of(stream), stream != BLOCKING_STREAM);
}

static enum status box_send(struct copy copy, CUstream stream)
{
    const bool lacks_array = (copy.to.side == SIDE_ARRAY && !copy.to.address) ||
                             (copy.from.side == SIDE_ARRAY && !copy.from.address);

    if (lacks_array && copy.width && copy.height && copy.depth)
        return fail(STATUS_INVALID_VALUE, "an array is NULL");
    return copy_send(&copy, stream);
}

static enum status row_send(struct copy_end to, struct copy_end from, size_t size, CUstream stream)
{
    return box_send((struct copy){to, from, size, 1, 1}, stream);
}

static struct copy_end on_host(const void *pointer)
{
    return end_at(SIDE_HOST, HANDLE_KEY(pointer));
}

static struct copy_end on_device(CUdeviceptr pointer)
{
    return end_at(SIDE_DEVICE, pointer);
}

static struct copy_end in_array(CUarray array, size_t offset)
{
    return (struct copy_end){.side = SIDE_ARRAY, .address = HANDLE_KEY(array), .x = offset};
}

enum status impl_cuMemcpyAsync(CUdeviceptr dst, CUdeviceptr src, size_t size, CUstream stream)
{
    return row_send(end_at(SIDE_ANY, dst), end_at(SIDE_ANY, src), size, stream);
}

/* Addresses are unified, so the contexts say nothing more. They may be NULL. */
static enum status peers_check(CUcontext first, CUcontext second)
{
    struct context *found;

    if (first)
        TRY(context_find(HANDLE_KEY(first), &found));
    return second ? context_find(HANDLE_KEY(second), &found) : STATUS_OK;
}

enum status impl_cuMemcpyPeerAsync(CUdeviceptr dst, CUcontext dstContext, CUdeviceptr src,
                                   CUcontext srcContext, size_t size, CUstream stream)
{
    TRY(peers_check(dstContext, srcContext));
    return impl_cuMemcpyDtoDAsync(dst, src, size, stream);
}

enum status impl_cuMemcpyHtoDAsync(CUdeviceptr dst, const void *src, size_t size, CUstream stream)
{
    return row_send(on_device(dst), on_host(src), size, stream);
}

enum status impl_cuMemcpyDtoHAsync(void *dst, CUdeviceptr src, size_t size, CUstream stream)
{
    return row_send(on_host(dst), on_device(src), size, stream);
}

enum status impl_cuMemcpyDtoDAsync(CUdeviceptr dst, CUdeviceptr src, size_t size, CUstream stream)
{
    return row_send(on_device(dst), on_device(src), size, stream);
}

enum status impl_cuMemcpyHtoAAsync(CUarray dst, size_t offset, const void *src, size_t size,
                                   CUstream stream)
{
    return row_send(in_array(dst, offset), on_host(src), size, stream);
}

enum status impl_cuMemcpyAtoHAsync(void *dst, CUarray src, size_t offset, size_t size,
                                   CUstream stream)
{
    return row_send(on_host(dst), in_array(src, offset), size, stream);
}

enum status impl_cuMemcpyDtoA(CUarray dst, size_t offset, CUdeviceptr src, size_t size)
{
    return row_send(in_array(dst, offset), on_device(src), size, BLOCKING_STREAM);
}

enum status impl_cuMemcpyAtoD(CUdeviceptr dst, CUarray src, size_t offset, size_t size)
{
    return row_send(on_device(dst), in_array(src, offset), size, BLOCKING_STREAM);
}

enum status impl_cuMemcpyAtoA(CUarray dst, size_t dstOffset, CUarray src, size_t srcOffset,
                              size_t size)
{
    return row_send(in_array(dst, dstOffset), in_array(src, srcOffset), size, BLOCKING_STREAM);
}

static enum status end_locate(struct copy_end *end, CUmemorytype type, const void *host,
                              CUdeviceptr device, CUarray array)
{
    switch (type) {
    case CU_MEMORYTYPE_HOST:
        end->side = SIDE_HOST;
        end->address = HANDLE_KEY(host);
        return STATUS_OK;
    case CU_MEMORYTYPE_DEVICE:
    case CU_MEMORYTYPE_UNIFIED:
        end->side = type == CU_MEMORYTYPE_DEVICE ? SIDE_DEVICE : SIDE_ANY;
        end->address = device;
        return STATUS_OK;
    case CU_MEMORYTYPE_ARRAY:
        end->side = SIDE_ARRAY;
        end->address = HANDLE_KEY(array);
        return STATUS_OK;
    }
    return fail(STATUS_INVALID_VALUE, "%u is not a memory type", type);
}

enum status impl_cuMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream)
{
    REQUIRE(copy);

    struct copy box = {
        {.x = copy->dstXInBytes, copy->dstY, copy->dstZ, copy->dstPitch, copy->dstHeight},
        {.x = copy->srcXInBytes, copy->srcY, copy->srcZ, copy->srcPitch, copy->srcHeight},
        copy->WidthInBytes,
        copy->Height,
        copy->Depth,
    };
    if (copy->srcLOD || copy->dstLOD)
        return fail(STATUS_INVALID_VALUE, "srcLOD and dstLOD must be 0, not %zu and %zu",
                    copy->srcLOD, copy->dstLOD);
    TRY(end_locate(&box.to, copy->dstMemoryType, copy->dstHost, copy->dstDevice, copy->dstArray));
    TRY(end_locate(&box.from, copy->srcMemoryType, copy->srcHost, copy->srcDevice, copy->srcArray));
    return box_send(box, stream);
}

enum status impl_cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER *copy, CUstream stream)
{
    CUDA_MEMCPY3D plain;

    _Static_assert(sizeof plain == sizeof *copy, "the contexts take the place of reserved members");
    REQUIRE(copy);
    TRY(peers_check(copy->dstContext, copy->srcContext));
    memcpy(&plain, copy, sizeof plain);
    return impl_cuMemcpy3DAsync(&plain, stream);
}

enum status impl_cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream)
{
    REQUIRE(copy);
    return impl_cuMemcpy3DAsync(&(CUDA_MEMCPY3D){SAME_2D_MEMBERS(copy), .Depth = 1}, stream);
}

static enum status rectangle_fill(CUdeviceptr dst, size_t pitch, uint32_t value,
                                  unsigned element_size, size_t width, size_t height,
                                  CUstream stream)
{
    return fill_send(
        (struct fill){{.address = dst, .pitch = pitch}, width, height, 1, value, element_size},
        stream);
}

enum status impl_cuMemsetD8Async(CUdeviceptr dst, unsigned char value, size_t count,
                                 CUstream stream)
{
    return rectangle_fill(dst, 0, value, sizeof value, count, 1, stream);
}

enum status impl_cuMemsetD2D8Async(CUdeviceptr dst, size_t pitch, unsigned char value, size_t width,
                                   size_t height, CUstream stream)
{
    return rectangle_fill(dst, pitch, value, sizeof value, width, height, stream);
}

enum status impl_cuMemsetD16Async(CUdeviceptr dst, unsigned short value, size_t count,
                                  CUstream stream)
{
    return rectangle_fill(dst, 0, value, sizeof value, count, 1, stream);
}

enum status impl_cuMemsetD2D16Async(CUdeviceptr dst, size_t pitch, unsigned short value,
                                    size_t width, size_t height, CUstream stream)
{
    return rectangle_fill(dst, pitch, value, sizeof value, width, height, stream);
}

enum status impl_cuMemsetD32Async(CUdeviceptr dst, unsigned value, size_t count, CUstream stream)
{
    return rectangle_fill(dst, 0, value, sizeof value, count, 1, stream);
}

enum status impl_cuMemsetD2D32Async(CUdeviceptr dst, size_t pitch, unsigned value, size_t width,
                                    size_t height, CUstream stream)
{
    return rectangle_fill(dst, pitch, value, sizeof value, width, height, stream);
}
