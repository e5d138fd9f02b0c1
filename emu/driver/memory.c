/* Linear memory. */
#include "driver/memory.h"

#include "driver/bodies.h"
#include "gpu/context.h"

enum {
    HOST_ALLOC_FLAGS =
        CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP | CU_MEMHOSTALLOC_WRITECOMBINED
};

static enum status size_check(size_t size)
{
    return size > 0 ? STATUS_OK
                    : fail(STATUS_INVALID_VALUE, "the driver API cannot allocate 0 bytes");
}

enum status driver_allocate(enum space_kind space, size_t size, uint64_t *address)
{
    TRY(size_check(size));
    return memory_allocate(space, size, address);
}

enum status driver_allocate_pitched(enum space_kind space, size_t width, size_t height,
                                    unsigned element_size, uint64_t *address, uint64_t *pitch)
{
    TRY(size_check(min_u64(width, height)));
    if (element_size != 4 && element_size != 8 && element_size != 16)
        return fail(STATUS_INVALID_VALUE, "the element size is %u, not 4, 8 or 16", element_size);
    return memory_allocate_pitched(space, width, height, address, pitch);
}

enum status impl_cuMemGetInfo(size_t *freeBytes, size_t *totalBytes)
{
    if (freeBytes)
        *freeBytes = adapter_free_bytes(context_current()->adapter);
    if (totalBytes)
        *totalBytes = adapter_total_bytes();
    return STATUS_OK;
}

enum status impl_cuMemAlloc(CUdeviceptr *pointer, size_t size)
{
    uint64_t address;

    REQUIRE(pointer);
    TRY(driver_allocate(SPACE_WIDE, size, &address));
    *pointer = address;
    return STATUS_OK;
}

enum status impl_cuMemAllocPitch(CUdeviceptr *pointer, size_t *pitch, size_t width, size_t height,
                                 unsigned elementSize)
{
    uint64_t address = 0;

    REQUIRE(pointer);
    REQUIRE(pitch);
    TRY(driver_allocate_pitched(SPACE_WIDE, width, height, elementSize, &address, pitch));
    *pointer = address;
    return STATUS_OK;
}

enum status impl_cuMemAllocManaged(CUdeviceptr *pointer, size_t size, unsigned flags)
{
    uint64_t address;

    REQUIRE(pointer);
    TRY(size_check(size));
    if (flags != CU_MEM_ATTACH_GLOBAL && flags != CU_MEM_ATTACH_HOST)
        return fail(STATUS_INVALID_VALUE, "the flags are %#x, not AttachGlobal or AttachHost",
                    flags);
    TRY(memory_allocate_on_host(REGION_MANAGED, size, flags, &address));
    *pointer = address;
    return STATUS_OK;
}

enum status impl_cuMemFree(CUdeviceptr pointer)
{
    return memory_free(pointer);
}

enum status impl_cuMemGetAddressRange(CUdeviceptr *base, size_t *size, CUdeviceptr pointer)
{
    struct region *region;

    if (region_find_linear(pointer, &region) != STATUS_OK)
        return STATUS_NOT_FOUND;
    if (base)
        *base = region->address;
    if (size)
        *size = region->size;
    return STATUS_OK;
}

enum status impl_cuMemHostAlloc(void **pointer, size_t size, unsigned flags)
{
    uint64_t address;

    REQUIRE(pointer);
    TRY(flags_check(flags, HOST_ALLOC_FLAGS));
    TRY(memory_allocate_on_host(REGION_PINNED, size, flags, &address));
    *pointer = HANDLE_POINTER(address);
    return STATUS_OK;
}

enum status impl_cuMemAllocHost(void **pointer, size_t size)
{
    return impl_cuMemHostAlloc(pointer, size, 0);
}

enum status impl_cuMemFreeHost(void *pointer)
{
    return memory_free_pinned(HANDLE_KEY(pointer));
}

enum status impl_cuMemHostRegister(void *pointer, size_t size, unsigned flags)
{
    TRY(flags_check(flags, CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP |
                               CU_MEMHOSTREGISTER_IOMEMORY | CU_MEMHOSTREGISTER_READ_ONLY));
    return memory_register(pointer, size, flags & CU_MEMHOSTREGISTER_PORTABLE,
                           flags & CU_MEMHOSTREGISTER_READ_ONLY);
}

enum status impl_cuMemHostUnregister(void *pointer)
{
    return memory_unregister(pointer);
}

/* With unified addresses, all pinned memory is mapped, at the host's own address. */
enum status impl_cuMemHostGetFlags(unsigned *flags, void *pointer)
{
    const struct region *region = memory_at(HANDLE_KEY(pointer));

    REQUIRE(flags);
    if (!region || !region_is_on_host(region))
        return fail(STATUS_INVALID_VALUE, "%p is not pinned or registered host memory", pointer);
    *flags = (region->kind == REGION_MANAGED ? 0 : region->flags) | CU_MEMHOSTALLOC_DEVICEMAP;
    return STATUS_OK;
}

enum status impl_cuMemHostGetDevicePointer(CUdeviceptr *devicePointer, void *hostPointer,
                                           unsigned flags)
{
    REQUIRE(devicePointer);
    TRY(flags_check(flags, 0));
    TRY(impl_cuMemHostGetFlags(&flags, hostPointer));
    if (memory_at(HANDLE_KEY(hostPointer))->kind == REGION_MANAGED)
        return fail(STATUS_INVALID_VALUE, "%p is managed memory, which a kernel uses as it is",
                    hostPointer);
    *devicePointer = HANDLE_KEY(hostPointer);
    return STATUS_OK;
}

/* `region` is NULL for pageable memory, which gets each attribute's empty value. */
static enum status attribute_store(void *value, CUpointer_attribute attribute, CUdeviceptr pointer,
                                   const struct region *region)
{
    const struct context *context = region ? region->object.context : NULL;
    const bool is_managed = region && region->kind == REGION_MANAGED;
    const bool is_on_host = !region || region_is_on_host(region);
    uint64_t *wide = value;
    int *narrow = value;

    REQUIRE(value);
    switch (attribute) {
    case CU_POINTER_ATTRIBUTE_CONTEXT:
        *wide = context_key(context);
        break;
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        *narrow = !region                     ? 0
                  : is_on_host && !is_managed ? CU_MEMORYTYPE_HOST
                                              : CU_MEMORYTYPE_DEVICE;
        break;
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
        *wide = region ? pointer : 0;
        break;
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
        *wide = is_on_host ? pointer : 0;
        break;
    case CU_POINTER_ATTRIBUTE_BUFFER_ID:
        *wide = region ? region->id : 0;
        break;
    case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS:
    case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
        *narrow = 0;
        break;
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
        *narrow = is_managed;
        break;
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        *narrow = context ? context->adapter->cuda_ordinal : region ? 0 : CU_DEVICE_INVALID;
        break;
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        *wide = region ? region->address : 0;
        break;
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
        *wide = region ? region->size : 0;
        break;
    case CU_POINTER_ATTRIBUTE_MAPPED:
        *narrow = region != NULL;
        break;
    default:
        return fail(STATUS_INVALID_VALUE, "%u is not a pointer attribute that cuemu provides",
                    attribute);
    }
    return STATUS_OK;
}

enum status impl_cuPointerGetAttribute(void *value, CUpointer_attribute attribute,
                                       CUdeviceptr pointer)
{
    const struct region *region = memory_at(pointer);

    if (!region)
        return fail(STATUS_INVALID_VALUE, "%#llx is not within memory that CUDA knows", pointer);
    if (attribute == CU_POINTER_ATTRIBUTE_HOST_POINTER && !region_is_on_host(region))
        return fail(STATUS_INVALID_VALUE, "%#llx is device memory, which has no host pointer",
                    pointer);
    return attribute_store(value, attribute, pointer, region);
}

enum status impl_cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes,
                                        void **values, CUdeviceptr pointer)
{
    REQUIRE(attributes);
    REQUIRE(values);
    for (unsigned i = 0; i < count; i++)
        TRY(attribute_store(values[i], attributes[i], pointer, memory_at(pointer)));
    return STATUS_OK;
}
