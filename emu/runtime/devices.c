/* Choosing a device, and its settings. */
#include "gpu/thread.h"
#include "runtime/bodies.h"

enum status impl_cudaGetDriverEntryPointByVersion(const char *symbol, void **function,
                                                  unsigned version, unsigned long long flags,
                                                  enum cudaDriverEntryPointQueryResult *result)
{
    const bool is_per_thread = stream_key_from_handle(NULL) != 0;

    if (flags == cudaEnableDefault && is_per_thread)
        flags = cudaEnablePerThreadDefaultStream;
    return impl_cuGetProcAddress(symbol, function, (int)min_u64(version, INT_MAX), flags,
                                 (CUdriverProcAddressQueryResult *)result);
}

enum status impl_cudaGetDriverEntryPoint(const char *symbol, void **function,
                                         unsigned long long flags,
                                         enum cudaDriverEntryPointQueryResult *result)
{
    return impl_cudaGetDriverEntryPointByVersion(symbol, function, CUDART_VERSION, flags, result);
}

/* Programs read the count without looking at the code, so it is 0 when there is no device. */
enum status impl_cudaGetDeviceCount(int *count)
{
    TRY(impl_cuDeviceGetCount(count));
    return driver_initialize();
}

enum status impl_cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    return impl_cuDeviceGetAttribute(value, (CUdevice_attribute)attribute, device);
}

/* The devices are all alike, so the first matches as well as any. */
enum status impl_cudaChooseDevice(int *device, const struct cudaDeviceProp *properties)
{
    REQUIRE(properties);
    return impl_cuDeviceGet(device, 0);
}

/* Host memory is always mapped, so that flag is never kept and always reported. */
static enum status flags_set(int device, unsigned flags)
{
    return impl_cuDevicePrimaryCtxSetFlags(device, flags & ~(unsigned)cudaDeviceMapHost);
}

enum status impl_cudaInitDevice(int device, unsigned deviceFlags, unsigned flags)
{
    struct context *primary;

    if (flags & cudaInitDeviceFlagsAreValid)
        TRY(flags_set(device, deviceFlags));
    return primary_keep_for_runtime(device, &primary);
}

enum status impl_cudaSetDevice(int device)
{
    return runtime_select_device(device);
}

enum status impl_cudaGetDevice(int *device)
{
    REQUIRE(device);
    *device = runtime_device();
    return STATUS_OK;
}

enum status impl_cudaSetValidDevices(int *devices, int count)
{
    struct adapter *adapter;

    TRY(choice_check("number of devices", count, adapter_cuda_count()));
    for (int i = 0; i < count; i++) {
        REQUIRE(devices);
        TRY(device_find(devices[i], &adapter));
    }
    runtime_prefer_device(count > 0 ? devices[0] : 0);
    return STATUS_OK;
}

enum status impl_cudaSetDeviceFlags(unsigned flags)
{
    return flags_set(runtime_device(), flags);
}

enum status impl_cudaGetDeviceFlags(unsigned *flags)
{
    struct context *context = context_top();

    REQUIRE(flags);
    if (!context)
        TRY(primary_find(runtime_device(), &context));
    *flags = context->flags | cudaDeviceMapHost;
    return STATUS_OK;
}

enum status impl_cudaDeviceReset(void)
{
    return primary_reset(runtime_device());
}

enum status impl_cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    return impl_cuCtxSetLimit((CUlimit)limit, value);
}

enum status impl_cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    return impl_cuCtxGetLimit(value, (CUlimit)limit);
}

enum status impl_cudaDeviceSetCacheConfig(enum cudaFuncCache config)
{
    return impl_cuCtxSetCacheConfig((CUfunc_cache)config);
}

enum status impl_cudaDeviceGetCacheConfig(enum cudaFuncCache *config)
{
    return impl_cuCtxGetCacheConfig((CUfunc_cache *)config);
}

enum status impl_cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config)
{
    return impl_cuCtxSetSharedMemConfig((CUsharedconfig)config);
}

enum status impl_cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config)
{
    return impl_cuCtxGetSharedMemConfig((CUsharedconfig *)config);
}

enum status impl_cudaDeviceEnablePeerAccess(int peer, unsigned flags)
{
    struct context *primary;

    TRY(primary_keep_for_runtime(peer, &primary));
    return impl_cuCtxEnablePeerAccess(HANDLE_POINTER(context_key(primary)), flags);
}

enum status impl_cudaDeviceDisablePeerAccess(int peer)
{
    struct context *primary;

    TRY(primary_find(peer, &primary));
    return impl_cuCtxDisablePeerAccess(HANDLE_POINTER(context_key(primary)));
}

enum status impl_cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device,
                                           int peer)
{
    return impl_cuDeviceGetP2PAttribute(value, (CUdevice_P2PAttribute)attribute, device, peer);
}

/* Documented: with no profiler attached, starting and stopping have no effect. */
enum status impl_cudaProfilerStart(void)
{
    return STATUS_OK;
}
