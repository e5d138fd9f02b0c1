/* The promises that map and register flags make. */
#include "findings/mistake.h"

static struct item *item_flagged(struct item *item, unsigned flags)
{
    DO(call_set_map_flags(item, flags));
    return item;
}

MISTAKE(write_to_read_only, by_a_kernel, "write-to-read-only", EVERY_FLAVOUR)
{
    struct item *item = item_flagged(item_for_pointer(A_BUFFER), READ_ONLY);
    uint8_t *pointer = item_map_pointer(item), seen = 0;

    launch_read(pointer, 64, NULL);
    if (wrong)
        launch_fill(pointer, 0, WORDS, 1, 0x22222222, NULL);
    EXPECT(cudaMemcpy(&seen, pointer, 1, cudaMemcpyDeviceToHost), OK);
    DO(item_unmap(item));
    cr_expect_eq(seen, wrong ? 0x22 : 0);
    cr_expect_eq(item_byte(item, 0), 0, "Direct3D never sees the write");
}

MISTAKE(write_to_read_only, by_a_copy_to_an_array, "write-to-read-only", RUNTIME_ONLY)
{
    cudaArray_t array = item_map_array(item_flagged(item_for_array(A_TEXTURE), READ_ONLY));
    uint32_t texel = 1;

    if (wrong)
        DO(cudaMemcpy2DToArray(array, 0, 0, &texel, 4, 4, 1, cudaMemcpyHostToDevice));
    else
        DO(cudaMemcpy2DFromArray(&texel, 4, array, 0, 0, 4, 1, cudaMemcpyDeviceToHost));
}

MISTAKE(read_of_discarded, one_byte_past_what_was_written, "read-of-discarded", EVERY_FLAVOUR)
{
    uint8_t *pointer = item_map_pointer(item_flagged(item_for_pointer(A_BUFFER), WRITE_DISCARD));

    DO(cudaMemset(pointer, 0, wrong ? 255 : 256));
    launch_increment(pointer, 64);
    EXPECT(cudaDeviceSynchronize(), OK);
    if (wrong)
        expect_message("thread (63,0,0), reads byte 255 ");
}

MISTAKE(read_of_discarded, written_in_an_earlier_map, "read-of-discarded", RUNTIME_ONLY)
{
    struct item *item = item_flagged(item_for_pointer(A_BUFFER), WRITE_DISCARD);
    uint8_t *pointer = item_map_pointer(item), byte;

    launch_fill(pointer, 0, WORDS, 1, 1, NULL);
    if (wrong) {
        DO(item_unmap(item));
        pointer = item_map_pointer(item);
    }
    DO(cudaMemcpy(&byte, pointer + 9, 1, cudaMemcpyDeviceToHost));
}

MISTAKE(read_of_discarded, through_a_texture, "read-of-discarded", RUNTIME_ONLY)
{
    cudaArray_t array = item_map_array(item_flagged(item_for_array(A_TEXTURE), WRITE_DISCARD));
    const uint32_t texel = 1;

    DO(cudaMemcpy2DToArray(array, 8, 5, &texel, 4, 4, 1, cudaMemcpyHostToDevice));
    launch_texture_read(texture_on(array), 2.5f, wrong ? 6.5f : 5.5f);
}

MISTAKE(d3d_read_of_discarded, a_row_left_unwritten, "d3d-read-of-discarded", EVERY_FLAVOUR)
{
    static const uint8_t texels[HEIGHT][ROW_BYTES];
    struct item *item = item_flagged(item_for_array(A_TEXTURE), WRITE_DISCARD);
    cudaArray_t array = item_map_array(item);

    DO(cudaMemcpy2DToArray(array, 0, 0, texels, ROW_BYTES, ROW_BYTES, HEIGHT - 1,
                           cudaMemcpyHostToDevice));
    if (!wrong)
        DO(cudaMemcpy2DToArray(array, 0, HEIGHT - 1, texels, ROW_BYTES, ROW_BYTES, 1,
                               cudaMemcpyHostToDevice));
    DO(item_unmap(item));
    device.api->draw(&device, item->com, NULL, NULL);
}

MISTAKE(d3d_read_of_discarded, only_the_vertices_drawn_count, "d3d-read-of-discarded", RUNTIME_ONLY)
{
    struct item *item = item_flagged(item_for_pointer(A_BUFFER), WRITE_DISCARD);

    launch_fill(item_map_pointer(item), 0, wrong ? 6 : 9, 1, 0, NULL);
    DO(item_unmap(item));
    device.api->draw(&device, NULL, item->com, NULL);
}

MISTAKE(d3d_read_of_discarded, padding_need_not_be_written, "d3d-read-of-discarded", LEGACY)
{
    struct item *item = item_flagged(item_for_pointer(A_TEXTURE), WRITE_DISCARD);
    uint8_t *pointer = item_map_pointer(item);
    size_t pitch = 0;

    DO(call_pitch(item, 0, 0, &pitch, NULL));
    launch_fill(pointer, pitch, wrong ? WIDTH - 1 : WIDTH, HEIGHT, 1, NULL);
    DO(item_unmap(item));
    device.api->copy(&device, item_create(A_TEXTURE)->com, item->com);
}

MISTAKE(surface_store_without_flag, succeeds_and_warns, "surface-store-without-flag", GRAPHICS)
{
    struct item *item = wrong ? item_for_array(A_TEXTURE) : item_for_surface();

    launch_surface_store(surface_on(item_map_array(item)), 4);
    DO(item_unmap(item));
    EXPECT(cudaDeviceSynchronize(), OK);
    cr_expect_eq(item_byte(item, 4), 1);
}
