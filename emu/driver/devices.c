/* Start-up, and questions about devices. */
#include "driver/attributes.h"
#include "driver/bodies.h"
#include "gpu/limits.h"
#include "gpu/thread.h"

#include <stdio.h>

enum status impl_cuInit(unsigned flags)
{
    TRY(flags_check(flags, 0));
    return driver_initialize();
}

enum status impl_cuDriverGetVersion(int *version)
{
    REQUIRE(version);
    *version = CUDA_VERSION;
    return STATUS_OK;
}

enum status impl_cuDeviceGet(CUdevice *device, int ordinal)
{
    struct adapter *adapter;

    REQUIRE(device);
    TRY(device_find(ordinal, &adapter));
    *device = ordinal;
    return STATUS_OK;
}

enum status impl_cuDeviceGetCount(int *count)
{
    REQUIRE(count);
    *count = (int)adapter_cuda_count();
    return STATUS_OK;
}

static enum status room_check(const char *text, int size)
{
    return text && size > 0
               ? STATUS_OK
               : fail(STATUS_INVALID_VALUE, "the buffer is NULL, or has no room (%d bytes)", size);
}

enum status impl_cuDeviceGetName(char *name, int size, CUdevice device)
{
    struct adapter *adapter;

    TRY(room_check(name, size));
    TRY(device_find(device, &adapter));
    snprintf(name, (size_t)size, "%s", adapter->description);
    return STATUS_OK;
}

enum status impl_cuDeviceGetUuid(CUuuid *uuid, CUdevice device)
{
    struct adapter *adapter;

    REQUIRE(uuid);
    TRY(device_find(device, &adapter));
    *uuid = (CUuuid){"cuemu"};
    memcpy(uuid->bytes + sizeof adapter->luid, &adapter->luid, sizeof adapter->luid);
    return STATUS_OK;
}

enum status impl_cuDeviceGetLuid(char *luid, unsigned *nodeMask, CUdevice device)
{
    struct adapter *adapter;

    REQUIRE(luid);
    REQUIRE(nodeMask);
    TRY(device_find(device, &adapter));
    memcpy(luid, &adapter->luid, sizeof adapter->luid);
    *nodeMask = 1;
    return STATUS_OK;
}

enum status impl_cuDeviceGetPCIBusId(char *text, int size, CUdevice device)
{
    int bus;

    TRY(room_check(text, size));
    TRY(impl_cuDeviceGetAttribute(&bus, CU_DEVICE_ATTRIBUTE_PCI_BUS_ID, device));

    const int length = snprintf(text, (size_t)size, "0000:%02X:00.0", (unsigned)bus);
    return length < size
               ? STATUS_OK
               : fail(STATUS_INVALID_VALUE, "a bus id needs %d bytes, not %d", length + 1, size);
}

enum status impl_cuDeviceGetByPCIBusId(CUdevice *device, const char *text)
{
    unsigned domain = 0, bus, slot;

    REQUIRE(device);
    REQUIRE(text);
    if (sscanf(text, "%8x:%2x:%2x", &domain, &bus, &slot) != 3) {
        domain = 0;
        if (sscanf(text, "%2x:%2x", &bus, &slot) != 2)
            return fail(STATUS_INVALID_VALUE, "'%.40s' is not [domain:]bus:device[.function]",
                        text);
    }
    for (int ordinal = 0; domain == 0 && slot == 0 && adapter_from_ordinal(ordinal); ordinal++) {
        if (device_attribute(adapter_from_ordinal(ordinal), CU_DEVICE_ATTRIBUTE_PCI_BUS_ID) ==
            (int)bus) {
            *device = ordinal;
            return STATUS_OK;
        }
    }
    return fail(STATUS_INVALID_DEVICE, "no CUDA device is at %.40s", text);
}

enum status impl_cuDeviceTotalMem(size_t *bytes, CUdevice device)
{
    struct adapter *adapter;

    REQUIRE(bytes);
    TRY(device_find(device, &adapter));
    *bytes = adapter_total_bytes();
    return STATUS_OK;
}

enum status impl_cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device)
{
    struct adapter *adapter;

    REQUIRE(value);
    TRY(device_find(device, &adapter));
    if (attribute == 0 || attribute >= CU_DEVICE_ATTRIBUTE_MAX)
        return fail(STATUS_INVALID_VALUE, "%u is not a device attribute", attribute);
    *value = device_attribute(adapter, attribute);
    return STATUS_OK;
}

enum status impl_cuDeviceGetProperties(CUdevprop *properties, CUdevice device)
{
    struct adapter *adapter;

    REQUIRE(properties);
    TRY(device_find(device, &adapter));
    *properties = (CUdevprop){
        .maxThreadsPerBlock = MOST_BLOCK_THREADS,
        .maxThreadsDim = {LARGEST_BLOCK_XY, LARGEST_BLOCK_XY, LARGEST_BLOCK_Z},
        .maxGridSize = {LARGEST_GRID_X, LARGEST_GRID_YZ, LARGEST_GRID_YZ},
        .sharedMemPerBlock = SHARED_BYTES,
        .totalConstantMemory = device_attribute(adapter, CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY),
        .SIMDWidth = WARP_SIZE,
        .memPitch = LARGEST_PITCH,
        .regsPerBlock = MULTIPROCESSOR_REGISTERS,
        .clockRate = device_attribute(adapter, CU_DEVICE_ATTRIBUTE_CLOCK_RATE),
        .textureAlign = TEXTURE_ALIGNMENT,
    };
    return STATUS_OK;
}

enum status impl_cuDeviceComputeCapability(int *major, int *minor, CUdevice device)
{
    REQUIRE(major);
    REQUIRE(minor);
    TRY(impl_cuDeviceGetAttribute(major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device));
    return impl_cuDeviceGetAttribute(minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
}

enum status impl_cuDeviceCanAccessPeer(int *canAccess, CUdevice device, CUdevice peer)
{
    struct adapter *first, *second;

    REQUIRE(canAccess);
    TRY(device_find(device, &first));
    TRY(device_find(peer, &second));
    *canAccess = first != second;
    return STATUS_OK;
}

enum status impl_cuDeviceGetP2PAttribute(int *value, CUdevice_P2PAttribute attribute,
                                         CUdevice device, CUdevice peer)
{
    int are_two;

    REQUIRE(value);
    TRY(impl_cuDeviceCanAccessPeer(&are_two, device, peer));
    if (!are_two)
        return fail(STATUS_INVALID_DEVICE, "device %d is not its own peer", device);
    if (attribute == 0 || attribute > CU_DEVICE_P2P_ATTRIBUTE_ONLY_PARTIAL_NATIVE_ATOMIC_SUPPORTED)
        return fail(STATUS_INVALID_VALUE, "%u is not an attribute of a link", attribute);
    *value = attribute >= CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED &&
             attribute <= CU_DEVICE_P2P_ATTRIBUTE_CUDA_ARRAY_ACCESS_SUPPORTED;
    return STATUS_OK;
}
