#include "resource/png_file.h"

#include <png.h>

enum status picture_save(const struct picture *picture, const char *path)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = picture->width,
                       .height = picture->height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};

    if (!png_image_write_to_file(&image, path, 0, picture->rgba, 0, NULL))
        return fail(STATUS_UNKNOWN, "cannot write %s: %s", path, image.message);
    return STATUS_OK;
}

static enum status picture_load(const char *path, struct picture *picture)
{
    png_image image = {.version = PNG_IMAGE_VERSION};

    if (png_image_begin_read_from_file(&image, path)) {
        const enum status status = picture_allocate(image.width, image.height, picture);

        if (status != STATUS_OK) {
            png_image_free(&image);
            return status;
        }
        image.format = PNG_FORMAT_RGBA;
        image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* the numbers as stored, with no gamma applied */
        if (png_image_finish_read(&image, NULL, picture->rgba, 0, NULL))
            return STATUS_OK;
    }
    return fail(STATUS_INVALID_VALUE, "cannot read %s: %s", path, image.message);
}

static enum status pictures_compare(const struct picture *actual, const struct picture *expected,
                                    unsigned tolerance)
{
    size_t differing = 0, worst = 0;
    unsigned largest = 0;

    if (actual->width != expected->width || actual->height != expected->height)
        return fail(STATUS_INVALID_VALUE, "the picture is %ux%u, but the reference is %ux%u",
                    actual->width, actual->height, expected->width, expected->height);
    for (size_t i = 0; i < (size_t)actual->width * actual->height * 4; i++) {
        const unsigned difference = (unsigned)abs(actual->rgba[i] - expected->rgba[i]);

        differing += difference > tolerance;
        if (difference > largest) {
            largest = difference;
            worst = i;
        }
    }
    if (differing == 0)
        return STATUS_OK;
    return fail(
        STATUS_INVALID_VALUE,
        "%zu channel values differ by more than %u; the worst is %c at (%zu, %zu), which is "
        "%u where the reference has %u",
        differing, tolerance, "RGBA"[worst % 4], worst / 4 % actual->width,
        worst / 4 / actual->width, actual->rgba[worst], expected->rgba[worst]);
}

enum status picture_compare(const struct picture *picture, const char *path, unsigned tolerance)
{
    struct picture expected = {0};
    enum status status = picture_load(path, &expected);

    if (status == STATUS_OK)
        status = pictures_compare(picture, &expected, tolerance);
    free(expected.rgba);
    return status;
}
