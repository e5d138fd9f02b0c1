#include "resource/picture.h"

#include "resource/guard.h"
#include "resource/pixel.h"

enum { BUFFER_ROW = 1024, MOST_PIXELS = 1 << 28 };

enum status picture_allocate(uint64_t width, uint64_t height, struct picture *picture)
{
    if (width * height > MOST_PIXELS)
        return fail(STATUS_INVALID_VALUE, "a picture may have at most %d pixels", MOST_PIXELS);
    *picture = (struct picture){(uint32_t)width, (uint32_t)height, calloc(width * height, 4)};
    return picture->rgba ? STATUS_OK : fail_no_memory();
}

/* How to read the texels so that each channel lies in [0, 1], or [-1, 1] for SNORM. */
static struct format format_for_display(const struct format *format)
{
    enum { D3DFMT_L8 = 50 };
    struct format shown =
        format && format_has_values(format) ? *format : *format_from_d3d9(D3DFMT_L8);

    if (shown.type == FORMAT_SRGB || shown.type == FORMAT_UINT)
        shown.type = FORMAT_UNORM;
    if (shown.type == FORMAT_SINT)
        shown.type = FORMAT_SNORM;
    return shown;
}

static void row_convert(const struct format *format, const uint8_t *texels, size_t width,
                        uint8_t *rgba)
{
    const struct format target = format_for_display(format_from_channels(FORMAT_UINT, 8, 4));
    struct pixels pixels;

    for (size_t x = 0; x < width; x += PIXEL_RUN) {
        const size_t count = min_u64(PIXEL_RUN, width - x);

        pixels_decode(format, texels + x * format->block_bytes, count, &pixels);
        for (size_t c = 0; format->type == FORMAT_SNORM && c < format->channel_count; c++) {
            for (size_t i = 0; i < count; i++)
                pixels.channels[c][i] = (pixels.channels[c][i] + 1) / 2;
        }
        pixels_encode(&target, &pixels, count, rgba + x * 4);
    }
}

enum status picture_from_subresource(struct resource *resource, uint32_t index,
                                     struct picture *picture)
{
    const struct subresource *part = &resource->subresources[index];
    const struct format format = format_for_display(resource->desc.format);
    const size_t pitch = resource->desc.format ? part->pitch : min_u64(part->size, BUFFER_ROW);
    const size_t width = min_u64(part->row_bytes, pitch) / format.block_bytes;
    uint8_t *bytes;

    TRY(resource_bytes(resource, index, &bytes));
    TRY(picture_allocate(width, divide_up(part->size, pitch), picture));
    for (size_t y = 0; y < picture->height; y++)
        row_convert(&format, bytes + y * pitch, min_u64(width, part->size - y * pitch),
                    picture->rgba + y * width * 4);
    return STATUS_OK;
}

static size_t folded_row_bytes(size_t size)
{
    size_t bytes = 16;

    while (bytes * bytes < size)
        bytes *= 2;
    return min_u64(bytes, size);
}

void picture_sample(struct resource *resource, bool is_padding, struct picture *picture)
{
    static const uint8_t zero[LARGEST_TEXEL];
    const struct subresource *part = &resource->subresources[0];
    const struct format format = format_for_display(resource->desc.format);
    const size_t texel = format.block_bytes;
    const size_t pitch = resource->desc.format ? part->pitch : folded_row_bytes(part->size);
    const size_t row_bytes = min_u64(part->row_bytes, pitch), first = is_padding ? row_bytes : 0;
    const size_t columns = (is_padding ? pitch - row_bytes : row_bytes) / texel;
    const size_t rows = resource->desc.format ? part->rows : divide_up(part->size, pitch);
    const uint8_t *bytes = resource->storage.bytes;

    picture->width = (uint32_t)min_u64(min_u64(picture->width, PIXEL_RUN), columns);
    picture->height = (uint32_t)min_u64(picture->height, rows);
    guard_lift(resource);
    for (size_t y = 0; y < picture->height; y++) {
        const size_t row = y * rows / picture->height * pitch + first;
        uint8_t texels[PIXEL_RUN * LARGEST_TEXEL] = {0};
        uint8_t *rgba = picture->rgba + y * picture->width * 4;

        for (size_t x = 0; bytes && x < picture->width; x++) {
            const size_t offset = row + x * columns / picture->width * texel;

            if (range_fits(offset, texel, part->size))
                memcpy(texels + x * texel, bytes + part->offset + offset, texel);
        }
        row_convert(&format, texels, picture->width, rgba);
        for (size_t x = 0; x < picture->width; x++)
            rgba[4 * x + 3] = is_padding && memcmp(texels + x * texel, zero, texel) == 0 ? 0 : 255;
    }
}
