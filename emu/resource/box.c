#include "resource/box.h"

struct box box_whole(const struct resource *resource, uint32_t index)
{
    const struct subresource *part = &resource->subresources[index];

    return (struct box){.right = part->width / resource->samples_across,
                        .bottom = part->height / resource->samples_down,
                        .back = part->depth};
}

struct byte_box byte_box_whole(const struct subresource *part)
{
    return (struct byte_box){.width = part->row_bytes, .height = part->rows, .depth = part->depth};
}

bool byte_box_is_whole(const struct byte_box *box, const struct subresource *part)
{
    return box->width == part->row_bytes && box->height == part->rows && box->depth == part->depth;
}

/* A level smaller than a block still has a whole block, and a box may name either size. */
static bool edges_fit(uint32_t begin, uint32_t end, uint32_t size, uint32_t block)
{
    return begin < end && end <= round_up(size, block) && begin % block == 0 &&
           (end % block == 0 || end == size);
}

enum status byte_box_from_box(const struct resource *resource, uint32_t index,
                              const struct box *box, struct byte_box *bytes)
{
    static const struct format plain_bytes = {
        .block_bytes = 1, .block_width = 1, .block_height = 1};
    const struct format *format = resource->desc.format ? resource->desc.format : &plain_bytes;

    if (index >= resource->subresource_count)
        return fail(STATUS_INVALID_VALUE, "there is no subresource %u; %s has %u", index,
                    SUBJECT(&resource->subject), resource->subresource_count);

    const struct box whole = box_whole(resource, index);
    if (!box || memcmp(box, &whole, sizeof whole) == 0) {
        *bytes = byte_box_whole(&resource->subresources[index]);
        return STATUS_OK;
    }
    if (!edges_fit(box->left, box->right, whole.right, format->block_width) ||
        !edges_fit(box->top, box->bottom, whole.bottom, format->block_height) ||
        !edges_fit(box->front, box->back, whole.back, 1))
        return fail(STATUS_INVALID_VALUE,
                    "the box from (%u, %u, %u) to (%u, %u, %u) is empty, splits a block, or leaves "
                    "the %ux%ux%u subresource",
                    box->left, box->top, box->front, box->right, box->bottom, box->back,
                    whole.right, whole.bottom, whole.back);

    const size_t across = (size_t)format->block_bytes * resource->samples_across;
    bytes->x = box->left / format->block_width * across;
    bytes->y = (size_t)box->top / format->block_height * resource->samples_down;
    bytes->z = box->front;
    bytes->width = divide_up(box->right - box->left, format->block_width) * across;
    bytes->height =
        divide_up(box->bottom - box->top, format->block_height) * resource->samples_down;
    bytes->depth = box->back - box->front;
    return STATUS_OK;
}

struct rows rows_at(uint8_t *bytes, const struct subresource *part, const struct byte_box *box)
{
    struct rows rows = {bytes + box->x, part->pitch, part->slice_pitch};

    rows.first = rows_row(rows, box->y, box->z);
    return rows;
}

void rows_copy(struct rows to, struct rows from, const struct byte_box *extent)
{
    const bool packed = to.pitch == extent->width && from.pitch == extent->width;
    const size_t length = packed ? extent->width * extent->height : extent->width;
    const size_t height = packed ? 1 : extent->height, count = height * extent->depth;
    /* Within one subresource, copying towards higher addresses has to start at the end. */
    const bool backwards = to.first > from.first && count > 0 &&
                           to.first < rows_row(from, height - 1, extent->depth - 1) + length;

    for (size_t i = 0; i < count; i++) {
        const size_t row = backwards ? count - 1 - i : i, y = row % height, z = row / height;

        memmove(rows_row(to, y, z), rows_row(from, y, z), length);
    }
}

static void pattern_repeat(uint8_t *bytes, size_t length, const uint8_t *pattern, size_t size)
{
    enum { CACHED = 16384 };
    size_t done = min_u64(size, length);

    if (memcmp(pattern, pattern + 1, size - 1) == 0) {
        memset(bytes, *pattern, length);
        return;
    }
    memcpy(bytes, pattern, done);
    for (size_t chunk = done; done < length; chunk = done <= CACHED ? done : chunk) {
        memcpy(bytes + done, bytes, min_u64(chunk, length - done));
        done += chunk;
    }
}

void rows_fill(struct rows to, const struct byte_box *extent, const void *pattern, size_t size)
{
    const bool packed = to.pitch == extent->width;
    const size_t length = packed ? extent->width * extent->height : extent->width;

    for (size_t z = 0; z < extent->depth; z++) {
        for (size_t y = 0; y < (packed ? 1 : extent->height); y++) {
            if (y + z == 0)
                pattern_repeat(to.first, length, pattern, size);
            else
                memcpy(rows_row(to, y, z), to.first, length);
        }
    }
}
