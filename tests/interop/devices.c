/* Finding the CUDA device behind Direct3D's, and binding the two. */
#include "rig/rig.h"

#include <stdio.h>

/* Direct3D's order differs from CUDA's, and its first adapter has no CUDA at all. */
static void machine_open(unsigned adapter, unsigned traits)
{
    cr_assert(cuemu_set_options("adapters=integrated,cuda1,cuda0"));
    rig_reopen_device(adapter, traits);
    if (flavour.library != RUNTIME)
        DO(cuInit(0));
}

static void *adapter_argument(void)
{
    return flavour.version == 9 ? device.adapter_name : device.adapter;
}

FLAVOURED(get_device, follows_cudas_order, GRAPHICS | BARE)
{
    int ordinal = 7;

    machine_open(0, 0);
    EXPECT(call_get_device(&ordinal, adapter_argument()),
           by_library(UNKNOWN, flavour.version == 11 ? NO_DEVICE : NOT_FOUND));
    cr_expect_eq(ordinal, 7);
    for (int adapter = 1; adapter <= 2; adapter++) {
        machine_open(adapter, 0);
        DO(call_get_device(&ordinal, adapter_argument()));
        cr_expect_eq(ordinal, 2 - adapter);
    }
}

FLAVOURED(get_device, refuses_bad_arguments, GRAPHICS | BARE)
{
    char nonsense[32] = "\x7f\x01 not a display";
    int ordinal;

    machine_open(1, 0);
    EXPECT(call_get_device(NULL, adapter_argument()), INVALID_VALUE);
    EXPECT(call_get_device(&ordinal, NULL), INVALID_VALUE);
    EXPECT(call_get_device(&ordinal, nonsense), INVALID_VALUE);
}

FLAVOURED(get_devices, counts_and_lists, GRAPHICS | BARE)
{
    machine_open(1, 0);
    for (int list = cudaD3D9DeviceListAll; list <= cudaD3D9DeviceListNextFrame; list++) {
        int ordinals[2] = {7, 7};
        unsigned count = 0;

        DO(call_get_devices(&count, NULL, 0, device.com, list));
        cr_expect_eq(count, 1);
        DO(call_get_devices(&count, ordinals, 0, device.com, list));
        cr_expect_eq(ordinals[0], 7);
        DO(call_get_devices(NULL, ordinals, 2, device.com, list));
        cr_expect(ordinals[0] == 1 && ordinals[1] == 7);
    }
}

FLAVOURED(get_devices, refuses_bad_arguments, GRAPHICS | BARE)
{
    unsigned count;
    int ordinal;

    machine_open(0, 0);
    EXPECT(call_get_devices(&count, &ordinal, 1, NULL, 1), INVALID_VALUE);
    EXPECT(call_get_devices(&count, &ordinal, 1, device.adapter, 1), INVALID_VALUE);
    EXPECT(call_get_devices(&count, &ordinal, 1, device.com, 0), INVALID_VALUE);
    EXPECT(call_get_devices(&count, &ordinal, 1, device.com, 4), INVALID_VALUE);
    EXPECT(call_get_devices(&count, NULL, 1, device.com, 1), INVALID_VALUE);
    EXPECT(call_get_devices(&count, &ordinal, 1, device.com, 1), NO_DEVICE);
}

static void binding_end(void)
{
    CUcontext context;

    if (flavour.library == RUNTIME) {
        DO(cudaDeviceReset());
        return;
    }
    DO(cuCtxGetCurrent(&context));
    DO(cuCtxDestroy(context));
}

FLAVOURED(binding, selects_the_device_and_holds_a_reference, GRAPHICS | BARE)
{
    machine_open(1, 0);
    const unsigned before = com_references(device.com);

    for (int wanted = -1; wanted <= 1; wanted += 2) {
        void *bound = NULL;
        int ordinal = 7;

        DO(call_bind(device.com, wanted));
        DO(cudaGetDevice(&ordinal));
        DO(call_get_bound(&bound));
        cr_expect(ordinal == 1 && bound == device.com);
        cr_expect_eq(com_references(device.com), before + 1);
        binding_end();
        cr_expect_eq(com_references(device.com), before);
    }
}

FLAVOURED(binding, refuses_what_cuda_cannot_use, GRAPHICS | BARE)
{
    machine_open(1, 0);
    EXPECT(call_bind(NULL, -1), INVALID_VALUE);
    EXPECT(call_bind(device.adapter, -1), INVALID_VALUE);
    EXPECT(call_bind(device.com, 0), INVALID_VALUE);
    EXPECT(call_bind(device.com, 9), INVALID_VALUE);
    machine_open(0, 0);
    EXPECT(call_bind(device.com, -1), INVALID_VALUE);
    machine_open(1, REFERENCE_DEVICE);
    EXPECT(call_bind(device.com, -1), INVALID_VALUE);
    if (flavour.version == 9) {
        machine_open(1, SOFTWARE_VERTICES);
        EXPECT(call_bind(device.com, -1), INVALID_VALUE);
    }
}

FLAVOURED(binding, comes_before_any_use_of_the_device, GRAPHICS | RUNTIME_ONLY)
{
    CUcontext context;

    DO(cudaFree(NULL));
    EXPECT(call_bind(device.com, -1), ALREADY_ACTIVE);
    DO(cudaDeviceReset());
    DO(cuCtxCreate(&context, 0, 0));
    EXPECT(call_bind(device.com, -1), ALREADY_ACTIVE);
    DO(cuCtxDestroy(context));
    DO(cudaSetDevice(0));
    EXPECT(call_bind(device.com, -1), OK);
}

FLAVOURED(binding, a_repeat_replaces_the_first, GRAPHICS | RUNTIME_ONLY)
{
    struct device second = device_open(flavour.version, 0, 0);
    const unsigned before = com_references(device.com);
    void *bound = NULL;

    DO(call_bind(device.com, -1));
    DO(call_bind(second.com, -1));
    DO(call_get_bound(&bound));
    cr_expect_eq(bound, second.com);
    cr_expect_eq(com_references(device.com), before);
    device_close(&second);
}

FLAVOURED(binding, passes_on_a_runtime_that_cannot_start, GRAPHICS | RUNTIME_ONLY)
{
    char name[32];

    snprintf(name, sizeof name, "cudaD3D%uSetDirect3DDevice", flavour.version);
    cr_assert(cuemu_fail_call(name, 1, cudaErrorInitializationError));
    EXPECT(call_bind(device.com, -1), NOT_INITIALIZED);
    EXPECT(call_bind(device.com, -1), OK);
}

FLAVOURED(binding, context_creation_checks_its_arguments, GRAPHICS | D3D10 | DRIVER_ONLY | BARE)
{
    CUcontext context = NULL, current = NULL;
    CUdevice ordinal = 7;
    unsigned flags = 0;

    machine_open(1, 0);
    EXPECT(cuD3D10CtxCreate(NULL, &ordinal, 0, device.com), INVALID_VALUE);
    EXPECT(cuD3D10CtxCreateOnDevice(NULL, 0, device.com, 1), INVALID_VALUE);
    EXPECT(cuD3D10CtxCreate(&context, &ordinal, 0x100, device.com), INVALID_VALUE);
    EXPECT(cuD3D10CtxCreateOnDevice(&context, 0x100, device.com, 1), INVALID_VALUE);
    cr_expect(!context && ordinal == 7);
    DO(cuD3D10CtxCreate(&context, &ordinal, CU_CTX_SCHED_YIELD, device.com));
    DO(cuCtxGetCurrent(&current));
    DO(cuCtxGetFlags(&flags));
    cr_expect(current == context && ordinal == 1 && flags & CU_CTX_SCHED_YIELD);
}

FLAVOURED(binding, is_not_made_by_registering, GRAPHICS)
{
    const int unbound =
        flavour.version == 9 ? INVALID_GRAPHICS_CONTEXT : by_library(UNKNOWN, INVALID_CONTEXT);
    void *bound = NULL;

    item_for_pointer(A_BUFFER);
    EXPECT(call_get_bound(NULL), INVALID_VALUE);
    EXPECT(call_get_bound(&bound), unbound);
}

FLAVOURED(binding, is_for_one_version, GRAPHICS | D3D10)
{
    void *bound = NULL;

    DO(call_bind(device.com, -1));
    flavour.version = 9;
    EXPECT(call_get_bound(&bound), INVALID_GRAPHICS_CONTEXT);
    flavour.version = 11;
    EXPECT(call_get_bound(&bound), by_library(UNKNOWN, INVALID_CONTEXT));
}

static int unavailable(void)
{
    return by_library(INVALID_DEVICE, INVALID_CONTEXT);
}

FLAVOURED(unavailable, on_another_adapter_or_an_ineligible_device, BARE)
{
    for (unsigned adapter = 0; adapter <= 2; adapter++) {
        machine_open(adapter, adapter == 2 ? REFERENCE_DEVICE : 0);
        rig_start_cuda();
        EXPECT(call_register(item_create(A_BUFFER), 0), unavailable());
    }
}

FLAVOURED(unavailable, to_legacy_calls_bound_to_another_device, EVERY_FLAVOUR)
{
    struct device other = device_open(flavour.version, 0, 0);

    DO(call_bind(other.com, -1));
    EXPECT(call_register(item_create(A_BUFFER), 0), flavour.is_graphics ? OK : unavailable());
    device_close(&other);
}

FLAVOURED(unavailable, without_the_binding_that_old_cuda_requires, EVERY_FLAVOUR)
{
    struct item *item = item_create(A_BUFFER);

    cr_assert(cuemu_set_options("require_binding=1"));
    EXPECT(call_register(item, 0), unavailable());
    binding_end();
    DO(call_bind(device.com, -1));
    EXPECT(call_register(item, 0), OK);
}

FLAVOURED(device_loss, stops_register_and_map_but_not_tidying_up, EVERY_FLAVOUR)
{
    struct item *mapped = item_for_pointer(A_BUFFER), *registered = item_for_pointer(A_BUFFER);
    struct item *fresh = item_create(A_BUFFER);

    DO(item_map(mapped));
    cr_assert(cuemu_lose_device(device.com));
    cr_expect(FAILED(device.api->present(&device)));
    EXPECT(call_register(fresh, 0), UNKNOWN);
    EXPECT(item_map(registered), UNKNOWN);
    EXPECT(item_unmap(mapped), OK);
    EXPECT(call_unregister(mapped), OK);
}
