/* What every interop call needs of its context, and how contexts and threads share a resource. */
#include "rig/rig.h"

#include <pthread.h>

static void expect_every_call(struct item *item, int code)
{
    void *pointer = NULL;
    cudaArray_t array;
    cudaMipmappedArray_t mipmap;
    size_t value = 0;
    /* Measured: the graphics calls see that the item has no handle before they miss a context. */
    const int by_name = flavour.is_graphics && code == INVALID_CONTEXT ? INVALID_HANDLE : code;

    EXPECT(call_register(item, 0), code);
    EXPECT(call_set_map_flags(item, 0), by_name);
    EXPECT(item_map(item), by_name);
    EXPECT(call_buffer(item, &pointer, NULL), by_name);
    EXPECT(call_array(item, 0, 0, &array), by_name);
    EXPECT(item_unmap(item), by_name);
    EXPECT(call_unregister(item), by_name);
    EXPECT(call_get_bound(&pointer), code);
    if (flavour.is_graphics) {
        EXPECT(call_mipmap(item, &mipmap), by_name);
        return;
    }
    EXPECT(call_size(item, 0, 0, &value), code);
    EXPECT(call_pitch(item, 0, 0, &value, NULL), code);
    EXPECT(call_dimensions(item, 0, 0, &value, NULL, NULL), code);
}

FLAVOURED(contexts, the_driver_needs_init_and_a_context, DRIVER_ONLY | BARE)
{
    int ordinal;

    rig_reopen_device(0, 0);
    struct item *item = item_create(A_BUFFER);
    expect_every_call(item, NOT_INITIALIZED);
    EXPECT(call_get_device(&ordinal, NULL), NOT_INITIALIZED);
    EXPECT(call_get_devices(NULL, &ordinal, 1, device.com, 1), NOT_INITIALIZED);
    EXPECT(call_bind(device.com, -1), NOT_INITIALIZED);
    DO(cuInit(0));
    expect_every_call(item, INVALID_CONTEXT);
}

static void nothing(void *data)
{
    (void)data;
}

FLAVOURED(contexts, an_earlier_launchs_error_comes_from_every_call, EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_TEXTURE);

    cuemu_fail_launch(1);
    cr_assert(cuemu_launch(nothing, NULL, 0, NULL));
    EXPECT(cudaDeviceSynchronize(), LAUNCH_FAILED);
    expect_every_call(item, LAUNCH_FAILED);
    if (flavour.library == RUNTIME)
        EXPECT(call_bind(device.com, -1), LAUNCH_FAILED);
}

FLAVOURED(contexts, the_runtime_keeps_a_failure_as_its_last_error, RUNTIME_ONLY)
{
    struct item *item = item_for_pointer(A_BUFFER);

    EXPECT(item_unmap(item), map_state(NOT_MAPPED));
    DO(item_map(item));
    EXPECT(cudaGetLastError(), map_state(NOT_MAPPED));
    EXPECT(cudaGetLastError(), OK);
}

FLAVOURED(contexts, each_registers_for_itself_and_they_take_turns, EVERY_FLAVOUR)
{
    struct item *first = item_for_pointer(A_BUFFER), second = *first;
    CUcontext context;

    DO(cudaMemset(item_map_pointer(first), 6, BUFFER_SIZE));
    DO(cuCtxCreate(&context, 0, 0));
    EXPECT(item_unmap(first), INVALID_HANDLE);
    EXPECT(item_map(first), INVALID_HANDLE);
    DO(call_register(&second, 0));
    cr_expect_eq(com_references(first->com), 3);
    EXPECT(item_map(&second), map_state(ALREADY_MAPPED));

    DO(cuCtxPopCurrent(&context));
    DO(item_unmap(first));
    DO(cuCtxPushCurrent(context));
    uint8_t byte = 0;
    DO(cudaMemcpy(&byte, item_map_pointer(&second), 1, cudaMemcpyDeviceToHost));
    cr_expect_eq(byte, 6);
}

FLAVOURED(contexts, another_may_query_and_unregister_a_handle, GRAPHICS)
{
    struct item *item = item_for_pointer(A_BUFFER);
    CUcontext context;

    DO(cuCtxCreate(&context, 0, 0));
    EXPECT(call_buffer(item, NULL, NULL), NOT_MAPPED);
    EXPECT(call_unregister(item), OK);
    cr_expect_eq(com_references(item->com), 1);
}

FLAVOURED(contexts, their_end_unmaps_unregisters_and_releases, EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_BUFFER);
    CUcontext context;

    DO(cudaMemset(item_map_pointer(item), 3, BUFFER_SIZE));
    DO(cuCtxGetCurrent(&context));
    DO(flavour.library == RUNTIME ? (int)cudaDeviceReset() : (int)cuCtxDestroy(context));
    cr_expect_eq(com_references(item->com), 1);
    cr_expect_eq(item_byte(item, 0), 3);

    rig_start_cuda();
    if (flavour.is_graphics)
        cuemu_expect_finding("stale-handle");
    EXPECT(item_map(item), flavour.is_graphics ? CONTEXT_DESTROYED : INVALID_HANDLE);
    EXPECT(call_register(item, 0), OK);
}

static void *fill_on_this_thread(void *item)
{
    DO(cudaMemset(item_map_pointer(item), 8, BUFFER_SIZE));
    DO(item_unmap(item));
    return NULL;
}

FLAVOURED(contexts, one_thread_registers_and_another_maps, RUNTIME_ONLY)
{
    struct item *item = item_for_pointer(A_BUFFER);
    pthread_t thread;

    cr_assert_eq(pthread_create(&thread, NULL, fill_on_this_thread, item), 0);
    pthread_join(thread, NULL);
    cr_expect_eq(item_byte(item, 0), 8);
}
