#include "view/pictures.h"

#include "format/statement.h"

#include <inttypes.h>
#include <png.h>
#include <stdlib.h>

enum {
    LARGEST_WIDTH = 192,
    LARGEST_PADDING = 64,
    LARGEST_HEIGHT = 128,
    PLENTY_OF_BYTES = 12 << 20,
    PLENTY_OF_SAMPLES = 40000,
};

static json_t *indices; /* by width and hash */
static size_t byte_count, sample_count;

static json_t *base64_from_bytes(const uint8_t *bytes, size_t size)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    const size_t length = 4 * divide_up(size, 3);
    char *text = trace_needed(malloc(length));

    for (size_t i = 0; i < length; i++) {
        const size_t bit = 6 * i, at = bit / 8;
        const unsigned pair =
            at < size ? 256u * bytes[at] + (at + 1 < size ? bytes[at + 1] : 0u) : 0;

        text[i] = digits[at < size ? pair >> (10 - bit % 8) & 63 : 64];
    }

    json_t *value = json_from_text(text, length);
    free(text);
    return value;
}

static json_t *sample_encode(const struct cuemu_sample *sample)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = sample->width,
                       .height = sample->height,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *bytes = trace_needed(malloc(size));

    trace_needed(png_image_write_to_memory(&image, bytes, &size, 0, sample->rgba, 0, NULL) ? bytes
                                                                                           : NULL);

    json_t *text = base64_from_bytes(bytes, size);
    free(bytes);
    byte_count += json_string_length(text);
    return text;
}

static bool sample_is_blank(const struct cuemu_sample *sample)
{
    for (size_t i = 0; i < (size_t)sample->width * sample->height; i++) {
        if (sample->rgba[4 * i + 3])
            return false;
    }
    return true;
}

int picture_add(json_t *summary, const struct cuemu_object *object, bool is_padding)
{
    static uint8_t rgba[LARGEST_WIDTH * LARGEST_HEIGHT * 4];
    struct cuemu_sample sample = {is_padding ? LARGEST_PADDING : LARGEST_WIDTH, LARGEST_HEIGHT,
                                  rgba};
    char key[48];

    cuemu_sample_object(object, is_padding, &sample);
    sample_count++;
    if (sample_is_blank(&sample))
        return NO_PICTURE;

    const size_t row_bytes = (size_t)sample.width * 4;
    snprintf(
        key, sizeof key, "%u %" PRIx64, sample.width,
        trace_content_hash(&(struct trace_content){rgba, row_bytes, sample.height, row_bytes}));
    if (!indices)
        indices = json_object();
    if (!json_object_get(indices, key)) {
        json_object_set_new(indices, key, json_integer((json_int_t)json_object_size(indices)));
        json_add(summary, "pictures", sample_encode(&sample));
    }
    return (int)json_integer_value(json_object_get(indices, key));
}

bool pictures_are_plenty(void)
{
    return byte_count > PLENTY_OF_BYTES || sample_count > PLENTY_OF_SAMPLES;
}
