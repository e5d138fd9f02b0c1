/* The stand-ins must give every byte back. This runs on any EGL device, such as Mesa's software. */
#include "gpu/opengl.h"

#include <criterion/criterion.h>
#include <string.h>

enum { WIDTH = 5, MOST_BYTES = WIDTH * WIDTH * 3 * 16 };

static void context_open(void)
{
    const char *missing = opengl_open(OPENGL_ANY_DEVICE);

    cr_assert_null(missing, "%s", missing);
}

TestSuite(opengl, .init = context_open);

static void part_fill(uint8_t *bytes, const struct opengl_part *part)
{
    for (size_t i = 0; i < part->size; i++)
        bytes[i] = (uint8_t)(i * 37 + part->level * 11UL + part->layer * 5UL);
}

static void texture_check(const struct cuemu_shape *shape, unsigned depth)
{
    const size_t texel_bytes = shape->channels * shape->channel_bits / 8;
    struct opengl_object texture;
    uint8_t written[MOST_BYTES], read[MOST_BYTES];

    cr_assert_null(
        opengl_texture_create(&texture, shape, &(struct opengl_part){0, 0, WIDTH, WIDTH, depth}));
    for (int reads = 0; reads < 2; reads++) {
        for (unsigned i = 0; i < shape->levels * shape->layers; i++) {
            const unsigned level = i % shape->levels, width = WIDTH >> level,
                           slices = level ? 1 : depth;
            const struct opengl_part part = {level,  i / shape->levels,
                                             width,  width,
                                             slices, .size = texel_bytes * width * width * slices};

            part_fill(written, &part);
            if (!reads) {
                opengl_write(&texture, &part, written);
                continue;
            }
            opengl_read(&texture, &part, read);
            cr_expect_arr_eq(read, written, part.size,
                             "%u channels of %u bits, numbers %d, part %u", shape->channels,
                             shape->channel_bits, shape->numbers, i);
        }
    }
    opengl_object_destroy(&texture);
}

Test(opengl, every_format_and_shape_keeps_its_bytes)
{
    for (enum cuemu_numbers numbers = CUEMU_NORMALIZED; numbers <= CUEMU_FLOATING; numbers++) {
        for (unsigned bits = numbers == CUEMU_FLOATING ? 16 : 8;
             bits <= (numbers == CUEMU_NORMALIZED ? 16 : 32); bits *= 2) {
            for (unsigned channels = 1; channels <= 4; channels *= 2) {
                texture_check(&(struct cuemu_shape){2, 2, 1, 1, false, channels, bits, numbers}, 1);
                texture_check(&(struct cuemu_shape){2, 2, 3, 1, false, channels, bits, numbers}, 1);
                texture_check(&(struct cuemu_shape){2, 2, 6, 1, true, channels, bits, numbers}, 1);
                texture_check(&(struct cuemu_shape){3, 2, 1, 1, false, channels, bits, numbers}, 3);
            }
        }
    }
}

Test(opengl, a_buffer_keeps_its_parts_apart)
{
    struct opengl_object buffer;
    char read[7] = "";

    cr_assert_null(opengl_buffer_create(&buffer, 6));
    opengl_write(&buffer, &(struct opengl_part){.offset = 3, .size = 3}, "def");
    opengl_write(&buffer, &(struct opengl_part){.offset = 0, .size = 3}, "abc");
    opengl_read(&buffer, &(struct opengl_part){.size = 6}, read);
    cr_expect_str_eq(read, "abcdef");
}

Test(opengl, what_has_no_stand_in_is_refused_with_a_reason)
{
    static const struct cuemu_shape shapes[] = {
        {1, 1, 1, 1, false, 4, 8, CUEMU_NORMALIZED}, {2, 1, 1, 4, false, 4, 8, CUEMU_NORMALIZED},
        {2, 1, 12, 1, true, 4, 8, CUEMU_NORMALIZED}, {2, 1, 1, 1, false, 3, 32, CUEMU_FLOATING},
        {2, 1, 1, 1, false, 4, 8, CUEMU_OTHER},      {2, 9, 1, 1, false, 4, 8, CUEMU_NORMALIZED}};

    for (size_t i = 0; i < ARRAY_SIZE(shapes); i++)
        cr_expect_not_null(opengl_texture_create(&(struct opengl_object){0}, &shapes[i],
                                                 &(struct opengl_part){0, 0, 4, 4, 1}),
                           "shape %zu", i);
}
