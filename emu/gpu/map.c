/* Mapping and unmapping, in all-or-nothing batches. */
#include "base/options.h"
#include "gpu/eligibility.h"
#include "gpu/registration.h"
#include "gpu/stream.h"
#include "report/finding.h"
#include "resource/content.h"
#include "resource/dump.h"

enum { USUAL_BATCH = 16 };

struct batch {
    struct registration **entries, *few[USUAL_BATCH];
    size_t count;
    struct registration *repeated;
    struct stream *stream;
    bool is_legacy;
};

/* Direct3D's own order: it follows every unmap, and every map follows it. */
static struct clock graphics_clock;

static const void *name_at(const void *names, size_t index)
{
    const void *name;

    memcpy(&name, (const char *)names + index * sizeof name, sizeof name);
    return name;
}

static enum status list_require(int64_t count, const void *names)
{
    if (count <= 0 || !names)
        return fail(STATUS_INVALID_VALUE, "the list of resources is %s", names ? "empty" : "NULL");
    return STATUS_OK;
}

enum status interop_check_list(int64_t count, const void *handles)
{
    struct registration *entry;

    TRY(list_require(count, handles));
    for (size_t i = 0; i < (size_t)count; i++)
        TRY(registration_find(DIALECT_GRAPHICS, name_at(handles, i), &entry));
    return STATUS_OK;
}

static enum status entry_find(enum dialect dialect, const void *name, struct registration **entry)
{
    const enum status status = registration_find(dialect, name, entry);

    if (status == STATUS_OK && (*entry)->object.context != context_current())
        return fail(STATUS_INVALID_HANDLE, "%s was registered in another context",
                    SUBJECT(&(*entry)->resource->subject));
    return status;
}

static enum status batch_gather(struct batch *batch, enum dialect dialect, int64_t count,
                                const void *names, uint64_t stream_key)
{
    static uint64_t serial;

    batch->entries = batch->few;
    batch->repeated = NULL;
    batch->count = 0;
    batch->is_legacy = dialect != DIALECT_GRAPHICS;
    TRY(list_require(count, names));
    TRY(stream_find_own(batch->is_legacy ? STREAM_LEGACY : stream_key, &batch->stream));
    serial++;
    for (; batch->count < (size_t)count; batch->count++) {
        struct registration *entry;
        const enum status status = entry_find(dialect, name_at(names, batch->count), &entry);

        if (status != STATUS_OK)
            return count == 1 ? status : fail(status, "entry %zu: %s", batch->count, reason_get());
        if (entry->batch == serial && batch->is_legacy)
            return fail(STATUS_INVALID_HANDLE, "%s is in the list twice",
                        SUBJECT(&entry->resource->subject));
        if (entry->batch == serial)
            batch->repeated = entry;
        entry->batch = serial;
        if (batch->count == USUAL_BATCH) {
            struct registration **many = malloc((size_t)count * sizeof *many);

            if (!many)
                return fail_no_memory();
            batch->entries = memcpy(many, batch->few, sizeof batch->few);
        }
        batch->entries[batch->count] = entry;
    }
    return STATUS_OK;
}

static void batch_free(struct batch *batch)
{
    if (batch->entries != batch->few)
        free(batch->entries);
}

static enum status map_prepare(struct registration *entry, bool is_repeated)
{
    const struct resource *resource = entry->resource;

    if (is_repeated)
        return fail(STATUS_ALREADY_MAPPED, "%s is in the list twice", SUBJECT(&resource->subject));
    if (resource->is_mapped)
        return fail(STATUS_ALREADY_MAPPED, "%s is already mapped%s", SUBJECT(&resource->subject),
                    entry->is_mapped ? "" : " in another context");
    TRY(device_check_well(entry->owner->device));
    if (!entry->spare && !(entry->spare = malloc(sizeof *entry->spare)))
        return fail_no_memory();
    return STATUS_OK;
}

/* The pitch is allowed to change at each map. A seed makes it do so; a lock pins it. */
static void pitch_vary(struct registration *entry)
{
    const uint64_t mixed =
        (options.seed * 0x9e3779b97f4a7c15u + entry->map_count) * 0xbf58476d1ce4e5b9u;
    struct resource *resource = entry->resource;

    if (options.seed && resource->desc.format && !entry->is_array && resource->lock_count == 0) {
        queue_flush();
        resource_set_padding(resource, (mixed >> 62) * 256);
    }
}

static void map_commit(struct registration *entry, struct tick tick)
{
    struct resource *resource = entry->resource;
    struct mapping *mapping = entry->spare;

    pitch_vary(entry);
    *mapping = (struct mapping){
        .references = 1,
        .access = entry->access,
        .mapped = tick,
        .registered_at = entry->object.subject.sites[MOMENT_CREATED],
        .mapped_at = site_current(),
        .pitch_was_asked = entry->pitch_was_asked,
    };
    mapping_release(entry->mapping);
    entry->mapping = mapping;
    entry->spare = NULL;
    entry->map_count++;
    entry->is_mapped = resource->is_mapped = true;
    resource->subject.sites[MOMENT_MAPPED] = mapping->mapped_at;
    resource->subject.sites[MOMENT_UNMAPPED] = NULL;

    /* Legacy Direct3D 9 reaches only level 0, so it cannot be asked to overwrite the others. */
    const bool reaches_levels =
        !entry->is_legacy || !resource->desc.format || resource->desc.format->is_dxgi;
    for (uint32_t i = 0; entry->access == MAP_WRITE_DISCARD && i < resource->subresource_count;
         i++) {
        if (reaches_levels || i % resource->desc.levels == 0)
            content_discard(&resource->subresources[i], mapping->mapped_at);
    }
    graphics_use_context_for_cuda(entry->owner->device);
    if (resource->lock_count > 0)
        finding_report(FINDING_MAP_WHILE_LOCKED, &resource->subject,
                       "%s maps %s while Direct3D has it locked", site_current_call(),
                       SUBJECT(&resource->subject));
}

/* Finishes the earlier unmaps. False if it had to wait, when other threads may change anything. */
static bool batch_settle(const struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        if (!resource_finish_unmap(batch->entries[i]->resource, false))
            return false;
    }
    return true;
}

static enum status batch_map(const struct batch *batch)
{
    struct context *context = context_current();

    TRY(context_check(context));
    for (size_t i = 0; i < batch->count; i++)
        TRY(map_prepare(batch->entries[i], batch->entries[i] == batch->repeated));
    stream_follow(batch->stream, &graphics_clock);

    const struct tick tick = stream_step(batch->stream);
    if (batch->is_legacy)
        clock_join(&context->floor, stream_clock(batch->stream));
    for (size_t i = 0; i < batch->count; i++)
        map_commit(batch->entries[i], tick);
    return STATUS_OK;
}

enum status interop_map(enum dialect dialect, int64_t count, const void *names, uint64_t stream_key)
{
    struct batch batch;
    enum status status;

    while ((status = batch_gather(&batch, dialect, count, names, stream_key)) == STATUS_OK &&
           !batch_settle(&batch))
        batch_free(&batch);
    if (status == STATUS_OK)
        status = batch_map(&batch);
    else if (status == STATUS_INVALID_HANDLE && dialect == DIALECT_GRAPHICS &&
             object_died_with_context(HANDLE_KEY(name_at(names, batch.count))))
        status = STATUS_CONTEXT_DESTROYED;
    batch_free(&batch);
    return status;
}

static void unmap_commit(const struct batch *batch, struct registration *const *entries,
                         size_t count)
{
    if (batch->is_legacy)
        stream_follow(batch->stream, &context_current()->everything);

    const struct tick tick = stream_step(batch->stream);
    clock_join(&graphics_clock, stream_clock(batch->stream));
    for (size_t i = 0; i < count; i++) {
        registration_end_map(entries[i], tick, stream_clock(batch->stream));
        graphics_use_context_for_cuda(entries[i]->owner->device);
    }
    for (size_t i = 0; i < count; i++)
        resource_dump(entries[i]->resource, "unmap");
}

static enum status batch_unmap(const struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        if (!batch->entries[i]->is_mapped)
            return fail(STATUS_NOT_MAPPED, "%s is not mapped",
                        SUBJECT(&batch->entries[i]->resource->subject));
    }
    /* Measured: the driver unmaps a repeated entry, and then finds it not mapped. */
    if (batch->repeated) {
        unmap_commit(batch, &batch->repeated, 1);
        return fail(STATUS_NOT_MAPPED, "%s is in the list twice, and has been unmapped once",
                    SUBJECT(&batch->repeated->resource->subject));
    }
    unmap_commit(batch, batch->entries, batch->count);
    return STATUS_OK;
}

enum status interop_unmap(enum dialect dialect, int64_t count, const void *names,
                          uint64_t stream_key)
{
    struct batch batch;
    enum status status = batch_gather(&batch, dialect, count, names, stream_key);

    if (status == STATUS_OK)
        status = batch_unmap(&batch);
    batch_free(&batch);
    return status;
}
