/* Copies and fills. */
#include "driver/copies.h"

#include "gpu/array.h"
#include "gpu/context.h"
#include "runtime/bodies.h"
#include "runtime/program.h"

static struct copy_end linear(const void *pointer, size_t pitch)
{
    return (struct copy_end){.side = SIDE_ANY, .address = HANDLE_KEY(pointer), .pitch = pitch};
}

static struct copy_end in_array(cudaArray_const_t array, size_t x, size_t y)
{
    return (struct copy_end){.side = SIDE_ARRAY, .address = HANDLE_KEY(array), .x = x, .y = y};
}

/* An array or a symbol has its side already, which must not be the host's. */
static enum status side_set(struct copy_end *end, bool is_host, const char *role)
{
    if (end->side == SIDE_ANY)
        end->side = is_host ? SIDE_HOST : SIDE_DEVICE;
    else if (is_host)
        return fail(STATUS_INVALID_DIRECTION,
                    "the kind says that the %s is on the host, but it is %s", role,
                    end->side == SIDE_ARRAY ? "an array" : "a symbol");
    return STATUS_OK;
}

static enum status kind_check(enum cudaMemcpyKind kind)
{
    return choice_check("kind of copy", kind, cudaMemcpyDefault) == STATUS_OK
               ? STATUS_OK
               : STATUS_INVALID_DIRECTION;
}

static enum status direction_set(struct copy *copy, enum cudaMemcpyKind kind)
{
    TRY(kind_check(kind));
    if (kind == cudaMemcpyDefault)
        return STATUS_OK;
    TRY(side_set(&copy->from, kind == cudaMemcpyHostToHost || kind == cudaMemcpyHostToDevice,
                 "source"));
    return side_set(&copy->to, kind == cudaMemcpyHostToHost || kind == cudaMemcpyDeviceToHost,
                    "destination");
}

/* Measured: the runtime has a code of its own for these mistakes alone. */
static enum status pitch_check(const struct copy_end *end, size_t width, size_t height,
                               size_t depth)
{
    if (end->side == SIDE_ARRAY)
        return STATUS_OK;
    if ((height > 1 || depth > 1) && end->pitch < width)
        return fail(STATUS_INVALID_PITCH, "a pitch of %zu cannot hold a width of %zu", end->pitch,
                    width);
    if (depth > 1 && end->rows_per_slice < height)
        return fail(STATUS_INVALID_PITCH, "a slice of %zu rows (ysize) cannot hold %zu",
                    end->rows_per_slice, height);
    return STATUS_OK;
}

static enum status rectangle_send(struct copy_end to, struct copy_end from, size_t width,
                                  size_t height, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    struct copy copy = {to, from, width, height, 1};

    if (width > 0 && height > 0) {
        TRY(pitch_check(&to, width, height, 1));
        TRY(pitch_check(&from, width, height, 1));
        TRY(direction_set(&copy, kind));
    }
    return copy_send(&copy, stream);
}

static enum status run_send(struct copy_end to, struct copy_end from, size_t size,
                            enum cudaMemcpyKind kind, cudaStream_t stream)
{
    struct copy copy = {to, from, size, 1, 1};

    if (size > 0)
        TRY(direction_set(&copy, kind));
    return copy_send_wrapping(&copy, stream);
}

enum status impl_cudaMemcpyAsync(void *dst, const void *src, size_t size, enum cudaMemcpyKind kind,
                                 cudaStream_t stream)
{
    return rectangle_send(linear(dst, 0), linear(src, 0), size, 1, kind, stream);
}

static enum status devices_check(int first, int second)
{
    struct adapter *adapter;

    TRY(device_find(first, &adapter));
    return device_find(second, &adapter);
}

enum status impl_cudaMemcpyPeerAsync(void *dst, int dstDevice, const void *src, int srcDevice,
                                     size_t size, cudaStream_t stream)
{
    TRY(devices_check(dstDevice, srcDevice));
    return impl_cudaMemcpyAsync(dst, src, size, cudaMemcpyDeviceToDevice, stream);
}

enum status impl_cudaMemcpy2DAsync(void *dst, size_t dstPitch, const void *src, size_t srcPitch,
                                   size_t width, size_t height, enum cudaMemcpyKind kind,
                                   cudaStream_t stream)
{
    return rectangle_send(linear(dst, dstPitch), linear(src, srcPitch), width, height, kind,
                          stream);
}

enum status impl_cudaMemcpyToArrayAsync(cudaArray_t dst, size_t x, size_t y, const void *src,
                                        size_t size, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return run_send(in_array(dst, x, y), linear(src, 0), size, kind, stream);
}

enum status impl_cudaMemcpyFromArrayAsync(void *dst, cudaArray_const_t src, size_t x, size_t y,
                                          size_t size, enum cudaMemcpyKind kind,
                                          cudaStream_t stream)
{
    return run_send(linear(dst, 0), in_array(src, x, y), size, kind, stream);
}

enum status impl_cudaMemcpyArrayToArray(cudaArray_t dst, size_t dstX, size_t dstY,
                                        cudaArray_const_t src, size_t srcX, size_t srcY,
                                        size_t size, enum cudaMemcpyKind kind)
{
    return run_send(in_array(dst, dstX, dstY), in_array(src, srcX, srcY), size, kind,
                    BLOCKING_STREAM);
}

enum status impl_cudaMemcpy2DToArrayAsync(cudaArray_t dst, size_t x, size_t y, const void *src,
                                          size_t srcPitch, size_t width, size_t height,
                                          enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return rectangle_send(in_array(dst, x, y), linear(src, srcPitch), width, height, kind, stream);
}

enum status impl_cudaMemcpy2DFromArrayAsync(void *dst, size_t dstPitch, cudaArray_const_t src,
                                            size_t x, size_t y, size_t width, size_t height,
                                            enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return rectangle_send(linear(dst, dstPitch), in_array(src, x, y), width, height, kind, stream);
}

enum status impl_cudaMemcpy2DArrayToArray(cudaArray_t dst, size_t dstX, size_t dstY,
                                          cudaArray_const_t src, size_t srcX, size_t srcY,
                                          size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return rectangle_send(in_array(dst, dstX, dstY), in_array(src, srcX, srcY), width, height, kind,
                          BLOCKING_STREAM);
}

/* `element_size` is 0 until an array gives it. */
static enum status volume_end(cudaArray_t array, struct cudaPitchedPtr pointer, struct cudaPos at,
                              size_t *element_size, struct copy_end *end)
{
    struct region *region;

    if (!array == !pointer.ptr)
        return fail(STATUS_INVALID_VALUE, "each end needs an array or a pointer, and one has %s",
                    array ? "both" : "neither");
    *end = (struct copy_end){SIDE_ANY, HANDLE_KEY(pointer.ptr), at.x,         at.y,
                             at.z,     pointer.pitch,           pointer.ysize};
    if (!array)
        return STATUS_OK;
    TRY(array_find(HANDLE_KEY(array), REGION_ARRAY, &region));

    const size_t size = region->shape.format->block_bytes;
    if (*element_size && *element_size != size)
        return fail(STATUS_INVALID_VALUE, "the arrays have texels of %zu and %zu bytes",
                    *element_size, size);
    *element_size = size;
    end->side = SIDE_ARRAY;
    end->address = HANDLE_KEY(array);
    return STATUS_OK;
}

enum status impl_cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream)
{
    REQUIRE(copy);

    const struct cudaExtent extent = copy->extent;
    struct copy box = {.width = extent.width, .height = extent.height, .depth = extent.depth};
    size_t element_size = 0;
    if (!box.width || !box.height || !box.depth)
        return copy_send(&box, stream);
    TRY(kind_check(copy->kind));
    TRY(volume_end(copy->srcArray, copy->srcPtr, copy->srcPos, &element_size, &box.from));
    TRY(volume_end(copy->dstArray, copy->dstPtr, copy->dstPos, &element_size, &box.to));
    TRY(pitch_check(&box.from, extent.width, extent.height, extent.depth));
    TRY(pitch_check(&box.to, extent.width, extent.height, extent.depth));
    if (direction_set(&box, copy->kind) != STATUS_OK)
        return STATUS_INVALID_VALUE;
    /* Measured, against the documentation: beside an array, a pointer's x counts texels too. */
    element_size = max_u64(element_size, 1);
    if (__builtin_mul_overflow(box.width, element_size, &box.width) ||
        __builtin_mul_overflow(box.from.x, element_size, &box.from.x) ||
        __builtin_mul_overflow(box.to.x, element_size, &box.to.x))
        return fail(STATUS_INVALID_VALUE, "the width or an x position overflows a size");
    return copy_send(&box, stream);
}

enum status impl_cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *copy,
                                       cudaStream_t stream)
{
    REQUIRE(copy);
    TRY(devices_check(copy->dstDevice, copy->srcDevice));
    return impl_cudaMemcpy3DAsync(
        &(struct cudaMemcpy3DParms){copy->srcArray, copy->srcPos, copy->srcPtr, copy->dstArray,
                                    copy->dstPos, copy->dstPtr, copy->extent,
                                    cudaMemcpyDeviceToDevice},
        stream);
}

static enum status symbol_end(const void *symbol, size_t offset, size_t size, struct copy_end *end)
{
    uint64_t address;
    size_t room;

    TRY(program_variable(symbol, &address, &room));
    if (!range_fits(offset, size, room))
        return fail(STATUS_INVALID_VALUE, "%zu bytes from byte %zu leave the variable's %zu", size,
                    offset, room);
    *end = end_at(SIDE_DEVICE, address + offset);
    return STATUS_OK;
}

enum status impl_cudaMemcpyToSymbolAsync(const void *symbol, const void *src, size_t size,
                                         size_t offset, enum cudaMemcpyKind kind,
                                         cudaStream_t stream)
{
    struct copy_end to = {0};

    TRY(symbol_end(symbol, offset, size, &to));
    return rectangle_send(to, linear(src, 0), size, 1, kind, stream);
}

enum status impl_cudaMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t size,
                                           size_t offset, enum cudaMemcpyKind kind,
                                           cudaStream_t stream)
{
    struct copy_end from = {0};

    TRY(symbol_end(symbol, offset, size, &from));
    return rectangle_send(linear(dst, 0), from, size, 1, kind, stream);
}

enum status impl_cudaMemset3DAsync(struct cudaPitchedPtr dst, int value, struct cudaExtent extent,
                                   cudaStream_t stream)
{
    struct fill fill = {
        linear(dst.ptr, dst.pitch), extent.width, extent.height, extent.depth, (uint8_t)value, 1};

    fill.to.rows_per_slice = extent.depth > 1 ? dst.ysize : 0;
    if (extent.depth > 1 && extent.width > 0 && dst.ysize < extent.height)
        return fail(STATUS_INVALID_VALUE, "a slice of %zu rows (ysize) cannot hold %zu", dst.ysize,
                    extent.height);
    return fill_send(fill, stream);
}

enum status impl_cudaMemset2DAsync(void *dst, size_t pitch, int value, size_t width, size_t height,
                                   cudaStream_t stream)
{
    return impl_cuMemsetD2D8Async(HANDLE_KEY(dst), pitch, (uint8_t)value, width, height, stream);
}

enum status impl_cudaMemsetAsync(void *dst, int value, size_t size, cudaStream_t stream)
{
    return impl_cuMemsetD8Async(HANDLE_KEY(dst), (uint8_t)value, size, stream);
}
