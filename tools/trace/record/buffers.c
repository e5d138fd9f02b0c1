/* Host memory in a trace: blocks of data, each written once, and the buffers of copies. */
#include "record/state.h"

#include <stdio.h>
#include <utlist.h>

/* A replay holds every block that has a name, so only the latest ones keep theirs. */
enum {
    MOST_BLOCKS = 1 << 16,
    MOST_BLOCK_BYTES = 1 << 29,
    LARGEST_PIECE = 1 << 28,
    LONGEST_INLINE = 32
};

static struct block {
    struct {
        uint64_t hash, width, rows;
    } key;
    struct trace_name name;
    char text[NAME_ROOM];
    uint64_t used_by; /* the call */
    struct block *prev, *next;
    UT_hash_handle hh;
} * blocks, *by_age, *unused;
static uint64_t block_bytes;
static unsigned block_count;

static void block_write(const struct block *block, const struct trace_content *content,
                        bool is_text)
{
    trace_write(recorder.writer,
                &(struct trace_statement){TRACE_DATA, .name = &block->name, .content = *content,
                                          .is_text = is_text});
}

/* Defining a name again frees what it held. */
static struct block *block_take(uint64_t size)
{
    struct block *block = NULL;

    while (by_age && by_age->used_by != recorder.call_count &&
           (block_bytes + size > MOST_BLOCK_BYTES || HASH_COUNT(blocks) >= MOST_BLOCKS)) {
        if (block) {
            block_write(block, &(struct trace_content){0}, false);
            LL_PREPEND(unused, block);
        }
        block = by_age;
        block_bytes -= block->key.width * block->key.rows;
        DL_DELETE(by_age, block);
        HASH_DELETE(hh, blocks, block);
    }
    if (!block && (block = unused))
        LL_DELETE(unused, block);
    if (!block) {
        block = trace_needed(malloc(sizeof *block));
        block->name = (struct trace_name){block->text, &trace_data_type, 0};
        snprintf(block->text, sizeof block->text, "data%u", ++block_count);
    }
    return block;
}

struct trace_value *block_spell(const struct trace_content *content, bool is_text)
{
    const struct block wanted = {
        .key = {trace_content_hash(content), content->width, content->rows}};
    struct block *block;

    HASH_FIND(hh, blocks, &wanted.key, sizeof wanted.key, block);
    if (block) {
        DL_DELETE(by_age, block);
    } else {
        block = block_take(content->width * content->rows);
        block->key = wanted.key;
        block_bytes += content->width * content->rows;
        HASH_ADD(hh, blocks, key, sizeof block->key, block);
        trace_needed(block->hh.tbl);
        block_write(block, content, is_text);
    }
    block->used_by = recorder.call_count;
    DL_APPEND(by_age, block);
    return value_from_name(&block->name);
}

void blocks_forget(void)
{
    HASH_CLEAR(hh, blocks);
    LL_CONCAT(unused, by_age);
    for (struct block *next; unused; unused = next) {
        next = unused->next;
        free(unused);
    }
    by_age = NULL;
    block_bytes = block_count = 0;
}

struct trace_value *content_spell(const struct trace_content *content)
{
    struct trace_value *pointers =
        content->rows == 1 ? pointers_spell(content->bytes, content->width) : NULL;

    if (pointers)
        return pointers;
    if (content->rows == 1 && content->width <= LONGEST_INLINE)
        return trace_value_from_bytes(&recorder.arena, TRACE_FORM_BYTES, content->bytes,
                                      content->width);
    return block_spell(content, trace_content_is_text(content));
}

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

/* Bytes that hold a pointer would hash otherwise in each run. */
uint64_t place_check(const struct place *place)
{
    const struct rows rows = place->rows.rows;
    const struct byte_box *extent = &place->rows.extent;
    uint64_t all = 0;

    for (size_t z = 0; z < extent->depth && extent->width && extent->height; z++) {
        const struct trace_content content = {rows_row(rows, 0, z), extent->width, extent->height,
                                              rows.pitch};
        const uint64_t hash = trace_content_hash(&content);

        all = all * 31 + hash;
        if (content.rows == 1 && pointers_spell(content.bytes, content.width))
            continue;
        EMIT(VALUE(.form = TRACE_FORM_NUMBER, .number = hash, .is_hex = true), "host_hash",
             step_add(place->pointer, z, place->slice, rows.slice_pitch), pitch_spell(place),
             value_from_number(content.width), value_from_number(content.rows));
    }
    return all;
}

struct place place_from_bytes(struct trace_value *pointer, const void *bytes, size_t size)
{
    return (struct place){
        pointer,
        .rows = {bytes, {(uint8_t *)bytes, size, size}, {.width = size, .height = 1, .depth = 1}}};
}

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
