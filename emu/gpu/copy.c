#include "gpu/copy.h"

#include "gpu/array.h"
#include "gpu/limits.h"
#include "gpu/stream.h"
#include "gpu/use.h"
#include "gpu/watch.h"
#include "report/finding.h"
#include "resource/content.h"
#include "resource/host.h"

#include <inttypes.h>

/* An end that has been checked. Its region is looked up again when the work runs. */
struct place {
    uint64_t address;   /* of the region, or of the first byte in pageable memory */
    uint64_t region_id; /* 0 for pageable memory */
    uint64_t offset;
    size_t pitch, slice_pitch;
    bool is_on_host;
};

struct transfer_work {
    struct work work;
    struct place to, from;
    struct byte_box extent;
    uint32_t value;
    unsigned element_size; /* 0 for a copy */
};

static enum status array_place(const struct copy_end *end, const struct byte_box *extent,
                               struct place *place, struct region **array)
{
    TRY(array_find(end->address, REGION_ARRAY, array));

    const struct subresource *part = &(*array)->resource->subresources[(*array)->index];
    const size_t slices = array_slice_count(*array);
    if (!range_fits(end->x, extent->width, part->row_bytes) ||
        !range_fits(end->y, extent->height, part->rows) ||
        !range_fits(end->z, extent->depth, slices))
        return fail(
            STATUS_INVALID_VALUE,
            "%zu bytes x %zu rows x %zu at (%zu, %zu, %zu) do not fit the array of %s, which "
            "has %zu bytes x %u rows x %zu at %u bytes a texel",
            extent->width, extent->height, extent->depth, end->x, end->y, end->z,
            SUBJECT(&(*array)->resource->subject), part->row_bytes, part->rows, slices,
            (*array)->shape.format->block_bytes);
    place->pitch = part->pitch;
    place->slice_pitch = array_slice_pitch(*array);
    place->offset = end->z * place->slice_pitch + end->y * place->pitch + end->x;
    return STATUS_OK;
}

/* z * slice_pitch + y * pitch + x, unless that overflows. */
static bool offset_compute(const struct place *place, size_t x, size_t y, size_t z,
                           uint64_t *offset)
{
    uint64_t rows, slices;

    return !__builtin_mul_overflow(y, place->pitch, &rows) &&
           !__builtin_mul_overflow(z, place->slice_pitch, &slices) &&
           !__builtin_add_overflow(rows, slices, offset) &&
           !__builtin_add_overflow(*offset, x, offset);
}

static enum status linear_measure(const struct copy_end *end, const struct byte_box *extent,
                                  struct place *place, uint64_t *first, uint64_t *length)
{
    const bool has_slices = extent->depth > 1 || end->z > 0;
    const size_t rows = end->rows_per_slice ? end->rows_per_slice : end->y + extent->height;

    place->pitch = end->pitch ? end->pitch : end->x + extent->width;
    if (!range_fits(end->x, extent->width, place->pitch))
        return fail(STATUS_INVALID_VALUE, "a pitch of %zu cannot hold %zu bytes from byte %zu",
                    end->pitch, extent->width, end->x);
    if (!range_fits(end->y, extent->height, rows))
        return fail(STATUS_INVALID_VALUE, "a slice of %zu rows cannot hold %zu rows from row %zu",
                    rows, extent->height, end->y);
    if (end->pitch > LARGEST_PITCH && (has_slices || extent->height > 1))
        return fail(STATUS_INVALID_VALUE, "a pitch is at most %d, not %zu", LARGEST_PITCH,
                    end->pitch);
    if (__builtin_mul_overflow(place->pitch, has_slices ? rows : 0, &place->slice_pitch) ||
        !offset_compute(place, end->x, end->y, end->z, first) ||
        !offset_compute(place, extent->width, extent->height - 1, extent->depth - 1, length) ||
        __builtin_add_overflow(*first, end->address, first) ||
        !range_fits(*first, *length, INT64_MAX))
        return fail(STATUS_INVALID_VALUE, "the offsets and sizes overflow an address");
    return STATUS_OK;
}

static enum status overrun_refuse(const struct region *region, uint64_t first, uint64_t length)
{
    const struct subject subject = region_subject(region);

    reason_set("%" PRIu64 " bytes from byte %" PRId64 " leave the %" PRIu64 " bytes of %s", length,
               (int64_t)(first - region->address), region->size, SUBJECT(&subject));
    /* A driver knows only the whole resource, and would go on into the next subresource. */
    if (region->is_borrowed)
        finding_report(FINDING_OUT_OF_BOUNDS, &subject, "%s: %s", site_current_call(),
                       reason_get());
    return STATUS_INVALID_VALUE;
}

static enum status linear_place(const struct copy_end *end, const struct byte_box *extent,
                                struct place *place, struct region **found)
{
    uint64_t first = 0, length = 0;

    if (!end->address)
        return fail(STATUS_INVALID_VALUE, "a pointer is NULL");
    TRY(linear_measure(end, extent, place, &first, &length));

    struct region *region = region_near(end->address);
    if (!region && end->side != SIDE_DEVICE && !space_is_reserved(end->address)) {
        place->address = first;
        return STATUS_OK;
    }
    if (!region)
        return fail(STATUS_INVALID_VALUE, "%#" PRIx64 " is given as device memory, but is not",
                    end->address);
    if (region->is_dead || !region_is_linear(region)) {
        region_report_misuse(region, site_current(), site_current_call());
        return STATUS_INVALID_VALUE;
    }
    place->offset = first - region->address;
    if (!range_fits(place->offset, length, region->size))
        return overrun_refuse(region, first, length);
    *found = region;
    return STATUS_OK;
}

static enum status place_from_end(const struct copy_end *end, const struct byte_box *extent,
                                  enum access access, struct place *place)
{
    struct region *region = NULL;
    uint8_t *bytes;
    uint64_t size;

    *place = (struct place){0};
    TRY((end->side == SIDE_ARRAY ? array_place : linear_place)(end, extent, place, &region));
    place->is_on_host = !region || region_is_on_host(region);
    if (!region)
        return STATUS_OK;
    if (access == ACCESS_WRITE && region->is_read_only)
        return fail(STATUS_INVALID_VALUE, "the destination was registered with the ReadOnly flag");
    place->address = region->address;
    place->region_id = region->id;
    return region_bytes(region, &bytes, &size);
}

struct open_place {
    struct rows rows;
    uint64_t watched; /* how many bytes of pinned or managed memory it spans, in a recording */
    bool has_use;
    struct use use;
};

/* Overwriting a whole subresource keeps a WriteDiscard promise with no need to count bytes. */
static void whole_write_note(const struct transfer_work *transfer, struct region *region)
{
    const struct place *place = &transfer->to;
    const struct byte_box *extent = &transfer->extent;
    struct subresource *part = &region->resource->subresources[region->index];
    const struct byte_box whole = byte_box_whole(part);
    const bool is_one_run = extent->width >= part->size - part->pitch + part->row_bytes;
    const bool is_by_rows = place->pitch == part->pitch && extent->width >= part->row_bytes &&
                            extent->height >= part->rows && extent->depth >= part->depth &&
                            (part->depth == 1 || place->slice_pitch == part->slice_pitch);

    if (place->offset == 0 && (is_one_run || is_by_rows))
        content_mark_box(part, &whole);
}

static bool place_open(const struct transfer_work *transfer, const struct place *place,
                       enum access access, struct open_place *open)
{
    const struct byte_box *extent = &transfer->extent;
    struct region *region = place->region_id ? region_near(place->address) : NULL;

    open->rows = (struct rows){HANDLE_POINTER(place->address), place->pitch, place->slice_pitch};
    if (!place->region_id)
        return true;
    if (!region || region->id != place->region_id)
        return false;
    if (region->is_dead) {
        region_report_misuse(region, transfer->work.site, "queued work");
        return false;
    }
    if (region->is_borrowed && access == ACCESS_WRITE)
        whole_write_note(transfer, region);
    if (use_open(&open->use, &transfer->work, NULL, region) != STATUS_OK)
        return false;
    open->has_use = true;
    open->use.is_fill = transfer->element_size != 0;
    open->rows.first = open->use.bytes + place->offset;

    const uint64_t last = place->offset + (extent->depth - 1) * place->slice_pitch +
                          (extent->height - 1) * place->pitch + extent->width;
    const bool fits = !region_is_linear(region) || last <= open->use.size;
    if (work_watcher && fits && region_is_on_host(region))
        work_watcher->starts(region->address + place->offset, open->watched = last - place->offset,
                             false);
    for (size_t z = 0; z < (fits ? extent->depth : 1); z++)
        use_observe_rows(&open->use, access, fits ? place->offset + z * place->slice_pitch : 0,
                         fits ? extent->width : 1, place->pitch, fits ? extent->height : 1);
    return fits;
}

static enum status transfer_work_run(struct work *work)
{
    const struct transfer_work *transfer = (const struct transfer_work *)work;
    struct open_place from, to;

    from.has_use = to.has_use = false;
    to.watched = 0;
    if ((transfer->element_size || place_open(transfer, &transfer->from, ACCESS_READ, &from)) &&
        place_open(transfer, &transfer->to, ACCESS_WRITE, &to)) {
        if (transfer->element_size)
            rows_fill(to.rows, &transfer->extent, &transfer->value, transfer->element_size);
        else
            rows_copy(to.rows, from.rows, &transfer->extent);
        if (to.watched)
            work_watcher->has_written(work, HANDLE_KEY(to.rows.first), to.watched);
    }
    if (from.has_use)
        use_close(&from.use);
    if (to.has_use)
        use_close(&to.use);
    return STATUS_OK;
}

/*
 * Documented: a call waits if it writes pageable memory, or is synchronous and touches host
 * memory. A pageable source may be reused at once, so that work runs now, but the program has not
 * been promised that it is finished.
 */
static enum status transfer_submit(const struct transfer_work *plan, struct stream *stream,
                                   bool is_async)
{
    static const struct work_class class = {.run = transfer_work_run};
    const bool is_copy = plan->element_size == 0;
    const bool host_waits =
        !plan->to.region_id || (!is_async && (plan->to.is_on_host || plan->from.is_on_host));
    const struct context *context = stream->object.context;
    struct transfer_work *transfer = malloc(sizeof *transfer);

    if (!transfer)
        return fail_no_memory();
    *transfer = *plan;
    transfer->work.is_seen_by_host = !host_waits && plan->to.is_on_host;
    stream_submit(stream, &transfer->work, &class);
    if (host_waits)
        queue_await(stream_clock(stream));
    else if (is_copy && !plan->from.region_id)
        queue_run(stream_clock(stream));
    return context_check(context);
}

static enum status place_admit(const struct copy_end *end, const struct place *place,
                               const struct byte_box *extent, enum host_use use)
{
    const struct rows rows = {HANDLE_POINTER(place->address + place->offset), place->pitch,
                              place->slice_pitch};

    return place->is_on_host
               ? host_admit(use, &(struct host_rows){HANDLE_POINTER(end->address), rows, *extent})
               : STATUS_OK;
}

static enum status piece_issue(const struct copy *copy, uint64_t stream_key, bool is_async,
                               bool is_admitted)
{
    struct transfer_work plan = {
        .extent = {.width = copy->width, .height = copy->height, .depth = copy->depth}};
    struct stream *stream;

    TRY(stream_find(stream_key, &stream));
    if (!copy->width || !copy->height || !copy->depth)
        return STATUS_OK;
    TRY(place_from_end(&copy->from, &plan.extent, ACCESS_READ, &plan.from));
    TRY(place_from_end(&copy->to, &plan.extent, ACCESS_WRITE, &plan.to));
    if (!is_admitted) {
        TRY(place_admit(&copy->from, &plan.from, &plan.extent, HOST_READ));
        TRY(place_admit(&copy->to, &plan.to, &plan.extent, HOST_WRITTEN));
    }
    return transfer_submit(&plan, stream, is_async);
}

enum status copy_issue(const struct copy *copy, uint64_t stream_key, bool is_async)
{
    return piece_issue(copy, stream_key, is_async, false);
}

/* How many bytes lie between the end's position and the end of its row, and of its array. */
static enum status wrapping_room(const struct copy_end *end, size_t *row_bytes, size_t *room)
{
    struct region *array;

    *row_bytes = *room = SIZE_MAX;
    if (end->side != SIDE_ARRAY)
        return STATUS_OK;
    TRY(array_find(end->address, REGION_ARRAY, &array));

    const struct subresource *part = &array->resource->subresources[array->index];
    *row_bytes = part->row_bytes;
    *room = end->x < part->row_bytes && end->y < part->rows
                ? (part->rows - end->y) * part->row_bytes - end->x
                : 0;
    return STATUS_OK;
}

/*
 * Measured: to or from linear memory, the first part of a row, the whole rows and the rest are
 * three copies. One that does not fit fails, and those before it have been done.
 */
static enum status wrapping_check(const struct copy_end *end, const struct copy_end *other,
                                  const struct byte_box *extent, size_t *row_bytes,
                                  struct place *place)
{
    const size_t size = extent->width;
    size_t room;

    TRY(wrapping_room(end, row_bytes, &room));
    if (end->side != SIDE_ARRAY)
        return place_from_end(end, extent, ACCESS_READ, place); /* each piece checks its write */
    if (size <= room || (room > 0 && other->side != SIDE_ARRAY))
        return STATUS_OK;

    const struct subject subject = region_subject(region_near(end->address));
    return fail(STATUS_INVALID_VALUE,
                "%zu bytes do not fit the array of %s, which has %zu from (%zu, %zu)", size,
                SUBJECT(&subject), room, end->x, end->y);
}

static void wrapping_advance(struct copy_end *end, size_t row_bytes, size_t size)
{
    if (end->side == SIDE_ARRAY) {
        end->y += (end->x + size) / row_bytes;
        end->x = (end->x + size) % row_bytes;
    } else {
        end->address += size;
    }
}

enum status copy_issue_wrapping(const struct copy *copy, uint64_t stream_key, bool is_async)
{
    const struct byte_box extent = {.width = copy->width, .height = 1, .depth = 1};
    struct place to = {0}, from = {0};
    struct copy piece = *copy;
    size_t to_row, from_row;

    if (copy->width == 0)
        return STATUS_OK;
    TRY(wrapping_check(&copy->to, &copy->from, &extent, &to_row, &to));
    TRY(wrapping_check(&copy->from, &copy->to, &extent, &from_row, &from));
    TRY(place_admit(&copy->from, &from, &extent, HOST_READ));
    TRY(place_admit(&copy->to, &to, &extent, HOST_WRITTEN));
    for (size_t left = copy->width; left > 0;) {
        piece.width = min_u64(left, min_u64(to_row - piece.to.x, from_row - piece.from.x));

        const bool takes_whole_rows = (to_row == SIZE_MAX || to_row == piece.width) &&
                                      (from_row == SIZE_MAX || from_row == piece.width);
        piece.height = takes_whole_rows ? left / piece.width : 1;
        piece.depth = 1;
        piece.to.pitch = piece.from.pitch = piece.width;
        TRY(piece_issue(&piece, stream_key, is_async, true));
        wrapping_advance(&piece.to, to_row, piece.width * piece.height);
        wrapping_advance(&piece.from, from_row, piece.width * piece.height);
        left -= piece.width * piece.height;
    }
    return STATUS_OK;
}

enum status fill_issue(const struct fill *fill, uint64_t stream_key, bool is_async)
{
    struct transfer_work plan = {
        .extent = {.width = fill->width, .height = fill->height, .depth = fill->depth},
        .value = fill->value,
        .element_size = fill->element_size,
    };
    struct copy_end to = fill->to;
    struct stream *stream;

    TRY(stream_find(stream_key, &stream));
    if (!fill->width || !fill->height || !fill->depth)
        return STATUS_OK;
    if ((to.address | (fill->height > 1 ? to.pitch : 0)) % fill->element_size != 0)
        return fail(STATUS_INVALID_VALUE, "the pointer and pitch must be multiples of %u",
                    fill->element_size);
    to.side = SIDE_DEVICE;
    TRY(place_from_end(&to, &plan.extent, ACCESS_WRITE, &plan.to));
    return transfer_submit(&plan, stream, is_async);
}
