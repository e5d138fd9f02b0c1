#include "cuda/support.h"

#include <stdio.h>

Test(devices, driver_calls_need_init)
{
    int number;
    CUcontext context;
    CUdeviceptr pointer;

    SUCCEEDS(cuDriverGetVersion(&number));
    EXPECT(number / 1000, 13);
    EXPECT(cuDriverGetVersion(NULL), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuDeviceGetCount(&number), CUDA_ERROR_NOT_INITIALIZED);
    EXPECT(cuCtxGetCurrent(&context), CUDA_ERROR_NOT_INITIALIZED);
    EXPECT(cuMemAlloc(&pointer, 1), CUDA_ERROR_NOT_INITIALIZED);
    EXPECT(cuInit(1), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cudaGetDeviceCount(&number));
    SUCCEEDS(cuDeviceGetCount(&number));
    EXPECT(number, 1);
    EXPECT(cuMemAlloc(&pointer, 1), CUDA_ERROR_INVALID_CONTEXT);
}

Test(devices, runtime_queries)
{
    struct cudaDeviceProp properties = {.major = 3};
    int number = -1;

    SUCCEEDS(cudaRuntimeGetVersion(&number));
    EXPECT(number, CUDART_VERSION);
    SUCCEEDS(cudaDriverGetVersion(&number));
    EXPECT(cudaRuntimeGetVersion(NULL), cudaErrorInvalidValue);
    EXPECT(cudaGetDeviceCount(NULL), cudaErrorInvalidValue);
    SUCCEEDS(cudaGetDevice(&number));
    EXPECT(number, 0);
    EXPECT(cudaGetDevice(NULL), cudaErrorInvalidValue);
    EXPECT(cudaSetDevice(-1), cudaErrorInvalidDevice);
    EXPECT(cudaSetDevice(1), cudaErrorInvalidDevice);
    SUCCEEDS(cudaChooseDevice(&number, &properties));
    EXPECT(number, 0);
    EXPECT(cudaChooseDevice(&number, NULL), cudaErrorInvalidValue);
    EXPECT(cudaGetDeviceProperties(&properties, 1), cudaErrorInvalidDevice);
    EXPECT(cudaGetDeviceProperties(NULL, 0), cudaErrorInvalidValue);
    EXPECT(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 1), cudaErrorInvalidDevice);
    EXPECT(cudaDeviceGetAttribute(&number, 0, 0), cudaErrorInvalidValue);
    EXPECT(cudaDeviceGetAttribute(&number, 5000, 0), cudaErrorInvalidValue);
    EXPECT(cudaDeviceGetAttribute(NULL, cudaDevAttrWarpSize, 0), cudaErrorInvalidValue);
    SUCCEEDS(cudaSetValidDevices(NULL, 0));
    SUCCEEDS(cudaSetValidDevices((int[]){0}, 1));
    EXPECT(cudaSetValidDevices((int[]){3}, 1), cudaErrorInvalidDevice);
    EXPECT(cudaSetValidDevices(NULL, 1), cudaErrorInvalidValue);
    EXPECT(cudaSetValidDevices((int[]){0}, -1), cudaErrorInvalidValue);
}

Test(devices, properties_agree_with_attributes)
{
    struct cudaDeviceProp p;

    SUCCEEDS(cudaGetDeviceProperties(&p, 0));
    const struct {
        enum cudaDeviceAttr attribute;
        size_t property, expected;
    } rows[] = {
        {cudaDevAttrWarpSize, p.warpSize, 32},
        {cudaDevAttrMaxThreadsPerBlock, p.maxThreadsPerBlock, 1024},
        {cudaDevAttrMaxBlockDimZ, p.maxThreadsDim[2], 64},
        {cudaDevAttrMaxGridDimX, p.maxGridSize[0], INT_MAX},
        {cudaDevAttrMaxGridDimY, p.maxGridSize[1], 65535},
        {cudaDevAttrMaxSharedMemoryPerBlock, p.sharedMemPerBlock, 49152},
        {cudaDevAttrTotalConstantMemory, p.totalConstMem, 65536},
        {cudaDevAttrMaxPitch, p.memPitch, INT_MAX},
        {cudaDevAttrTextureAlignment, p.textureAlignment, 512},
        {cudaDevAttrTexturePitchAlignment, p.texturePitchAlignment, 32},
        {cudaDevAttrMaxTexture2DHeight, p.maxTexture2D[1], 65536},
        {cudaDevAttrMaxTexture3DDepth, p.maxTexture3D[2], 16384},
        {cudaDevAttrMaxTexture2DLayeredLayers, p.maxTexture2DLayered[2], 2048},
        {cudaDevAttrUnifiedAddressing, p.unifiedAddressing, 1},
        {cudaDevAttrManagedMemory, p.managedMemory, 1},
        {cudaDevAttrCanMapHostMemory, p.canMapHostMemory, 1},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        int runtime = -1, driver = -1;

        SUCCEEDS(cudaDeviceGetAttribute(&runtime, rows[i].attribute, 0));
        SUCCEEDS(cuDeviceGetAttribute(&driver, (CUdevice_attribute)rows[i].attribute, 0));
        EXPECT(runtime, rows[i].expected);
        EXPECT(driver, rows[i].expected);
        EXPECT(rows[i].property, rows[i].expected);
    }
}

Test(devices, both_apis_describe_the_same_device)
{
    struct cudaDeviceProp properties;
    CUdevprop old;
    CUuuid uuid;
    char text[256], bus[32];
    size_t bytes;
    int major, minor, device = -1;

    SUCCEEDS(cudaGetDeviceProperties(&properties, 0));
    SUCCEEDS(cuDeviceGetName(text, sizeof text, 0));
    cr_expect_str_eq(text, properties.name);
    SUCCEEDS(cuDeviceGetName(text, 4, 0));
    EXPECT(strlen(text), 3);
    SUCCEEDS(cuDeviceTotalMem(&bytes, 0));
    EXPECT(bytes, properties.totalGlobalMem);
    SUCCEEDS(cuDeviceComputeCapability(&major, &minor, 0));
    EXPECT(major * 10 + minor, properties.major * 10 + properties.minor);
    SUCCEEDS(cuDeviceGetUuid(&uuid, 0));
    EXPECT_BYTES(&uuid, &properties.uuid, sizeof uuid);
    SUCCEEDS(cuDeviceGetProperties(&old, 0));
    EXPECT(old.SIMDWidth, 32);
    EXPECT(old.maxThreadsDim[2], 64);

    snprintf(bus, sizeof bus, "%04X:%02X:%02X.0", properties.pciDomainID, properties.pciBusID,
             properties.pciDeviceID);
    SUCCEEDS(cudaDeviceGetPCIBusId(text, sizeof text, 0));
    cr_expect_str_eq(text, bus);
    SUCCEEDS(cuDeviceGetByPCIBusId(&device, bus));
    EXPECT(device, 0);
    EXPECT(cudaDeviceGetByPCIBusId(&device, "0007:77:07.0"), cudaErrorInvalidDevice);
    EXPECT(cudaDeviceGetByPCIBusId(&device, "nonsense"), cudaErrorInvalidValue);
    EXPECT(cuDeviceGetPCIBusId(text, 4, 0), CUDA_ERROR_INVALID_VALUE);
}

Test(devices, driver_refuses_bad_queries)
{
    char text[8];
    int number;

    SUCCEEDS(cuInit(0));
    EXPECT(cuDeviceGet(&number, 1), CUDA_ERROR_INVALID_DEVICE);
    EXPECT(cuDeviceGet(&number, -1), CUDA_ERROR_INVALID_DEVICE);
    EXPECT(cuDeviceGet(NULL, 0), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuDeviceGetCount(NULL), CUDA_ERROR_INVALID_VALUE);

    EXPECT(cuDeviceGetName(text, 8, 1), CUDA_ERROR_INVALID_DEVICE);
    EXPECT(cuDeviceTotalMem(NULL, 0), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuDeviceGetAttribute(&number, 0, 0), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuDeviceGetAttribute(&number, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 1),
           CUDA_ERROR_INVALID_DEVICE);
}

Test(devices, flags)
{
    unsigned flags = 99;

    SUCCEEDS(cudaGetDeviceFlags(&flags));
    EXPECT(flags, cudaDeviceMapHost);
    SUCCEEDS(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    SUCCEEDS(cudaFree(NULL));
    SUCCEEDS(cudaGetDeviceFlags(&flags));
    EXPECT(flags, cudaDeviceScheduleBlockingSync | cudaDeviceMapHost);
    SUCCEEDS(cudaSetDeviceFlags(cudaDeviceScheduleYield | cudaDeviceMapHost));
    SUCCEEDS(cudaGetDeviceFlags(&flags));
    EXPECT(flags, cudaDeviceScheduleYield | cudaDeviceMapHost);
    EXPECT(cudaSetDeviceFlags(3), cudaErrorInvalidValue);
    EXPECT(cudaSetDeviceFlags(0x100), cudaErrorInvalidValue);
    SUCCEEDS(cudaDeviceReset());
    SUCCEEDS(cudaFree(NULL));
    SUCCEEDS(cudaGetDeviceFlags(&flags));
    EXPECT(flags, cudaDeviceMapHost);
    SUCCEEDS(cudaInitDevice(0, cudaDeviceScheduleSpin, cudaInitDeviceFlagsAreValid));
    SUCCEEDS(cudaGetDeviceFlags(&flags));
    EXPECT(flags, cudaDeviceScheduleSpin | cudaDeviceMapHost);
    EXPECT(cudaInitDevice(1, 0, 0), cudaErrorInvalidDevice);
}

Test(devices, limits_and_preferences)
{
    enum cudaFuncCache cache;
    enum cudaSharedMemConfig banks;
    size_t value;
    int least, greatest;

    SUCCEEDS(cudaDeviceGetLimit(&value, cudaLimitStackSize));
    EXPECT(value, 1024);
    SUCCEEDS(cudaDeviceGetLimit(&value, cudaLimitMallocHeapSize));
    EXPECT(value, 8 << 20);
    SUCCEEDS(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    SUCCEEDS(cuCtxGetLimit(&value, CU_LIMIT_STACK_SIZE));
    EXPECT(value, 4096);
    SUCCEEDS(cuCtxSetLimit(CU_LIMIT_MALLOC_HEAP_SIZE, 32 << 20));
    SUCCEEDS(cudaDeviceGetLimit(&value, cudaLimitMallocHeapSize));
    EXPECT(value, 32 << 20);
    EXPECT(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 30), cudaErrorInvalidValue);
    EXPECT(cudaDeviceGetLimit(&value, 99), cudaErrorInvalidValue);
    EXPECT(cudaDeviceSetLimit(99, 1), cudaErrorInvalidValue);
    EXPECT(cuCtxGetLimit(&value, 99), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cudaDeviceGetLimit(&value, cudaLimitDevRuntimeSyncDepth), cudaErrorUnsupportedLimit);
    EXPECT(cudaDeviceGetLimit(NULL, cudaLimitStackSize), cudaErrorInvalidValue);

    SUCCEEDS(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    SUCCEEDS(cudaDeviceGetCacheConfig(&cache));
    EXPECT(cache, cudaFuncCachePreferL1);
    EXPECT(cudaDeviceSetCacheConfig(4), cudaErrorInvalidValue);
    SUCCEEDS(cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte));
    SUCCEEDS(cudaDeviceGetSharedMemConfig(&banks));
    EXPECT(banks, cudaSharedMemBankSizeFourByte);
    EXPECT(cudaDeviceSetSharedMemConfig(3), cudaErrorInvalidValue);
    SUCCEEDS(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    EXPECT(least, 0);
    EXPECT(greatest, -5);
    SUCCEEDS(cudaDeviceGetStreamPriorityRange(NULL, NULL));
}

Test(devices, a_device_is_not_its_own_peer)
{
    int number = 1;

    SUCCEEDS(cudaDeviceCanAccessPeer(&number, 0, 0));
    EXPECT(number, 0);
    EXPECT(cudaDeviceCanAccessPeer(&number, 0, 1), cudaErrorInvalidDevice);
    EXPECT(cudaDeviceEnablePeerAccess(0, 0), cudaErrorPeerAccessUnsupported);
    EXPECT(cudaDeviceEnablePeerAccess(1, 0), cudaErrorInvalidDevice);
    EXPECT(cudaDeviceDisablePeerAccess(0), cudaErrorPeerAccessNotEnabled);
    EXPECT(cudaDeviceGetP2PAttribute(&number, cudaDevP2PAttrAccessSupported, 0, 0),
           cudaErrorInvalidDevice);

    CUcontext first = context_open();
    context_open();
    EXPECT(cuCtxEnablePeerAccess(first, 0), CUDA_ERROR_PEER_ACCESS_UNSUPPORTED);
    EXPECT(cuCtxEnablePeerAccess(first, 1), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuCtxEnablePeerAccess(NULL, 0), CUDA_ERROR_INVALID_CONTEXT);
    EXPECT(cuCtxDisablePeerAccess(first), CUDA_ERROR_PEER_ACCESS_NOT_ENABLED);
}

static void *entry_point(const char *name, int version, cuuint64_t flags,
                         CUdriverProcAddressQueryResult expected)
{
    CUdriverProcAddressQueryResult result = 9;
    void *function = &result;

    SUCCEEDS(cuGetProcAddress(name, &function, version, flags, &result));
    EXPECT(result, expected);
    EXPECT(function != NULL, expected == CU_GET_PROC_ADDRESS_SUCCESS);
    return function;
}

Test(devices, entry_points_by_name_and_version)
{
    CUresult (*allocate)(CUdeviceptr *, size_t) = entry_point("cuMemAlloc", 13000, 0, 0);
    CUresult (*create)(CUcontext *, void *, unsigned, CUdevice) =
        entry_point("cuCtxCreate", 13000, 0, 0);
    CUcontext context;
    CUdeviceptr pointer;
    void *function;

    SUCCEEDS(cuInit(0));
    SUCCEEDS(create(&context, NULL, 0, 0));
    SUCCEEDS(allocate(&pointer, 16));
    SUCCEEDS(cuMemFree(pointer));
    EXPECT(entry_point("cuMemAlloc", 3020, 0, 0), allocate);
    EXPECT(entry_point("cuMemAlloc", 3010, 0, 0) != allocate, true);
    EXPECT(entry_point("cuMemAlloc", 13000, 2, 0), allocate);
    EXPECT(entry_point("cuLaunchKernel", 13000, 2, 0) != entry_point("cuLaunchKernel", 13000, 1, 0),
           true);
    entry_point("cuLaunchKernel", 3000, 0, CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT);
    entry_point("cuMemAlloc_v2", 13000, 0, CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
    entry_point("cuNothing", 13000, 0, CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
    EXPECT(cuGetProcAddress("cuInit", &function, 99000, 0, NULL), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuGetProcAddress("cuInit", &function, 13000, 4, NULL), CUDA_ERROR_INVALID_VALUE);

    SUCCEEDS(
        cudaGetDriverEntryPointByVersion("cuMemAlloc", &function, 12000, cudaEnableDefault, NULL));
    EXPECT(function, allocate);
}
