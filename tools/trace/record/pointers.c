#include "record/pointers.h"

#include "record/emit.h"

#include <stdio.h>

void layout_name(struct layout *layout, const char *prefix, unsigned number)
{
    struct measure *const measures[] = {&layout->pitch, &layout->slice, &layout->size};
    static const char *const nouns[] = {"pitch", "slice", "size"};

    for (size_t i = 0; i < ARRAY_SIZE(measures); i++) {
        *measures[i] = (struct measure){.name.text = measures[i]->text};
        snprintf(measures[i]->text, NAME_ROOM, "%s%s%u", prefix, nouns[i], number);
    }
}

struct trace_value *measure_bind(struct measure *measure, const struct trace_type *type,
                                 uint64_t value)
{
    measure->name.type = type;
    measure->value = value;
    return binding_from_name(&measure->name);
}

static struct layout *layout_get(uint64_t key, struct owner owner, uint64_t row_bytes,
                                 uint64_t rows)
{
    struct entry *entry = entry_find(key);

    if (!entry || entry->layout.row_bytes != row_bytes) {
        entry = entry_create(key, owner, "layout", NULL);
        layout_name(&entry->layout, "", entry->number);
        entry->layout.row_bytes = row_bytes;
    }
    entry->owner = owner;
    entry->layout.rows = rows;
    return &entry->layout;
}

/* A program may ask for the pitch before the pointer, or once for all of its maps. */
struct layout *layout_of_part(const struct resource *resource, uint32_t index, struct owner owner)
{
    const struct subresource *part = &resource->subresources[index];

    return resource->desc.format ? layout_get(HANDLE_KEY(part), owner, part->row_bytes,
                                              (uint64_t)part->rows * part->depth)
                                 : NULL;
}

static uint64_t layout_key(const struct region *region)
{
    return region->kind == REGION_WINDOW
               ? HANDLE_KEY(&region->resource->subresources[region->index])
               : HANDLE_KEY(region);
}

struct layout *layout_of_region(const struct region *region)
{
    if (region->kind == REGION_WINDOW)
        return layout_of_part(region->resource, region->index, owner_from_region(region));
    return region->row_bytes
               ? layout_get(layout_key(region), owner_from_region(region), region->row_bytes, 0)
               : NULL;
}

static struct layout *layout_find(const struct region *region)
{
    struct entry *entry = region->is_dead || (region->kind != REGION_WINDOW && !region->row_bytes)
                              ? NULL
                              : entry_find(layout_key(region));

    return entry ? &entry->layout : NULL;
}

static uint64_t measure_count(const struct measure *measure, uint64_t *size)
{
    const uint64_t count = measure->name.type && measure->value ? *size / measure->value : 0;

    *size -= count * measure->value;
    return count;
}

static struct trace_value *offset_add(struct trace_value *base, const struct layout *layout,
                                      uint64_t offset)
{
    if (!layout || (int64_t)offset < 0)
        return value_add(base, 0, NULL, (int64_t)offset);

    const uint64_t whole = offset, slices = measure_count(&layout->slice, &offset);
    const uint64_t rows = measure_count(&layout->pitch, &offset);

    /* Only a program that ignores the pitch lands in the padding. */
    if (offset > layout->row_bytes)
        return value_add(base, 0, NULL, (int64_t)whole);
    if (slices > 0)
        base = value_add(base, slices, value_from_name(&layout->slice.name), 0);
    return value_add(base, rows, value_from_name(&layout->pitch.name), (int64_t)offset);
}

/* A program that ignores the pitch takes the rows to be packed, and must do so in a replay too. */
static bool size_follows_pitch(const struct layout *layout, uint64_t size)
{
    const uint64_t pitch = layout->pitch.name.type ? layout->pitch.value : 0;

    return pitch && size >= pitch && (size % pitch == 0 || size % pitch == layout->row_bytes) &&
           (pitch == layout->row_bytes || size != layout->row_bytes * layout->rows);
}

struct trace_value *extent_spell(const struct layout *layout, uint64_t size)
{
    if (layout && layout->size.name.type && layout->size.value == size)
        return value_from_name(&layout->size.name);
    return offset_add(NULL, layout && size_follows_pitch(layout, size) ? layout : NULL, size);
}

static const struct entry *entry_from_region(const struct region *region)
{
    const struct entry *entry = region ? entry_find(region->address) : NULL;

    return entry && (entry->owner.kind != OWNER_REGION || entry->owner.id == region->id) ? entry
                                                                                         : NULL;
}

struct trace_value *address_spell(uint64_t address, struct layout **layout)
{
    const struct region *region = region_near(address);
    const struct entry *entry = entry_from_region(region);

    if (!entry)
        return NULL;

    struct trace_value *base = value_from_name(&entry->name);
    if (!region_is_linear(region))
        base = value_as_pointer(base);
    *layout = layout_find(region);
    return offset_add(base, *layout, address - region->address);
}

struct trace_value *word_spell(uint64_t word, struct layout **layout)
{
    /* No address or handle is smaller. */
    if (word < 1u << 28)
        return NULL;

    struct trace_value *address = address_spell(word, layout);
    const struct entry *entry = address ? NULL : entry_find(word);
    return entry && entry->owner.kind == OWNER_HANDLE ? value_from_name(&entry->name) : address;
}

const struct layout *layout_spanned(uint64_t address, uint64_t size)
{
    const struct region *region = region_near(address);
    const struct layout *layout = entry_from_region(region) ? layout_find(region) : NULL;

    if (!layout)
        return NULL;
    if (size_follows_pitch(layout, size) && (address - region->address) % layout->pitch.value == 0)
        return layout;
    return layout->size.name.type && layout->size.value == size ? layout : NULL;
}
