#include "resource/content.h"

static size_t packed_size(const struct subresource *part)
{
    return part->row_bytes * part->rows * part->depth;
}

void content_discard(struct subresource *part, const struct site *site)
{
    part->discarded_by = site;
    part->drawn_by = NULL;
    part->written_is_current = false;
}

void content_prepare(struct subresource *part)
{
    const size_t words = divide_up(packed_size(part), 64);

    if (!part->discarded_by || part->written_is_current)
        return;
    if (part->written)
        memset(part->written, 0, words * sizeof *part->written);
    else
        part->written = calloc(words, sizeof *part->written);
    part->written_is_current = true;
    if (!part->written)
        part->discarded_by = NULL;
}

/* The bits of word `index` that lie in [start, end). */
static uint64_t word_mask(size_t index, size_t start, size_t end)
{
    const uint64_t from_start = index == start / 64 ? UINT64_MAX << start % 64 : UINT64_MAX;

    return index == end / 64 ? from_start & ~(UINT64_MAX << end % 64) : from_start;
}

void content_mark_run(const struct subresource *part, size_t start, size_t length)
{
    for (size_t index = start / 64; index * 64 < start + length; index++) {
        const uint64_t mask = word_mask(index, start, start + length);

        if (mask == UINT64_MAX)
            __atomic_store_n(&part->written[index], mask, __ATOMIC_RELAXED);
        else
            __atomic_fetch_or(&part->written[index], mask, __ATOMIC_RELAXED);
    }
}

size_t content_first_unwritten(const struct subresource *part, size_t start, size_t length)
{
    for (size_t index = start / 64; index * 64 < start + length; index++) {
        const uint64_t missing = word_mask(index, start, start + length) &
                                 ~__atomic_load_n(&part->written[index], __ATOMIC_RELAXED);

        if (missing)
            return index * 64 + (size_t)__builtin_ctzll(missing);
    }
    return start + length;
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
        content_mark_run(part, box_row_start(part, box, row), box->width);
}

bool content_box_is_written(struct subresource *part, const struct byte_box *box)
{
    if (!part->discarded_by)
        return true;
    if (!part->written_is_current)
        return false;
    for (size_t row = 0; row < box->height * box->depth; row++) {
        const size_t start = box_row_start(part, box, row);

        if (content_first_unwritten(part, start, box->width) < start + box->width)
            return false;
    }
    if (byte_box_is_whole(box, part))
        part->discarded_by = NULL;
    return true;
}
