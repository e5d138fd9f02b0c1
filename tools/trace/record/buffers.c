#include "record/buffers.h"

#include "record/blocks.h"
#include "record/emit.h"
#include "record/places.h"
#include "record/pointers.h"
#include "record/shared.h"

#include <stdio.h>

/* A run of bytes that covers a mapping's rows has its padding too, which another pitch changes. */
static void place_split_rows(struct place *place, const struct layout *layout, struct place *tail)
{
    const size_t size = place->rows.extent.width, pitch = layout->pitch.value, count = size / pitch;

    place->pitch = value_from_name(&layout->pitch.name);
    *tail = place_from_bytes(value_add(place->pointer, count, place->pitch, 0),
                             place->rows.rows.first + count * pitch,
                             min_u64(size % pitch, layout->row_bytes));
    place->rows.rows.pitch = pitch;
    place->rows.extent.width = layout->row_bytes;
    place->rows.extent.height = count;
}

static bool rows_are_packed(const struct host_rows *rows)
{
    const struct byte_box *extent = &rows->extent;

    return rows->rows.first == rows->given && host_rows_span(rows) <= LARGEST_PIECE &&
           (extent->height == 1 || rows->rows.pitch == extent->width) &&
           (extent->depth == 1 || rows->rows.slice_pitch == extent->width * extent->height);
}

static uint64_t touch_offset(const struct touch *touch)
{
    return HANDLE_KEY(touch->rows.rows.first) - HANDLE_KEY(touch->rows.given);
}

static struct trace_value *buffer_create(struct recorded_call *call, const struct touch *touch,
                                         uint64_t size)
{
    const struct trace_type *type = trace_cast_find("void *");
    const struct region *region = region_near(HANDLE_KEY(touch->rows.given));
    struct trace_name *name;

    if (touch->use == HOST_KEPT && region) {
        struct entry *entry =
            entry_create(region->address, owner_from_region(region), "pinned", type);

        shared_add(entry, size, false);
        name = &entry->name;
    } else {
        char *text = trace_allocate(&recorder.arena, NAME_ROOM);

        snprintf(text, NAME_ROOM, "host%u", ++call->buffer_count);
        name = trace_copy(&recorder.arena, &(struct trace_name){text, type, 0}, sizeof *name);
    }
    EMIT(binding_from_name(name), "host_alloc", extent_spell(call->spanned, size));
    return value_from_name(name);
}

static void touch_place(struct recorded_call *call, struct touch *touch, struct trace_value *buffer)
{
    struct place *place = touch->place = trace_allocate(&recorder.arena, 2 * sizeof *place);

    *place = (struct place){value_add(buffer, 0, NULL, (int64_t)touch_offset(touch)),
                            .rows = touch->rows};
    if (call->spanned && call->spanned->pitch.name.type)
        place_split_rows(place, call->spanned, place + 1);
    if (touch->use == HOST_READ ||
        (touch->use == HOST_KEPT && call->call->library == TRACE_METHOD)) {
        place_write(place);
        place_write(place + 1);
    }
}

static bool touch_is_of(const struct touch *touch, const void *pointer)
{
    return touch->rows.given == pointer && touch->use != HOST_PARAMETER;
}

struct trace_value *buffer_spell(struct recorded_call *call, const void *pointer)
{
    const struct touch *first = NULL;
    struct layout *layout;
    uint64_t size = 0;
    size_t count = 0;

    for (const struct touch *touch = call->touches; touch; touch = touch->next) {
        if (!touch_is_of(touch, pointer))
            continue;
        first = first ? first : touch;
        size = max_u64(size, touch_offset(touch) + host_rows_span(&touch->rows));
        count++;
    }
    if (!first)
        return NULL;
    if (first->use != HOST_KEPT && address_spell(HANDLE_KEY(pointer), &layout)) {
        shared_update(HANDLE_KEY(first->rows.rows.first), host_rows_span(&first->rows));
        return NULL;
    }

    const struct byte_box *extent = &first->rows.extent;
    if (count == 1 && first->use == HOST_READ && !call->spanned && rows_are_packed(&first->rows))
        return content_spell(&(struct trace_content){
            pointer, extent->width, extent->height * extent->depth, extent->width});

    struct trace_value *buffer = buffer_create(call, first, size);
    for (struct touch *touch = call->touches; touch; touch = touch->next) {
        if (touch_is_of(touch, pointer))
            touch_place(call, touch, buffer);
    }
    return trace_value_create(&recorder.arena, *buffer);
}

void buffers_check(struct recorded_call *call)
{
    for (const struct touch *touch = call->touches; touch; touch = touch->next) {
        if (touch->use == HOST_WRITTEN && touch->place) {
            place_check(touch->place);
            place_check(touch->place + 1);
        }
    }
}
