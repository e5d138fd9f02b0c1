/* Things used after their end, or never ended. */
#include "findings/mistake.h"

MISTAKE(stale_handle, unregistering_twice, "stale-handle", GRAPHICS)
{
    struct item *item = item_for_pointer(A_BUFFER);

    DO(call_unregister(item));
    if (wrong) {
        EXPECT(call_unregister(item), INVALID_HANDLE);
        expect_message("GraphicsUnregisterResource");
    }
}

MISTAKE(stale_handle, freed_memory_in_a_kernel, "stale-handle", GRAPHICS | D3D9 | RUNTIME_ONLY)
{
    void *pointer;

    DO(cudaMalloc(&pointer, 64));
    if (wrong)
        DO(cudaFree(pointer));
    launch_read(pointer, 1, NULL);
    EXPECT(cudaDeviceSynchronize(), wrong ? cudaErrorIllegalAddress : OK);
}

MISTAKE(stale_handle, a_destroyed_texture_object, "stale-handle", GRAPHICS | D3D11 | RUNTIME_ONLY)
{
    const cudaTextureObject_t texture = texture_on(item_map_array(item_for_array(A_TEXTURE)));

    if (!wrong)
        launch_texture_read(texture, 0, 0);
    DO(cudaDestroyTextureObject(texture));
    if (wrong)
        launch_texture_read(texture, 0, 0);
}

MISTAKE(use_after_release, given_to_cuda, "use-after-release", EVERY_FLAVOUR)
{
    struct item *item = item_create(A_TEXTURE), copy = *item;

    if (wrong) {
        com_release(item->com);
        item->com = NULL;
    }
    EXPECT(call_register(&copy, 0), wrong ? INVALID_HANDLE : OK);
    if (wrong)
        expect_message("100x60");
}

MISTAKE(use_after_release, released_twice, "use-after-release", GRAPHICS | RUNTIME_ONLY)
{
    void *texture = device.api->create(&device, &A_TEXTURE);

    com_release(texture);
    if (wrong)
        com_release(texture);
}

MISTAKE(free_of_mapped, a_pointer, "free-of-mapped", EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_BUFFER);
    void *mapped = item_map_pointer(item), *own;

    DO(cudaMalloc(&own, 4));
    EXPECT(cudaFree(wrong ? mapped : own), wrong ? INVALID_VALUE : OK);
    EXPECT(item_unmap(item), OK);
}

MISTAKE(free_of_mapped, an_array, "free-of-mapped", EVERY_FLAVOUR)
{
    const struct cudaChannelFormatDesc channels = {8, 0, 0, 0, cudaChannelFormatKindUnsigned};
    cudaArray_t mapped = item_map_array(item_for_array(A_TEXTURE)), own;

    DO(cudaMallocArray(&own, &channels, 4, 4, 0));
    EXPECT(cudaFreeArray(wrong ? mapped : own), OK);
    EXPECT(cudaMemcpyToArray(mapped, 0, 0, "still", 4, cudaMemcpyHostToDevice), OK);
}

FLAVOURED(leaks, a_registration_that_holds_the_last_reference, EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_BUFFER);

    cr_expect(cuemu_verify(), "a registration is no leak while the program has the resource");
    com_release(item->com);
    item->com = NULL;
    cuemu_expect_finding("leaked-registration");
    cr_expect(cuemu_verify(), "%s", cuemu_last_reason());
}

FLAVOURED(leaks, what_is_left_is_named_by_its_state, RUNTIME_ONLY)
{
    cuemu_expect_finding("alive-at-exit");
    cuemu_expect_finding("registered-at-exit");
    cuemu_expect_finding("mapped-at-exit");
    item_for_pointer(A_BUFFER);
    DO(item_map(item_for_array(A_TEXTURE)));
    cr_expect_geq(cuemu_check_leaks(), 4);
    cr_expect_eq(cuemu_finding_count("registered-at-exit"), 1);
    cr_expect_eq(cuemu_finding_count("mapped-at-exit"), 1);
}

MISTAKE(reset_blocked, by_a_registration_alone, "reset-blocked-by-registration", D3D9)
{
    struct item *item = item_for_array(A_TEXTURE);

    if (!wrong)
        DO(call_unregister(item));
    com_release(item->com);
    cr_expect_eq(device.api->resize(&device), wrong ? D3DERR_INVALIDCALL : D3D_OK);
    if (wrong)
        DO(call_unregister(item));
    item->com = NULL;
}

FLAVOURED(reset_blocked, resize_by_a_registered_back_buffer, GRAPHICS | D3D10 | D3D11)
{
    struct item item = {.com = device.api->back_buffer(&device)};

    cuemu_expect_finding("back-buffer-registered");
    cuemu_expect_finding("reset-blocked-by-registration");
    DO(call_register(&item, 0));
    com_release(item.com);
    cr_expect_eq(device.api->resize(&device), DXGI_ERROR_INVALID_CALL);
    DO(call_unregister(&item));
    cr_expect_eq(device.api->resize(&device), S_OK);
}

MISTAKE(register_every_frame, in_a_loop, "register-every-frame", EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_BUFFER);

    for (int frame = 0; frame < 10; frame++) {
        DO(item_map(item));
        DO(item_unmap(item));
        if (wrong) {
            DO(call_unregister(item));
            DO(call_register(item, 0));
        }
    }
}

FLAVOURED(use_after_release, a_child_outlives_a_device_released_too_often, GRAPHICS | RUNTIME_ONLY)
{
    struct device other = device_open(flavour.version, 0, 0);
    struct item orphan = {.com = other.api->create(&other, &A_TEXTURE)};
    void *dead = other.com;

    device_close(&other);
    while (com_release(dead) > 0)
        continue;
    /* Enough other objects die to push the device out of quarantine. */
    for (int i = 0; i < 10000; i++)
        com_release(device.api->create(&device, &A_BUFFER));
    cuemu_expect_finding("use-after-release");
    EXPECT(call_bind(dead, -1), INVALID_VALUE);
    cr_expect_eq(com_release(orphan.com), 0);
}
