#include "resource/content.h"

#include "base/bitmap.h"

void content_discard(struct subresource *part, const struct site *site)
{
    part->discarded_by = site;
    part->drawn_by = NULL;
    part->written_is_current = false;
}

void content_prepare(struct subresource *part)
{
    const size_t words = divide_up(subresource_packed_size(part), 64);

    if (!part->discarded_by || part->written_is_current)
        return;
    if (part->written)
        memset(part->written, 0, words * sizeof *part->written);
    else
        part->written = calloc(words, sizeof *part->written);
    part->written_is_current = true;
    if (!part->written) {
        shortage_note();
        part->discarded_by = NULL;
    }
}

static size_t box_row_start(const struct subresource *part, const struct byte_box *box, size_t row)
{
    const size_t y = box->y + row % box->height, z = box->z + row / box->height;

    return (z * part->rows + y) * part->row_bytes + box->x;
}

void content_mark_box(struct subresource *part, const struct byte_box *box)
{
    if (byte_box_is_whole(box, part))
        part->discarded_by = part->drawn_by = NULL;
    content_prepare(part);
    for (size_t row = 0; part->discarded_by && row < box->height * box->depth; row++)
        bitmap_mark(part->written, box_row_start(part, box, row), box->width);
}

bool content_box_is_written(struct subresource *part, const struct byte_box *box)
{
    if (!part->discarded_by)
        return true;
    if (!part->written_is_current)
        return false;
    for (size_t row = 0; row < box->height * box->depth; row++) {
        const size_t start = box_row_start(part, box, row);

        if (bitmap_first_clear(part->written, start, box->width) < start + box->width)
            return false;
    }
    if (byte_box_is_whole(box, part))
        part->discarded_by = NULL;
    return true;
}
