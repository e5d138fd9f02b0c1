#include "resource/resource.h"

#include "resource/box.h"
#include "resource/guard.h"
#include "resource/host.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_SUBRESOURCES = 1 << 18, MOST_SAMPLES = 32, LARGEST_EXTENT = 1 << 20 };

static const uint64_t largest_size = 1ull << 40;

uint32_t resource_full_chain(uint64_t width, uint32_t height, uint32_t depth)
{
    return 64 - (uint32_t)__builtin_clzll(width | height | depth | 1);
}

static uint32_t at_least_one(uint64_t value)
{
    return value ? (uint32_t)value : 1;
}

static size_t row_alignment(const struct resource_desc *desc)
{
    if (desc->residence == RESIDENCE_VIDEO)
        return 256;
    return desc->residence == RESIDENCE_STAGING ? 32 : 4;
}

static void subresource_shape(const struct resource *resource, uint32_t level, size_t padding,
                              struct subresource *part)
{
    const struct resource_desc *desc = &resource->desc;
    const struct format *format = desc->format;

    part->width =
        at_least_one(min_u64(desc->width >> level, UINT32_MAX)) * resource->samples_across;
    part->height = at_least_one(desc->height >> level) * resource->samples_down;
    part->depth = at_least_one(desc->depth >> level);
    part->rows = 1;
    part->row_bytes = part->pitch = desc->width;
    if (format) {
        part->rows = (uint32_t)divide_up(part->height, format->block_height);
        part->rows += format->type == FORMAT_PLANAR ? (part->rows + 1) / 2 : 0;
        part->row_bytes = divide_up(part->width, format->block_width) * format->block_bytes;
        part->pitch = round_up(part->row_bytes, row_alignment(desc)) + padding;
    }
    part->slice_pitch = part->pitch * part->rows;
    part->size = min_u64(part->slice_pitch, largest_size + 1) * part->depth;
}

/* Levels follow each other, and each layer starts on a multiple of 16 bytes. */
static uint64_t resource_lay_out(const struct resource *resource, size_t padding,
                                 struct subresource *parts)
{
    uint64_t size = 0;

    for (uint32_t i = 0; i < resource->subresource_count && size <= largest_size; i++) {
        const uint32_t level = i % resource->desc.levels;

        subresource_shape(resource, level, padding, &parts[i]);
        parts[i].offset = level == 0 ? round_up(size, 16) : size;
        size = parts[i].offset + parts[i].size;
    }
    return size;
}

static void resource_describe(struct resource *resource)
{
    const struct resource_desc *desc = &resource->desc;
    char depth[16] = "", layers[16] = "";

    if (!desc->format) {
        subject_init(&resource->subject, "%s of %" PRIu64 " bytes", desc->type_name, desc->width);
        return;
    }
    if (desc->kind == RESOURCE_3D)
        snprintf(depth, sizeof depth, "x%u", desc->depth);
    if (desc->layers > 1)
        snprintf(layers, sizeof layers, "[%u]", desc->layers);
    subject_init(&resource->subject, "%s %" PRIu64 "x%u%s%s %s", desc->type_name, desc->width,
                 desc->height, depth, layers, desc->format->name);
}

static enum status desc_complete(struct resource_desc *desc)
{
    desc->height = at_least_one(desc->height);
    desc->depth = at_least_one(desc->depth);
    desc->layers = at_least_one(desc->layers);
    desc->samples = at_least_one(desc->samples);

    const uint32_t chain =
        desc->format ? resource_full_chain(desc->width, desc->height, desc->depth) : 1;
    if (desc->levels == 0)
        desc->levels = chain;
    if (desc->width == 0)
        return fail(STATUS_INVALID_VALUE, "the width or size is 0");
    if (desc->levels > chain)
        return fail(STATUS_INVALID_VALUE, "%u levels were asked for, but a full chain has %u",
                    desc->levels, chain);
    if (desc->samples > MOST_SAMPLES || (uint64_t)desc->levels * desc->layers > MOST_SUBRESOURCES ||
        (desc->format &&
         (desc->width | desc->height | desc->depth) >= 2 * (uint64_t)LARGEST_EXTENT))
        return fail(STATUS_INVALID_VALUE, "the extent, layer count or sample count is too large");
    return STATUS_OK;
}

/* Samples are stored as a grid of texels: 2x1, 2x2, 4x2, 4x4, and any other count as one row. */
static uint32_t samples_down(uint32_t samples)
{
    if (samples == 16)
        return 4;
    return samples == 4 || samples == 8 ? 2 : 1;
}

static enum status resource_reserve(struct resource *resource)
{
    const uint64_t size = resource_lay_out(resource, 0, resource->subresources);

    if (size > largest_size)
        return fail(STATUS_OUT_OF_MEMORY, "more than %" PRIu64 " bytes are needed", largest_size);
    resource->storage.size = size;
    resource->storage.owns_pages = resource->desc.flags & RESOURCE_LOCKABLE;
    resource->charged_bytes = resource->desc.residence == RESIDENCE_VIDEO ? size : 0;
    return adapter_charge(resource->adapter, resource->charged_bytes);
}

enum status resource_create(const struct resource_desc *desc, struct adapter *adapter,
                            struct resource **created)
{
    struct resource_desc whole = *desc;

    TRY(desc_complete(&whole));
    const uint32_t count = whole.levels * whole.layers;
    struct resource *resource = calloc(1, sizeof *resource + count * sizeof(struct subresource));
    if (!resource)
        return fail_no_memory();
    resource->desc = whole;
    resource->adapter = adapter;
    resource->references = 1;
    resource->subresource_count = count;
    resource->samples_down = samples_down(whole.samples);
    resource->samples_across = whole.samples / resource->samples_down;

    const enum status status = resource_reserve(resource);
    if (status != STATUS_OK) {
        free(resource);
        return status;
    }
    resource_describe(resource);
    *created = resource;
    return STATUS_OK;
}

void resource_retain(struct resource *resource)
{
    resource->references++;
}

void resource_release(struct resource *resource)
{
    if (!resource || --resource->references > 0)
        return;
    if (resource->has_shared_handle)
        registry_remove(&resource->shared_handle);
    guard_drop(resource);
    storage_release(&resource->storage);
    adapter_refund(resource->adapter, resource->charged_bytes);
    for (uint32_t i = 0; i < resource->subresource_count; i++)
        free(resource->subresources[i].written);
    free(resource);
}

enum status resource_bytes(struct resource *resource, uint32_t index, uint8_t **bytes)
{
    TRY(storage_commit(&resource->storage));
    guard_lift(resource);
    *bytes = resource->storage.bytes + resource->subresources[index].offset;
    return STATUS_OK;
}

enum status resource_borrow_memory(struct resource *resource, void *bytes)
{
    struct subresource *part = &resource->subresources[0];

    TRY(host_admit_bytes(HOST_KEPT, bytes, part->row_bytes * part->rows));
    part->pitch = part->row_bytes;
    part->size = part->slice_pitch = part->pitch * part->rows;
    resource->storage = (struct storage){.bytes = bytes, .size = part->size, .is_borrowed = true};
    return STATUS_OK;
}

enum status resource_set_padding(struct resource *resource, size_t extra)
{
    const size_t table_size = resource->subresource_count * sizeof(struct subresource);
    struct subresource *parts = malloc(table_size);

    if (!parts)
        return fail_no_memory();
    memcpy(parts, resource->subresources, table_size);

    struct storage moved = {.size = resource_lay_out(resource, extra, parts),
                            .owns_pages = resource->storage.owns_pages};
    const enum status status = resource->storage.bytes ? storage_commit(&moved) : STATUS_OK;
    if (status == STATUS_OK) {
        guard_drop(resource);
        for (uint32_t i = 0; moved.bytes && i < resource->subresource_count; i++) {
            const struct subresource *old = &resource->subresources[i];
            const struct byte_box whole = byte_box_whole(old);

            rows_copy(rows_at(moved.bytes + parts[i].offset, &parts[i], &whole),
                      rows_at(resource->storage.bytes + old->offset, old, &whole), &whole);
        }
        storage_release(&resource->storage);
        resource->storage = moved;
        memcpy(resource->subresources, parts, table_size);
    }
    free(parts);
    return status;
}
