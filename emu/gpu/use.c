#include "gpu/use.h"

#include "base/bitmap.h"
#include "gpu/context.h"
#include "gpu/phrase.h"
#include "report/finding.h"
#include "resource/access.h"
#include "resource/content.h"

#include <inttypes.h>

static struct subresource *use_first_part(const struct use *use)
{
    return &use->region->resource->subresources[use->region->index];
}

/* The end of the subresources that the region can reach. */
static uint32_t use_end_index(const struct use *use)
{
    const struct region *region = use->region;

    if (region->kind == REGION_MIPMAP)
        return region->resource->subresource_count;
    return region->index + (region->layer_count - 1) * region->resource->desc.levels + 1;
}

static bool use_may_race(const struct use *use)
{
    const struct context *context = use->region->object.context;

    return context->has_other_streams && (use->mapping->footprints || queue_has_rival(use->work));
}

static void use_plan(struct use *use)
{
    const struct mapping *mapping = use->mapping;
    struct resource *resource = use->region->resource;
    const struct subresource *first = use_first_part(use);
    const uint64_t time = use->work->tick.time;
    bool lacks_draw = false;

    use->is_stale =
        time < mapping->mapped.time || (mapping->unmapped.time && time > mapping->unmapped.time);
    for (uint32_t index = use->region->index; index < use_end_index(use); index++) {
        content_prepare(&resource->subresources[index]);
        use->tracks_discard |= resource->subresources[index].discarded_by != NULL;
        lacks_draw |= resource->subresources[index].drawn_by != NULL;
    }
    use->tracks_pitch = use->region->kind == REGION_WINDOW && first->pitch != first->row_bytes &&
                        first->size > first->pitch;
    if (use->tracks_pitch)
        use->padding_tail = min_u64(first->pitch, subresource_packed_size(first)) -
                            resource->desc.format->block_bytes;
    if (!use->is_stale && use_may_race(use))
        use->footprint = footprint_create(resource);

    const bool watches_all =
        use->is_stale || use->tracks_discard || use->tracks_pitch || use->footprint || lacks_draw;
    use->watch.reads = watches_all;
    use->watch.writes = watches_all || mapping->access == MAP_READ_ONLY;
}

enum status use_open(struct use *use, const struct work *work, const char *kernel,
                     struct region *region)
{
    memset(use, 0, offsetof(struct use, workers));
    use->work = work;
    use->kernel = kernel;
    use->region = region;
    use->mapping = region_mapping(region);
    use->watch.cookie = use;
    TRY(region_bytes(region, &use->bytes, &use->size));
    pthread_mutex_init(&use->mutex, NULL);
    if (use->mapping)
        use_plan(use);
    if (use->mapping || !region_is_linear(region))
        memset(use->workers, 0, sizeof use->workers);
    return STATUS_OK;
}

void use_as_surface(struct use *use)
{
    use->lacks_surface_flag = !(use->region->shape.flags & ARRAY_SURFACE);
    use->watch.writes |= use->lacks_surface_flag;
}

/* Measured: Direct3D never sees a write under ReadOnly. The unmap puts these bytes back. */
static void original_keep(struct use *use)
{
    const struct storage *storage = &use->region->resource->storage;
    struct mapping *mapping = use->mapping;

    if (mapping->original || mapping->is_settled)
        return;
    if ((mapping->original = malloc(storage->size)))
        memcpy(mapping->original, storage->bytes, storage->size);
    else
        shortage_note();
}

static void offence_note(struct use *use, enum offence_kind kind, const struct ptx_touch *touch,
                         touch_locator *locate, uint64_t offset)
{
    struct offence offence = {
        .is_noted = true, .access = (enum access)touch->access, .offset = offset};

    if (use->workers[touch->worker].has_noted[kind])
        return;
    use->workers[touch->worker].has_noted[kind] = true;
    if (locate)
        locate(touch, offset - use->origin, &offence.place);
    pthread_mutex_lock(&use->mutex);
    if (kind == OFFENCE_READ_ONLY)
        original_keep(use);
    if (!use->offences[kind].is_noted || place_precedes(&offence.place, &use->offences[kind].place))
        use->offences[kind] = offence;
    pthread_mutex_unlock(&use->mutex);
}

static const struct subresource *part_holding(const struct use *use, size_t storage_offset)
{
    const struct subresource *parts = use->region->resource->subresources;
    uint32_t low = use->region->index, high = use_end_index(use);

    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;

        if (parts[middle].offset <= storage_offset)
            low = middle;
        else
            high = middle;
    }
    return &parts[low];
}

/* Returns the offset of the first byte that was read unwritten, or UINT64_MAX. */
static uint64_t discard_track(const struct use *use, enum access access, uint64_t offset,
                              uint64_t length)
{
    const size_t base = use_first_part(use)->offset;
    uint64_t unwritten = UINT64_MAX;

    for (const uint64_t end = offset + length; offset < end;) {
        const struct subresource *part = part_holding(use, base + offset);
        const size_t within = base + offset - part->offset;
        const bool is_packed = part->pitch == part->row_bytes;
        const size_t pitch = is_packed ? part->size : part->pitch;
        const size_t row_bytes = is_packed ? part->size : part->row_bytes;
        const size_t row = is_packed ? within >= pitch : within / pitch, x = within - row * pitch;

        if (part->discarded_by && x < row_bytes && within < part->size) {
            const size_t start = row * row_bytes + x, run = min_u64(end - offset, row_bytes - x);
            const size_t clear =
                access & ACCESS_READ ? bitmap_first_clear(part->written, start, run) : start + run;

            if (clear < start + run)
                unwritten = min_u64(unwritten, offset + clear - start);
            if (access & ACCESS_WRITE)
                bitmap_mark(part->written, start, run);
        }
        offset += pitch - x;
    }
    return unwritten;
}

static void run_track(struct use *use, const struct ptx_touch *touch, touch_locator *locate,
                      uint64_t offset, uint64_t length)
{
    struct use_worker *worker = &use->workers[touch->worker];
    const struct subresource *first = use_first_part(use);

    if (use->tracks_pitch && !worker->touched_padding &&
        worker->end <= subresource_packed_size(first))
        worker->touched_padding = offset % first->pitch + length > use->padding_tail;
    if (use->tracks_discard) {
        const uint64_t unwritten = discard_track(use, (enum access)touch->access, offset, length);

        if (unwritten != UINT64_MAX)
            offence_note(use, OFFENCE_DISCARDED, touch, locate, unwritten);
    }
    if (use->footprint) {
        bitmap_mark(use->footprint->touched, first->offset + offset, length);
        if (touch->access & PTX_WRITE)
            bitmap_mark(use->footprint->written, first->offset + offset, length);
    }
}

static void span_track(struct use *use, const struct ptx_touch *touch, touch_locator *locate,
                       const struct ptx_span *span)
{
    struct use_worker *worker = &use->workers[touch->worker];
    const uint64_t length = (uint64_t)(span->count - 1) * span->stride + span->width;

    worker->begin = worker->end ? min_u64(worker->begin, span->offset) : span->offset;
    worker->end = max_u64(worker->end, span->offset + length);
    if (!use->tracks_discard && !use->footprint) {
        const struct subresource *first = use_first_part(use);

        if (!use->tracks_pitch || worker->touched_padding ||
            worker->end > subresource_packed_size(first) ||
            span->offset % first->pitch + length <= use->padding_tail)
            return;
    }
    if (span->stride <= span->width) {
        run_track(use, touch, locate, span->offset, length);
        return;
    }
    for (uint64_t i = 0; i < span->count; i++)
        run_track(use, touch, locate, span->offset + i * span->stride, span->width);
}

void use_observe(struct use *use, const struct ptx_touch *touch, touch_locator *locate)
{
    const bool writes = touch->access & PTX_WRITE;

    if (touch->span_count == 0)
        return;
    const uint64_t first = use->origin + touch->spans[0].offset;
    if (writes && use->lacks_surface_flag)
        offence_note(use, OFFENCE_SURFACE_STORE, touch, locate, first);
    if (!use->mapping)
        return;
    if (use->is_stale)
        offence_note(use, OFFENCE_ANY_ACCESS, touch, locate, first);
    else if (writes && use->mapping->access == MAP_READ_ONLY)
        offence_note(use, OFFENCE_READ_ONLY, touch, locate, first);
    use->workers[touch->worker].has_read |= touch->access & PTX_READ;
    for (size_t i = 0; i < touch->span_count; i++) {
        struct ptx_span span = touch->spans[i];

        span.offset += use->origin;
        span_track(use, touch, locate, &span);
    }
}

void use_observe_rows(struct use *use, enum access access, uint64_t offset, size_t width,
                      size_t pitch, size_t count)
{
    enum { LONGEST_PIECE = 1 << 30 };
    struct ptx_span span;
    const struct ptx_touch touch = {use, (enum ptx_access)access, 0, &span, 1};

    if (!(access & ACCESS_READ && use->watch.reads) &&
        !(access & ACCESS_WRITE && use->watch.writes))
        return;
    if (pitch == width) {
        width *= count;
        count = 1;
    }
    for (size_t row = 0; row < count; row++) {
        for (size_t x = 0; x < width; x += LONGEST_PIECE) {
            span = (struct ptx_span){offset + row * pitch + x,
                                     (uint32_t)min_u64(width - x, LONGEST_PIECE), 0, 1};
            use_observe(use, &touch, NULL);
        }
    }
}

static void offence_report(const struct use *use, enum offence_kind kind, enum finding_id id,
                           const char *complaint)
{
    const struct offence *offence = &use->offences[kind];

    if (!offence->is_noted)
        return;
    const struct subject subject = region_subject(use->region);
    finding_report_at(use->work->site, id, &subject, "%s %s byte %" PRIu64 " of %s%s",
                      phrase_for_actor(use->work, use->kernel, &offence->place).text,
                      access_verb(offence->access), offence->offset, SUBJECT(&subject), complaint);
}

/*
 * Packed rows run through the padding and stop where the last packed row would. Whole padded rows
 * can stop there too, so they count only on an exact match that is not a fill made with the pitch.
 */
static bool use_ignores_pitch(const struct use *use, const struct use_worker *all)
{
    const struct subresource *part = use_first_part(use);
    const size_t packed = subresource_packed_size(part);

    if (!use->tracks_pitch || !all->touched_padding || all->end > packed ||
        all->end + part->row_bytes <= packed)
        return false;
    if (all->end % part->pitch != 0)
        return true;
    return all->end == packed && !(use->is_fill && use->mapping->pitch_was_asked);
}

static struct use_worker workers_merge(const struct use *use)
{
    struct use_worker all = {.begin = UINT64_MAX};

    for (const struct use_worker *each = use->workers; each < use->workers + PTX_MAX_WORKERS;
         each++) {
        if (each->end == 0)
            continue;
        all.begin = min_u64(all.begin, each->begin);
        all.end = max_u64(all.end, each->end);
        all.touched_padding |= each->touched_padding;
        all.has_read |= each->has_read;
    }
    return all;
}

static void use_check_order(struct use *use, const struct use_worker *all)
{
    const struct work *work = use->work;
    const struct resource *resource = use->region->resource;

    if (!clock_covers(&work->clock, use->mapping->mapped)) {
        const struct subject subject = region_subject(use->region);

        finding_report_at(work->site, FINDING_UNSYNCHRONIZED_ACCESS, &subject,
                          "%s uses %s in a stream that does not wait for the map",
                          phrase_for_actor(work, use->kernel, NULL).text, SUBJECT(&subject));
    }
    mapping_check_before_unmap(use->mapping, resource, work->tick, work->site);
    if (use->footprint && all->end > 0) {
        use->footprint->tick = work->tick;
        use->footprint->site = work->site;
        use->footprint->begin = use_first_part(use)->offset + all->begin;
        use->footprint->end = use_first_part(use)->offset + all->end;
        mapping_add_footprint(use->mapping, resource, use->footprint, &work->clock);
        use->footprint = NULL;
    }
}

static void use_check_draws(const struct use *use, const struct use_worker *all)
{
    struct resource *resource = use->region->resource;
    const size_t base = use_first_part(use)->offset;

    for (uint32_t index = use->region->index; index < use_end_index(use); index++) {
        struct subresource *part = &resource->subresources[index];
        const size_t last = part->offset + part->size - part->pitch + part->row_bytes;

        if (!part->drawn_by || base + all->end <= part->offset || all->begin >= last - base)
            continue;
        if (all->has_read)
            resource_check_rendered(resource, index, use->work->site);
        else if (base + all->begin <= part->offset && base + all->end >= last)
            part->drawn_by = NULL;
    }
}

static void use_check_mapped(struct use *use)
{
    const struct use_worker all = workers_merge(use);

    offence_report(use, OFFENCE_READ_ONLY, FINDING_WRITE_TO_READ_ONLY,
                   ", which is mapped ReadOnly");
    if (use->mapping->access == MAP_WRITE_DISCARD)
        offence_report(
            use, OFFENCE_DISCARDED, FINDING_READ_OF_DISCARDED,
            ", which was discarded or mapped WriteDiscard and has not been written since");
    if (use_ignores_pitch(use, &all)) {
        const struct subject subject = region_subject(use->region);

        finding_report_at(use->work->site, FINDING_PITCH_IGNORED, &subject,
                          "%s treats the rows of %s as %zu bytes apart, but the pitch is %zu",
                          phrase_for_actor(use->work, use->kernel, NULL).text, SUBJECT(&subject),
                          use_first_part(use)->row_bytes, use_first_part(use)->pitch);
    }
    use_check_draws(use, &all);
    use_check_order(use, &all);
}

void use_close(struct use *use)
{
    offence_report(use, OFFENCE_SURFACE_STORE, FINDING_SURFACE_WITHOUT_FLAG,
                   " through a surface, without the SurfaceLoadStore flag");
    if (use->is_stale)
        offence_report(use, OFFENCE_ANY_ACCESS, FINDING_USE_AFTER_UNMAP,
                       region_is_linear(use->region)
                           ? " through a pointer from a map that has ended"
                           : " through an array from a map that has ended");
    else if (use->mapping)
        use_check_mapped(use);
    free(use->footprint);
    pthread_mutex_destroy(&use->mutex);
}
