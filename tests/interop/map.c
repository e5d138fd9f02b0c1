/* Map state, batches, map flags, and the order that a map and an unmap promise. */
#include "rig/rig.h"

FLAVOURED(mapping, goes_one_way_at_a_time, EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_BUFFER);

    EXPECT(item_unmap(item), map_state(NOT_MAPPED));
    EXPECT(item_map(item), OK);
    EXPECT(item_map(item), map_state(ALREADY_MAPPED));
    EXPECT(item_unmap(item), OK);
    EXPECT(item_unmap(item), map_state(NOT_MAPPED));
    EXPECT(item_map(item), OK);
}

FLAVOURED(mapping, needs_a_list, EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_BUFFER);

    EXPECT(call_map_list(0, &item, NULL), INVALID_VALUE);
    EXPECT(call_unmap_list(0, &item, NULL), INVALID_VALUE);
    EXPECT(call_map_list(1, NULL, NULL), INVALID_VALUE);
    EXPECT(call_unmap_list(1, NULL, NULL), INVALID_VALUE);
    if (flavour.library == RUNTIME) {
        EXPECT(call_map_list(-1, &item, NULL), INVALID_VALUE);
        EXPECT(call_unmap_list(-1, &item, NULL), INVALID_VALUE);
    }
}

FLAVOURED(mapping, a_batch_is_all_or_nothing, EVERY_FLAVOUR)
{
    struct item *a = item_for_pointer(A_BUFFER), *b = item_for_array(A_TEXTURE);
    struct item *unregistered = item_create(A_BUFFER), null = {0};

    EXPECT(call_map_list(2, (struct item *[]){a, unregistered}, NULL), INVALID_HANDLE);
    EXPECT(call_map_list(2, (struct item *[]){a, &null}, NULL), INVALID_HANDLE);
    DO(item_map(b));
    EXPECT(call_map_list(2, (struct item *[]){a, b}, NULL), map_state(ALREADY_MAPPED));
    cr_expect_not(item_state(a).is_mapped);

    EXPECT(call_unmap_list(2, (struct item *[]){b, a}, NULL), map_state(NOT_MAPPED));
    EXPECT(call_unmap_list(2, (struct item *[]){b, unregistered}, NULL), INVALID_HANDLE);
    cr_expect(item_state(b).is_mapped);
}

FLAVOURED(mapping, a_bad_handle_anywhere_beats_a_wrong_state, EVERY_FLAVOUR)
{
    struct item *a = item_for_pointer(A_BUFFER), *unregistered = item_create(A_BUFFER);

    EXPECT(call_unmap_list(2, (struct item *[]){a, unregistered}, NULL), INVALID_HANDLE);
    DO(item_map(a));
    EXPECT(call_map_list(2, (struct item *[]){a, unregistered}, NULL), INVALID_HANDLE);
}

FLAVOURED(mapping, a_repeated_entry_is_refused, EVERY_FLAVOUR)
{
    struct item *a = item_for_pointer(A_BUFFER), *twice[] = {a, a};

    EXPECT(call_map_list(2, twice, NULL), flavour.is_graphics ? ALREADY_MAPPED : INVALID_HANDLE);
    cr_expect_not(item_state(a).is_mapped);
    DO(item_map(a));
    EXPECT(call_unmap_list(2, twice, NULL), flavour.is_graphics ? NOT_MAPPED : INVALID_HANDLE);
    cr_expect_eq(item_state(a).is_mapped, !flavour.is_graphics);
}

FLAVOURED(mapping, a_long_batch_maps_every_entry, EVERY_FLAVOUR)
{
    enum { COUNT = 40 };
    struct item *list[COUNT];

    for (size_t i = 0; i < COUNT; i++)
        list[i] = item_for_pointer(A_BUFFER);
    DO(call_map_list(COUNT, list, NULL));
    for (size_t i = 0; i < COUNT; i++)
        cr_expect(item_state(list[i]).is_mapped);
    DO(call_unmap_list(COUNT, list, NULL));
    for (size_t i = 0; i < COUNT; i++)
        cr_expect_not(item_state(list[i]).is_mapped);
}

FLAVOURED(mapping, needs_a_real_stream, GRAPHICS)
{
    struct item *item = item_for_pointer(A_BUFFER);

    EXPECT(call_map_list(1, &item, (void *)4096), INVALID_HANDLE);
    DO(item_map(item));
    EXPECT(call_unmap_list(1, &item, (void *)4096), INVALID_HANDLE);
    cr_expect(item_state(item).is_mapped);
}

FLAVOURED(map_flags, are_checked_in_order, EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_BUFFER);
    const bool accepts_any = flavour.is_graphics && flavour.library == RUNTIME;

    EXPECT(call_set_map_flags(item_create(A_BUFFER), 4), INVALID_HANDLE);
    if (accepts_any)
        cuemu_expect_finding("undefined-map-flags");
    EXPECT(call_set_map_flags(item, 4), accepts_any ? OK : INVALID_VALUE);
    EXPECT(call_set_map_flags(item, READ_ONLY | WRITE_DISCARD), accepts_any ? OK : INVALID_VALUE);
    for (unsigned flags = 3; flags-- > 0;)
        EXPECT(call_set_map_flags(item, flags), OK);
    DO(item_map(item));
    EXPECT(call_set_map_flags(item, 4), accepts_any ? ALREADY_MAPPED : INVALID_VALUE);
    EXPECT(call_set_map_flags(item, READ_ONLY), map_state(ALREADY_MAPPED));
}

static uint8_t byte_after_filling(struct item *item, int value)
{
    DO(cudaMemset(item_map_pointer(item), value, BUFFER_SIZE));
    DO(item_unmap(item));
    return item_byte(item, 0);
}

FLAVOURED(map_flags, last_until_changed_or_unregistered, EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_BUFFER);

    cuemu_expect_finding("write-to-read-only");
    cr_expect_eq(byte_after_filling(item, 1), 1, "the default allows writes");
    DO(call_set_map_flags(item, READ_ONLY));
    cr_expect_eq(byte_after_filling(item, 2), 1);
    cr_expect_eq(byte_after_filling(item, 3), 1);
    DO(call_set_map_flags(item, WRITE_DISCARD));
    cr_expect_eq(byte_after_filling(item, 4), 4);
    DO(call_set_map_flags(item, READ_ONLY));
    DO(call_unregister(item));
    DO(call_register(item, 0));
    cr_expect_eq(byte_after_filling(item, 5), 5);
}

FLAVOURED(ordering, cuda_sees_what_direct3d_did_before_the_map, EVERY_FLAVOUR)
{
    struct item *item = item_for_array(A_TEXTURE);
    uint32_t corner = 0;

    device.api->clear(&device, item->com);
    DO(cudaMemcpy2DFromArray(&corner, 4, item_map_array(item), ROW_BYTES - 4, HEIGHT - 1, 4, 1,
                             cudaMemcpyDeviceToHost));
    cr_expect_eq(corner, 0xffffffff);
}

FLAVOURED(ordering, direct3d_sees_queued_work_after_the_unmap, EVERY_FLAVOUR)
{
    static uint8_t texels[HEIGHT][ROW_BYTES];
    struct item *item = item_for_array(A_TEXTURE);
    cudaStream_t stream;
    cudaArray_t array;
    void *source;

    DO(cudaMalloc(&source, sizeof texels));
    DO(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    DO(call_map_list(1, &item, stream));
    DO(call_array(item, 0, 0, &array));
    DO(cudaMemsetAsync(source, 0x42, sizeof texels, stream));
    DO(cudaMemcpy2DToArrayAsync(array, 0, 0, source, ROW_BYTES, ROW_BYTES, HEIGHT,
                                cudaMemcpyDeviceToDevice, stream));
    DO(call_unmap_list(1, &item, stream));
    device.api->read(&device, item->com, &item->spec, texels);
    cr_expect_eq(texels[0][0], 0x42);
    cr_expect_eq(texels[HEIGHT - 1][ROW_BYTES - 1], 0x42);
}

FLAVOURED(ordering, an_unmap_does_not_make_the_host_wait, EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_BUFFER);
    uint8_t *pointer = item_map_pointer(item), *pinned;

    DO(cudaMallocHost((void **)&pinned, 1));
    *pinned = 0;
    DO(cudaMemsetAsync(pointer, 9, 1, NULL));
    DO(cudaMemcpyAsync(pinned, pointer, 1, cudaMemcpyDeviceToHost, NULL));
    DO(item_unmap(item));
    cr_expect_eq(cudaStreamQuery(NULL), cudaErrorNotReady);
    DO(cudaStreamSynchronize(NULL));
    cr_expect_eq(*pinned, 9);
}
