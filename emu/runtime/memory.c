/* Linear memory. */
#include "gpu/memory.h"
#include "driver/streams.h"
#include "runtime/bodies.h"

/* Measured: the pointer is NULL after a failure. */
enum status impl_cudaMalloc(void **pointer, size_t size)
{
    uint64_t address = 0;

    REQUIRE(pointer);

    const enum status status = memory_allocate(SPACE_WIDE, size, &address);
    *pointer = HANDLE_POINTER(address);
    return status;
}

enum status impl_cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    uint64_t address;

    REQUIRE(pointer);
    REQUIRE(pitch);
    TRY(memory_allocate_pitched(SPACE_WIDE, width, height, &address, pitch));
    *pointer = HANDLE_POINTER(address);
    return STATUS_OK;
}

enum status impl_cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent)
{
    size_t rows;

    REQUIRE(pointer);
    if (__builtin_mul_overflow(extent.height, extent.depth, &rows))
        return fail(STATUS_OUT_OF_MEMORY, "%zu slices of %zu rows overflow a size", extent.depth,
                    extent.height);
    TRY(impl_cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, rows));
    pointer->xsize = extent.width;
    pointer->ysize = extent.height;
    return STATUS_OK;
}

enum status impl_cudaMallocManaged(void **pointer, size_t size, unsigned flags)
{
    CUdeviceptr address = 0;

    REQUIRE(pointer);
    if (size > 0)
        TRY(impl_cuMemAllocManaged(&address, size, flags));
    *pointer = HANDLE_POINTER(address);
    return STATUS_OK;
}

enum status impl_cudaFree(void *pointer)
{
    return memory_free(HANDLE_KEY(pointer));
}

enum status impl_cudaHostGetDevicePointer(void **devicePointer, void *hostPointer, unsigned flags)
{
    CUdeviceptr address;

    REQUIRE(devicePointer);
    TRY(impl_cuMemHostGetDevicePointer(&address, hostPointer, flags));
    *devicePointer = HANDLE_POINTER(address);
    return STATUS_OK;
}

enum status impl_cudaPointerGetAttributes(struct cudaPointerAttributes *attributes,
                                          const void *pointer)
{
    CUpointer_attribute wanted[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
        CU_POINTER_ATTRIBUTE_HOST_POINTER};
    struct cudaPointerAttributes found = {0};
    CUdeviceptr device, host;
    void *values[] = {&found.memoryType, &found.isManaged, &found.device, &device, &host};

    REQUIRE(attributes);
    TRY(impl_cuPointerGetAttributes(ARRAY_SIZE(wanted), wanted, values, HANDLE_KEY(pointer)));
    found.type = found.isManaged ? cudaMemoryTypeManaged : found.memoryType;
    found.devicePointer = HANDLE_POINTER(device);
    found.hostPointer = HANDLE_POINTER(host);
    *attributes = found;
    return STATUS_OK;
}

/* Managed memory never moves here, so the hints about it are only checked. */
static enum status managed_check(const void *pointer, size_t size)
{
    const struct region *region = memory_at(HANDLE_KEY(pointer));

    if (!region || region->kind != REGION_MANAGED ||
        !range_fits(HANDLE_KEY(pointer) - region->address, size, region->size))
        return fail(STATUS_INVALID_VALUE, "%zu bytes at %p are not managed memory", size, pointer);
    return STATUS_OK;
}

static enum status location_check(struct cudaMemLocation location)
{
    struct adapter *adapter;

    if (location.type == cudaMemLocationTypeDevice)
        return device_find(location.id, &adapter);
    if (location.type == cudaMemLocationTypeInvalid ||
        location.type > cudaMemLocationTypeHostNumaCurrent)
        return fail(STATUS_INVALID_VALUE, "%u is not a type of location", location.type);
    return STATUS_OK;
}

enum status impl_cudaMemPrefetchAsync(const void *pointer, size_t size,
                                      struct cudaMemLocation location, unsigned flags,
                                      cudaStream_t stream)
{
    struct stream *found;

    TRY(flags_check(flags, 0));
    TRY(location_check(location));
    TRY(managed_check(pointer, size));
    return stream_from_handle(stream, &found);
}

enum status impl_cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                               struct cudaMemLocation location)
{
    if (advice == 0 || advice > cudaMemAdviseUnsetAccessedBy)
        return fail(STATUS_INVALID_VALUE, "%u is not a piece of advice", advice);
    if (advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy)
        TRY(location_check(location));
    return managed_check(pointer, size);
}

enum status impl_cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size,
                                          unsigned flags)
{
    struct stream *found;

    TRY(stream_from_handle(stream, &found));
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost && flags != cudaMemAttachSingle)
        return fail(STATUS_INVALID_VALUE, "the flags are %#x, not one of Global, Host and Single",
                    flags);
    if (flags == cudaMemAttachSingle && found == context_current()->legacy_stream)
        return fail(STATUS_INVALID_VALUE,
                    "memory cannot be attached to the legacy default stream alone");
    return managed_check(pointer, size);
}
