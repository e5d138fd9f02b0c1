/* Using a resource while the other side has it. */
#include "findings/mistake.h"

#include <stdlib.h>

#define ID "use-after-unmap"

MISTAKE(use_after_unmap, by_a_kernel, ID, EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_BUFFER);
    void *pointer = item_map_pointer(item);

    if (wrong)
        DO(item_unmap(item));
    launch_fill(pointer, 0, WORDS, 1, 0x22222222, NULL);
    if (!wrong)
        DO(item_unmap(item));
    EXPECT(cudaDeviceSynchronize(), OK);
    cr_expect_eq(item_byte(item, 0), 0x22, "hardware lets the store land");
    if (wrong)
        expect_message("kernels.cu:");
}

MISTAKE(use_after_unmap, with_the_last_frames_pointer, ID, EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_BUFFER);
    uint8_t *last = NULL, byte;

    for (int frame = 0; frame < 9; frame++) {
        uint8_t *pointer = item_map_pointer(item);

        EXPECT(cudaMemcpy(&byte, wrong && frame == 8 ? last : pointer, 1, cudaMemcpyDeviceToHost),
               OK);
        DO(item_unmap(item));
        last = pointer;
    }
}

MISTAKE(use_after_unmap, with_an_array_cached_from_the_first_map, ID, EVERY_FLAVOUR)
{
    enum { FRAMES = 20 };
    struct item *item = item_for_array(A_TEXTURE);
    cudaArray_t cached = NULL;
    struct cuemu_finding finding;

    for (uint32_t frame = 1; frame <= FRAMES; frame++) {
        cudaArray_t array = item_map_array(item);

        cached = cached && wrong ? cached : array;
        EXPECT(cudaMemcpy2DToArray(cached, 0, 0, &frame, 4, 4, 1, cudaMemcpyHostToDevice), OK);
        DO(item_unmap(item));
    }
    cr_expect_eq(item_byte(item, 0), FRAMES);
    if (wrong) {
        cr_assert(cuemu_get_finding(0, &finding));
        cr_expect(cuemu_finding_count(NULL) == 1 && finding.count == FRAMES - 1, "repeats fold");
    }
}

MISTAKE(use_after_unmap, through_a_texture, ID, RUNTIME_ONLY)
{
    struct item *item = item_for_array(A_TEXTURE);
    const cudaTextureObject_t texture = texture_on(item_map_array(item));

    if (wrong)
        DO(item_unmap(item));
    launch_texture_read(texture, 3, 3);
    EXPECT(cudaDeviceSynchronize(), OK);
}

MISTAKE(use_after_unmap, through_a_surface, ID, GRAPHICS | RUNTIME_ONLY)
{
    struct item *item = item_for_surface();
    const cudaSurfaceObject_t surface = surface_on(item_map_array(item));

    if (wrong)
        DO(item_unmap(item));
    launch_surface_store(surface, 0);
    EXPECT(cudaDeviceSynchronize(), OK);
}

MISTAKE(use_after_unmap, after_unregistering_too, ID, RUNTIME_ONLY)
{
    struct item *item = item_for_pointer(A_BUFFER);
    void *pointer = item_map_pointer(item);

    if (wrong) {
        DO(item_unmap(item));
        DO(call_unregister(item));
    }
    EXPECT(cudaMemset(pointer, 0, 4), wrong ? INVALID_VALUE : OK);
}

MISTAKE(use_after_unmap, in_the_oldest_calls, ID, LEGACY | D3D9 | RUNTIME_ONLY)
{
    void *buffer = item_create(A_BUFFER)->com, *pointer;

    DO(cudaD3D9Begin(device.com));
    DO(cudaD3D9RegisterVertexBuffer(buffer));
    DO(cudaD3D9MapVertexBuffer(&pointer, buffer));
    if (wrong)
        DO(cudaD3D9UnmapVertexBuffer(buffer));
    DO(cudaMemset(pointer, 0, 4));
    DO(cudaD3D9End());
}

#undef ID
#define ID "d3d-use-while-mapped"

/* The wrong twin leaves it mapped. */
static struct item *item_used_by_cuda(struct spec spec, bool wrong)
{
    struct item *item = item_for_pointer(spec);

    DO(item_map(item));
    if (!wrong)
        DO(item_unmap(item));
    return item;
}

MISTAKE(d3d_use_while_mapped, lock_of_a_buffer_left_mapped, ID, EVERY_FLAVOUR)
{
    struct item *item =
        item_used_by_cuda((struct spec){VERTEX_BUFFER, 64, .traits = LOCKABLE}, wrong);

    *device.api->lock(&device, item->com, &item->spec) = 1;
    device.api->unlock(&device, item->com, &item->spec);
}

MISTAKE(d3d_use_while_mapped, copy_from, ID, RUNTIME_ONLY)
{
    device.api->copy(&device, item_create(A_TEXTURE)->com,
                     item_used_by_cuda(A_TEXTURE, wrong)->com);
}

MISTAKE(d3d_use_while_mapped, copy_to, ID, RUNTIME_ONLY)
{
    device.api->copy(&device, item_used_by_cuda(A_TEXTURE, wrong)->com,
                     item_create(A_TEXTURE)->com);
}

MISTAKE(d3d_use_while_mapped, update, ID, RUNTIME_ONLY)
{
    static const uint8_t texels[HEIGHT][ROW_BYTES];

    device.api->update(&device, item_used_by_cuda(A_TEXTURE, wrong)->com, &A_TEXTURE, texels);
}

MISTAKE(d3d_use_while_mapped, clear, ID, RUNTIME_ONLY)
{
    device.api->clear(&device, item_used_by_cuda(A_TEXTURE, wrong)->com);
}

MISTAKE(d3d_use_while_mapped, draw_with_a_texture, ID, RUNTIME_ONLY)
{
    device.api->draw(&device, item_used_by_cuda(A_TEXTURE, wrong)->com, NULL, NULL);
}

MISTAKE(d3d_use_while_mapped, draw_with_vertices, ID, RUNTIME_ONLY)
{
    device.api->draw(&device, NULL, item_used_by_cuda(A_BUFFER, wrong)->com, NULL);
}

MISTAKE(d3d_use_while_mapped, draw_to_a_target, ID, RUNTIME_ONLY)
{
    device.api->draw(&device, NULL, NULL, item_used_by_cuda(A_TEXTURE, wrong)->com);
}

FLAVOURED(d3d_use_while_mapped, present, GRAPHICS | RUNTIME_ONLY)
{
    struct item *item = item_adopt(device.api->back_buffer(&device), A_TEXTURE);

    cuemu_expect_finding("back-buffer-registered");
    DO(call_register(item, 0));
    MUST(device.api->present(&device));
    cr_expect_eq(cuemu_finding_count(ID), 0);
    cuemu_expect_finding(ID);
    DO(item_map(item));
    MUST(device.api->present(&device));
}

MISTAKE(map_while_locked, a_texture, "map-while-locked", EVERY_FLAVOUR)
{
    struct item *item = item_for_array((struct spec){.width = 8, .height = 8, .traits = LOCKABLE});

    device.api->lock(&device, item->com, &item->spec);
    if (!wrong)
        device.api->unlock(&device, item->com, &item->spec);
    EXPECT(item_map(item), OK);
    EXPECT(item_unmap(item), OK);
    if (wrong)
        device.api->unlock(&device, item->com, &item->spec);
}

MISTAKE(use_after_unlock, a_store, "use-after-unlock", RUNTIME_ONLY)
{
    struct item *item = item_for_pointer((struct spec){VERTEX_BUFFER, 64, .traits = LOCKABLE});
    volatile uint8_t *bytes = device.api->lock(&device, item->com, &item->spec);

    bytes[5] = 1;
    device.api->unlock(&device, item->com, &item->spec);
    launch_read(item_map_pointer(item), 16, NULL);
    DO(item_unmap(item));
    DO(cudaDeviceSynchronize());
    if (wrong) {
        bytes[5] = 2;
        expect_message("byte 5 ");
    }
}

FLAVOURED(use_after_unlock, any_number_of_unlocked_resources_is_fine,
          GRAPHICS | D3D11 | RUNTIME_ONLY)
{
    enum { COUNT = 5000 }; /* more than are guarded at once */
    const struct spec spec = {VERTEX_BUFFER, 64, .traits = LOCKABLE};
    void **buffers = calloc(COUNT, sizeof *buffers);
    uint8_t bytes[64];

    for (size_t i = 0; i < COUNT; i++) {
        buffers[i] = device.api->create(&device, &spec);
        *device.api->lock(&device, buffers[i], &spec) = (uint8_t)i;
        device.api->unlock(&device, buffers[i], &spec);
    }
    for (size_t i = 0; i < COUNT; i++) {
        cr_assert(cuemu_read_subresource(buffers[i], 0, bytes, sizeof bytes) &&
                  bytes[0] == (uint8_t)i);
        com_release(buffers[i]);
    }
    free(buffers);
}

MISTAKE(read_of_unrendered, by_direct3d, "read-of-unrendered", RUNTIME_ONLY | GRAPHICS)
{
    static uint8_t texels[HEIGHT][ROW_BYTES];
    struct item *item = item_create(A_TEXTURE);

    device.api->draw(&device, NULL, NULL, item->com);
    if (!wrong)
        device.api->clear(&device, item->com);
    device.api->read(&device, item->com, &item->spec, texels);
}

MISTAKE(read_of_unrendered, by_cuda, "read-of-unrendered", RUNTIME_ONLY)
{
    static uint8_t texels[HEIGHT][ROW_BYTES];
    struct item *item = item_for_array(A_TEXTURE);

    device.api->draw(&device, NULL, NULL, item->com);
    cudaArray_t array = item_map_array(item);
    if (!wrong)
        DO(cudaMemcpy2DToArray(array, 0, 0, texels, ROW_BYTES, ROW_BYTES, HEIGHT,
                               cudaMemcpyHostToDevice));
    launch_texture_read(texture_on(array), 0, 0);
}
