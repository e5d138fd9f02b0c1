#include "record/places.h"

#include "record/blocks.h"
#include "record/emit.h"
#include "record/words.h"

static struct trace_value *step_add(struct trace_value *base, uint64_t count,
                                    struct trace_value *step, uint64_t usual)
{
    return step ? value_add(base, count, step, 0)
                : value_add(base, 0, NULL, (int64_t)(count * usual));
}

static struct trace_value *pitch_spell(const struct place *place)
{
    if (place->rows.extent.height == 1)
        return value_from_number(0);
    return place->pitch ? place->pitch : value_from_number(place->rows.rows.pitch);
}

/* In pieces that a block can hold. */
void place_write(const struct place *place)
{
    const struct rows rows = place->rows.rows;
    const struct byte_box *extent = &place->rows.extent;
    const size_t most_rows = max_u64(LARGEST_PIECE / max_u64(extent->width, 1), 1);

    for (size_t z = 0; z < extent->depth; z++) {
        struct trace_value *slice = step_add(place->pointer, z, place->slice, rows.slice_pitch);

        for (size_t y = 0; y < extent->height; y += most_rows) {
            for (size_t x = 0; x < extent->width; x += LARGEST_PIECE) {
                const struct trace_content content = {
                    rows_row(rows, y, z) + x, min_u64(extent->width - x, LARGEST_PIECE),
                    min_u64(extent->height - y, most_rows), rows.pitch};

                EMIT(NULL, "host_write",
                     value_add(step_add(slice, y, place->pitch, rows.pitch), 0, NULL, (int64_t)x),
                     pitch_spell(place), content_spell(&content));
            }
        }
    }
}

static uint64_t slices_hash(const struct place *place, bool writes)
{
    const struct rows rows = place->rows.rows;
    const struct byte_box *extent = &place->rows.extent;
    uint64_t all = 0;

    for (size_t z = 0; z < extent->depth && extent->width && extent->height; z++) {
        const struct trace_content content = {rows_row(rows, 0, z), extent->width, extent->height,
                                              rows.pitch};
        const uint64_t hash = trace_content_hash(&content);

        all = all * 31 + hash;
        /* Bytes that hold a pointer would hash otherwise in each run. */
        if (!writes || (content.rows == 1 && pointers_spell(content.bytes, content.width)))
            continue;
        EMIT(VALUE(.form = TRACE_FORM_NUMBER, .number = hash, .is_hex = true), "host_hash",
             step_add(place->pointer, z, place->slice, rows.slice_pitch), pitch_spell(place),
             value_from_number(content.width), value_from_number(content.rows));
    }
    return all;
}

uint64_t place_hash(const struct place *place)
{
    return slices_hash(place, false);
}

uint64_t place_check(const struct place *place)
{
    return slices_hash(place, true);
}

struct place place_from_bytes(struct trace_value *pointer, const void *bytes, size_t size)
{
    return (struct place){
        pointer,
        .rows = {bytes, {(uint8_t *)bytes, size, size}, {.width = size, .height = 1, .depth = 1}}};
}
