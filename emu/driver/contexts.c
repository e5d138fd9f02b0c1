/* Contexts, their stack and their settings. */
#include "driver/attributes.h"
#include "driver/bodies.h"
#include "gpu/thread.h"

enum { API_VERSION_32_BIT = 3010, API_VERSION = 3020 };

/* NULL names this thread's. */
static enum status context_named(CUcontext handle, struct context **context)
{
    if (!handle)
        return context_find_top(context);
    return context_find(HANDLE_KEY(handle), context);
}

enum status impl_cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device)
{
    struct context *primary;

    REQUIRE(context);
    TRY(primary_retain(device, &primary));
    *context = HANDLE_POINTER(context_key(primary));
    return STATUS_OK;
}

enum status impl_cuDevicePrimaryCtxRelease(CUdevice device)
{
    return primary_release(device);
}

enum status impl_cuDevicePrimaryCtxReset(CUdevice device)
{
    return primary_reset(device);
}

enum status impl_cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags)
{
    struct context *primary;

    TRY(primary_find(device, &primary));
    TRY(context_check_flags(flags));
    TRY(flags_check(flags, CU_CTX_FLAGS_MASK & ~CU_CTX_MAP_HOST));
    primary->flags = flags;
    return STATUS_OK;
}

enum status impl_cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *active)
{
    struct context *primary;

    REQUIRE(flags);
    REQUIRE(active);
    TRY(primary_find(device, &primary));
    *flags = primary->flags;
    *active = primary->id != 0;
    return STATUS_OK;
}

enum status impl_cuCtxCreate(CUcontext *context, unsigned flags, CUdevice device)
{
    struct context *created;

    REQUIRE(context);
    TRY(context_push_new(device, flags, &created));
    *context = HANDLE_POINTER(context_key(created));
    return STATUS_OK;
}

enum status impl_cuCtxCreate_v3(CUcontext *context, struct CUexecAffinityParam_st *affinities,
                                int count, unsigned flags, CUdevice device)
{
    if (affinities && count > 0)
        return fail(STATUS_NOT_SUPPORTED, "execution affinity is not provided");
    return impl_cuCtxCreate(context, flags, device);
}

enum status impl_cuCtxCreate_v4(CUcontext *context, CUctxCreateParams *parameters, unsigned flags,
                                CUdevice device)
{
    if (!parameters)
        return impl_cuCtxCreate(context, flags, device);
    if (parameters->cigParams)
        return fail(STATUS_NOT_SUPPORTED, "CUDA in Graphics is not provided");
    return impl_cuCtxCreate_v3(context, parameters->execAffinityParams,
                               parameters->numExecAffinityParams, flags, device);
}

enum status impl_cuCtxDestroy(CUcontext context)
{
    REQUIRE(context);
    return context_destroy(HANDLE_KEY(context));
}

enum status impl_cuCtxAttach(CUcontext *context, unsigned flags)
{
    REQUIRE(context);
    TRY(flags_check(flags, 0));
    context_current()->attach_count++;
    return impl_cuCtxGetCurrent(context);
}

enum status impl_cuCtxDetach(CUcontext context)
{
    struct context *found;

    REQUIRE(context);
    TRY(context_named(context, &found));
    if (found != context_top())
        return fail(STATUS_INVALID_CONTEXT, "only the current context can be detached");
    if (found->attach_count == 0)
        return impl_cuCtxDestroy(context);
    found->attach_count--;
    return STATUS_OK;
}

enum status impl_cuCtxPushCurrent(CUcontext context)
{
    REQUIRE(context);
    return context_push(HANDLE_KEY(context));
}

enum status impl_cuCtxPopCurrent(CUcontext *context)
{
    uint64_t key;

    TRY(context_pop(&key));
    if (context)
        *context = HANDLE_POINTER(key);
    return STATUS_OK;
}

enum status impl_cuCtxSetCurrent(CUcontext context)
{
    return context_replace_top(HANDLE_KEY(context));
}

enum status impl_cuCtxGetCurrent(CUcontext *context)
{
    REQUIRE(context);
    *context = HANDLE_POINTER(context_top_key());
    return STATUS_OK;
}

enum status impl_cuCtxGetDevice_v2(CUdevice *device, CUcontext context)
{
    struct context *found;

    TRY(context_named(context, &found));
    REQUIRE(device);
    *device = found->adapter->cuda_ordinal;
    return STATUS_OK;
}

enum status impl_cuCtxGetDevice(CUdevice *device)
{
    return impl_cuCtxGetDevice_v2(device, NULL);
}

enum status impl_cuCtxGetFlags(unsigned *flags)
{
    struct context *found;

    TRY(context_find_top(&found));
    REQUIRE(flags);
    *flags = found->flags;
    return STATUS_OK;
}

enum status impl_cuCtxGetId(CUcontext context, unsigned long long *id)
{
    struct context *found;

    TRY(context_named(context, &found));
    REQUIRE(id);
    *id = found->id;
    return STATUS_OK;
}

enum status impl_cuCtxGetApiVersion(CUcontext context, unsigned *version)
{
    struct context *found;

    TRY(context_named(context, &found));
    REQUIRE(version);
    *version = found->is_32_bit ? API_VERSION_32_BIT : API_VERSION;
    return STATUS_OK;
}

enum status impl_cuCtxSynchronize(void)
{
    return context_synchronize(context_current());
}

enum status impl_cuCtxSynchronize_v2(CUcontext context)
{
    struct context *found;

    TRY(context_named(context, &found));
    return context_synchronize(found);
}

enum status impl_cuCtxSetCacheConfig(CUfunc_cache config)
{
    TRY(choice_check("cache preference", config, CU_FUNC_CACHE_PREFER_EQUAL));
    context_current()->cache_config = config;
    return STATUS_OK;
}

enum status impl_cuCtxGetCacheConfig(CUfunc_cache *config)
{
    REQUIRE(config);
    *config = context_current()->cache_config;
    return STATUS_OK;
}

/* The device's banks have a fixed size, so it accepts the preference and ignores it. */
enum status impl_cuCtxSetSharedMemConfig(CUsharedconfig config)
{
    return choice_check("bank size", config, CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE);
}

enum status impl_cuCtxGetSharedMemConfig(CUsharedconfig *config)
{
    REQUIRE(config);
    *config = CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE;
    return STATUS_OK;
}

enum status impl_cuCtxGetStreamPriorityRange(int *least, int *greatest)
{
    if (least)
        *least = 0;
    if (greatest)
        *greatest = GREATEST_PRIORITY;
    return STATUS_OK;
}

enum status impl_cuCtxEnablePeerAccess(CUcontext peer, unsigned flags)
{
    struct context *context = context_current(), *other;

    TRY(flags_check(flags, 0));
    TRY(context_find(HANDLE_KEY(peer), &other));

    const int ordinal = other->adapter->cuda_ordinal;
    if (other->adapter == context->adapter)
        return fail(STATUS_PEER_UNSUPPORTED, "device %d is not its own peer", ordinal);
    if (context_has_peer(context, other))
        return fail(STATUS_PEER_ALREADY_ENABLED, "access to device %d is enabled already", ordinal);
    context->peers |= 1u << ordinal;
    return STATUS_OK;
}

enum status impl_cuCtxDisablePeerAccess(CUcontext peer)
{
    struct context *context = context_current(), *other;

    TRY(context_find(HANDLE_KEY(peer), &other));

    const int ordinal = other->adapter->cuda_ordinal;
    if (!context_has_peer(context, other))
        return fail(STATUS_PEER_NOT_ENABLED, "access to device %d is not enabled", ordinal);
    queue_run(&context->everything);
    context->peers &= ~(1u << ordinal);
    return STATUS_OK;
}
