#include "resource/transfer.h"

#include "resource/access.h"
#include "resource/filter.h"
#include "resource/host.h"
#include "resource/pixel.h"

/* One side of a transfer. */
struct side {
    struct subresource_ref ref;
    struct byte_box box;
    struct rows rows;
};

static const struct subresource *side_part(const struct side *side)
{
    return &side->ref.resource->subresources[side->ref.index];
}

/* The box of such a side covers only luma rows. */
static bool side_splits_planes(const struct side *side)
{
    const struct format *format = side->ref.resource->desc.format;

    return format && format->type == FORMAT_PLANAR &&
           !byte_box_is_whole(&side->box, side_part(side));
}

static enum status side_locate_in_planes(struct subresource_ref ref, const struct box *box,
                                         struct side *side)
{
    *side = (struct side){.ref = ref};
    TRY(byte_box_from_box(ref.resource, ref.index, box, &side->box));
    if (side_splits_planes(side) && (box->left | box->top | box->right | box->bottom) % 2 != 0)
        return fail(STATUS_INVALID_VALUE, "a box in %s must have even edges",
                    ref.resource->desc.format->name);
    return STATUS_OK;
}

static enum status side_locate(struct subresource_ref ref, const struct box *box, struct side *side)
{
    TRY(side_locate_in_planes(ref, box, side));
    if (side_splits_planes(side))
        return fail(STATUS_NOT_SUPPORTED, "only whole %s subresources can be filled or scaled",
                    ref.resource->desc.format->name);
    return STATUS_OK;
}

/* Narrows a planar side to its luma rows, and returns the chroma rows that go with them. */
static struct side side_take_chroma(struct side *side)
{
    const size_t luma_rows = side_part(side)->height;
    struct side chroma = *side;

    side->box.height = min_u64(side->box.height, luma_rows);
    chroma.box.y = luma_rows + side->box.y / 2;
    chroma.box.height = side->box.height / 2;
    return chroma;
}

static enum status side_open(struct side *side, enum access access)
{
    return resource_open(side->ref.resource, side->ref.index, &side->box, access, &side->rows);
}

/* Pixels that a draw should have made are still missing from a copy of them. */
static enum status sides_open(struct side *to, struct side *from)
{
    TRY(side_open(from, ACCESS_READ));

    const struct site *drawn_by = from->ref.resource->subresources[from->ref.index].drawn_by;
    TRY(side_open(to, ACCESS_WRITE));
    if (drawn_by)
        to->ref.resource->subresources[to->ref.index].drawn_by = drawn_by;
    return STATUS_OK;
}

static uint32_t edge_after(uint32_t begin, uint64_t length)
{
    return (uint32_t)min_u64(begin + length, UINT32_MAX);
}

/* Where `from` lands when its corner is put at `at`. */
static struct box box_landing(const struct resource *to, const uint32_t at[3],
                              const struct side *from, const struct box *from_box)
{
    const struct format *format = to->desc.format, *from_format = from->ref.resource->desc.format;
    const struct box box = from_box ? *from_box : box_whole(from->ref.resource, from->ref.index);
    uint64_t width = box.right - box.left, height = box.bottom - box.top;

    if (format) {
        width = divide_up(width, from_format->block_width) * format->block_width;
        height = divide_up(height, from_format->block_height) * format->block_height;
    }
    return (struct box){at[0],
                        at[1],
                        at[2],
                        edge_after(at[0], width),
                        edge_after(at[1], height),
                        edge_after(at[2], from->box.depth)};
}

static uint32_t block_bytes(const struct resource *resource)
{
    return resource->desc.format ? resource->desc.format->block_bytes : 0;
}

static enum status sides_copy(struct side *to, struct side *from)
{
    if (from->box.width != to->box.width || from->box.height != to->box.height)
        return fail(STATUS_INVALID_VALUE, "%s and %s differ in their samples or planes",
                    SUBJECT(&from->ref.resource->subject), SUBJECT(&to->ref.resource->subject));
    TRY(sides_open(to, from));
    rows_copy(to->rows, from->rows, &from->box);
    return STATUS_OK;
}

enum status resource_copy(struct subresource_ref to, const uint32_t at[3],
                          struct subresource_ref from, const struct box *box)
{
    struct side source, target;

    if (block_bytes(to.resource) != block_bytes(from.resource))
        return fail(STATUS_INVALID_VALUE, "%s and %s have texels of different sizes",
                    SUBJECT(&from.resource->subject), SUBJECT(&to.resource->subject));
    TRY(side_locate_in_planes(from, box, &source));

    const struct box landing = box_landing(to.resource, at, &source, box);
    TRY(side_locate_in_planes(to, &landing, &target));
    if (from.resource->desc.format == to.resource->desc.format &&
        (side_splits_planes(&source) || side_splits_planes(&target))) {
        struct side source_chroma = side_take_chroma(&source);
        struct side target_chroma = side_take_chroma(&target);

        TRY(sides_copy(&target_chroma, &source_chroma));
    }
    return sides_copy(&target, &source);
}

static enum status side_upload(struct side *to, const void *given, struct rows from)
{
    TRY(host_admit(HOST_READ, &(struct host_rows){given, from, to->box}));
    TRY(side_open(to, ACCESS_WRITE));
    rows_copy(to->rows, from, &to->box);
    return STATUS_OK;
}

enum status resource_upload(struct subresource_ref to, const struct box *box, const void *data,
                            size_t pitch, size_t slice_pitch)
{
    const struct rows from = {(uint8_t *)data, pitch, slice_pitch};
    struct side target;

    if (!data)
        return fail(STATUS_INVALID_VALUE, "the source data is NULL");
    TRY(side_locate_in_planes(to, box, &target));
    if (side_splits_planes(&target)) {
        struct side chroma = side_take_chroma(&target);

        TRY(side_upload(&chroma, data,
                        (struct rows){rows_row(from, target.box.height, 0), pitch, 0}));
    }
    return side_upload(&target, data, from);
}

enum status resource_fill(struct subresource_ref to, const struct box *box, const uint8_t *texel,
                          const uint8_t *mask, size_t size)
{
    struct side target;

    TRY(side_locate(to, box, &target));
    TRY(side_open(&target, mask ? ACCESS_READ_WRITE : ACCESS_WRITE));
    if (!mask) {
        rows_fill(target.rows, &target.box, texel, size);
        return STATUS_OK;
    }

    enum { RUN = 48 * LARGEST_TEXEL }; /* a multiple of every texel size */
    uint8_t masks[RUN], texels[RUN];
    for (size_t i = 0; i < RUN; i++) {
        masks[i] = mask[i % size];
        texels[i] = texel[i % size] & masks[i];
    }
    for (size_t row = 0; row < target.box.height * target.box.depth; row++) {
        uint8_t *bytes = rows_row(target.rows, row % target.box.height, row / target.box.height);

        for (size_t x = 0; x < target.box.width; x += RUN) {
            const size_t count = min_u64(RUN, target.box.width - x);

            for (size_t i = 0; i < count; i++)
                bytes[x + i] = (uint8_t)((bytes[x + i] & ~masks[i]) | texels[i]);
        }
    }
    return STATUS_OK;
}

enum status resource_fill_depth(struct subresource_ref to, const struct box *box,
                                const struct format *format, const float *depth,
                                const uint8_t *stencil)
{
    const float values[4] = {depth ? *depth : 0, stencil ? (float)*stencil : 0};
    const uint32_t chosen[4] = {depth ? UINT32_MAX : 0, stencil ? UINT32_MAX : 0};
    uint8_t texel[LARGEST_TEXEL], mask[LARGEST_TEXEL];
    bool keeps_a_part = false;

    for (uint32_t i = 0; i < format->channel_count; i++)
        keeps_a_part |= (format->channels[i].name == 'D' && !depth) ||
                        (format->channels[i].name == 'S' && !stencil);
    texel_from_color(format, values, texel);
    texel_from_bits(format, chosen, mask);
    return resource_fill(to, box, texel, keeps_a_part ? mask : NULL, format->block_bytes);
}

void resource_exchange(struct resource *a, struct resource *b)
{
    resource_touch(a);
    resource_touch(b);
    if (a->is_mapped || b->is_mapped)
        return;

    const struct storage storage = a->storage;
    const struct subresource part = a->subresources[0];
    a->storage = b->storage;
    a->subresources[0] = b->subresources[0];
    b->storage = storage;
    b->subresources[0] = part;
}

static struct canvas canvas_from_side(const struct side *side, const struct format *view)
{
    const struct format *format = view ? view : side->ref.resource->desc.format;

    return (struct canvas){
        .format = format,
        .rows = side->rows,
        .extent = {side->box.width / format->block_bytes, side->box.height, side->box.depth},
        .samples = {side->ref.resource->samples_across, side->ref.resource->samples_down, 1},
    };
}

enum status resource_stretch(struct subresource_ref to, const struct box *to_box,
                             struct subresource_ref from, const struct box *from_box,
                             const struct format *view, enum filter filter)
{
    struct side source, target;

    TRY(side_locate(from, from_box, &source));
    TRY(side_locate(to, to_box, &target));

    struct canvas in = canvas_from_side(&source, view), out = canvas_from_side(&target, view);
    const bool is_copy = format_same_texels(in.format, out.format) &&
                         memcmp(in.extent, out.extent, sizeof in.extent) == 0 &&
                         memcmp(in.samples, out.samples, sizeof in.samples) == 0;
    if (is_copy)
        return sides_copy(&target, &source);
    if (!format_has_values(in.format) || !format_has_values(out.format))
        return fail(STATUS_NOT_SUPPORTED, "%s cannot be scaled or converted to %s", in.format->name,
                    out.format->name);
    TRY(sides_open(&target, &source));
    in.rows = source.rows;
    out.rows = target.rows;
    return canvas_resample(&out, &in, filter == FILTER_LINEAR);
}

enum status resource_generate_mips(struct subresource_ref first, uint32_t level_count,
                                   const struct format *view)
{
    for (uint32_t level = 1; level < level_count; level++, first.index++) {
        const struct subresource_ref next = {first.resource, first.index + 1};

        TRY(resource_stretch(next, NULL, first, NULL, view, FILTER_LINEAR));
    }
    return STATUS_OK;
}
