#include "d3d1x/copy.h"

#include "d3d1x/support.h"
#include "d3d1x/work.h"
#include "resource/transfer.h"

/* The methods that end in 1 may overlap, and may update a part of a constant buffer. */
enum edition { EDITION_11_0, EDITION_11_1 };

struct place {
    struct resource1x *resource;
    UINT index;
};

static struct subresource_ref ref_from_place(struct place place)
{
    return (struct subresource_ref){contents_of(place.resource), place.index};
}

static enum status place_find(struct com_object *self, object_in pointer, UINT index,
                              const char *role, struct place *place)
{
    place->index = index;
    TRY(resource1x_find(device_of(self), pointer.any, role, &place->resource));
    return work_check_free(place->resource, index, 1);
}

/* Begins work that writes to this subresource. */
static enum status target_find(struct com_object *self, object_in pointer, UINT index,
                               struct place *to)
{
    TRY(work_begin(self));
    TRY(place_find(self, pointer, index, "the destination", to));
    REQUIRE(to->resource->traits.usage != D3D11_USAGE_IMMUTABLE, "%s is immutable",
            NAMED(to->resource));
    REQUIRE(!(to->resource->chain_usage & DXGI_USAGE_READ_ONLY),
            "only the first buffer of a swap chain can be written");
    return STATUS_OK;
}

static struct box place_whole(struct place place)
{
    return box_whole(contents_of(place.resource), place.index);
}

static struct box box_from_caller(box_in in, struct place place)
{
    const D3D11_BOX *box = in.v11;

    return box ? (struct box){box->left, box->top, box->front, box->right, box->bottom, box->back}
               : place_whole(place);
}

static bool box_is_empty(const struct box *box)
{
    return box->left >= box->right || box->top >= box->bottom || box->front >= box->back;
}

static bool boxes_are_equal(struct box a, struct box b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

/* The GPU keeps these in a form that has no parts. */
static bool resource_is_indivisible(const struct resource1x *resource)
{
    return resource->traits.samples.Count > 1 || resource->traits.bind & D3D11_BIND_DEPTH_STENCIL;
}

static enum status pair_check(const struct resource1x *to, const struct resource1x *from)
{
    REQUIRE(to->traits.kind == from->traits.kind, "%s and %s are of different kinds", NAMED(from),
            NAMED(to));
    REQUIRE(!to->format || formats_are_copyable(device_of(&to->object), to->format, from->format),
            "the formats of %s and %s are not of one family; a copy does not convert", NAMED(from),
            NAMED(to));
    REQUIRE(to->traits.samples.Count == from->traits.samples.Count,
            "the source has %u samples and the destination %u; use ResolveSubresource",
            from->traits.samples.Count, to->traits.samples.Count);
    return STATUS_OK;
}

static bool contents_are_congruent(const struct resource *a, const struct resource *b)
{
    if (a->desc.levels != b->desc.levels || a->desc.layers != b->desc.layers)
        return false;
    for (uint32_t i = 0; i < a->desc.levels; i++) {
        const struct byte_box whole = byte_box_whole(&a->subresources[i]);

        if (!byte_box_is_whole(&whole, &b->subresources[i]))
            return false;
    }
    return true;
}

static enum status whole_copy(struct com_object *self, object_in to_pointer, object_in from_pointer)
{
    struct place to, from;

    TRY(target_find(self, to_pointer, 0, &to));
    TRY(place_find(self, from_pointer, 0, "the source", &from));
    REQUIRE(to.resource != from.resource, "the source is the destination");
    TRY(pair_check(to.resource, from.resource));
    REQUIRE(contents_are_congruent(contents_of(to.resource), contents_of(from.resource)),
            "%s (%u levels) and %s (%u levels) differ in size", NAMED(from.resource),
            from.resource->traits.levels, NAMED(to.resource), to.resource->traits.levels);

    const uint32_t count = contents_of(to.resource)->subresource_count;
    TRY(work_check_free(to.resource, 0, count));
    TRY(work_check_free(from.resource, 0, count));
    for (; to.index < count; to.index++, from.index++)
        TRY(resource_copy(ref_from_place(to), (uint32_t[3]){0}, ref_from_place(from), NULL));
    return STATUS_OK;
}

void context_CopyResource(struct com_object *self, object_in to, object_in from)
{
    conclude(whole_copy(self, to, from));
}

static enum status region_copy(struct com_object *self, object_in to_pointer, UINT to_index,
                               const uint32_t at[3], object_in from_pointer, UINT from_index,
                               box_in from_box, enum edition edition)
{
    struct place to, from;

    TRY(target_find(self, to_pointer, to_index, &to));
    TRY(place_find(self, from_pointer, from_index, "the source", &from));
    TRY(pair_check(to.resource, from.resource));

    const struct box box = box_from_caller(from_box, from);
    if (box_is_empty(&box))
        return STATUS_OK;
    REQUIRE(edition == EDITION_11_1 || to.resource != from.resource || to.index != from.index ||
                to.resource->traits.kind == RESOURCE_BUFFER,
            "the source and the destination are the same subresource");
    REQUIRE(!(resource_is_indivisible(to.resource) || resource_is_indivisible(from.resource)) ||
                (boxes_are_equal(box, place_whole(from)) && boxes_are_equal(box, place_whole(to))),
            "a depth-stencil or multisampled subresource can only be copied whole");
    return resource_copy(ref_from_place(to), at, ref_from_place(from), &box);
}

void context_CopySubresourceRegion(struct com_object *self, object_in to, UINT to_index, UINT x,
                                   UINT y, UINT z, object_in from, UINT from_index, box_in box)
{
    conclude(region_copy(self, to, to_index, (uint32_t[]){x, y, z}, from, from_index, box,
                         EDITION_11_0));
}

/* The flags only promise what the program will not do. */
void context_CopySubresourceRegion1(struct com_object *self, object_in to, UINT to_index, UINT x,
                                    UINT y, UINT z, object_in from, UINT from_index, box_in box,
                                    UINT flags UNUSED)
{
    conclude(region_copy(self, to, to_index, (uint32_t[]){x, y, z}, from, from_index, box,
                         EDITION_11_1));
}

static enum status update(struct com_object *self, object_in pointer, UINT index, box_in to_box,
                          const void *data, UINT pitch, UINT slice_pitch, enum edition edition)
{
    struct place to;

    TRY(target_find(self, pointer, index, &to));
    const struct traits *traits = &to.resource->traits;
    const struct box box = box_from_caller(to_box, to);

    REQUIRE(traits->usage != D3D11_USAGE_DYNAMIC, "%s is dynamic; write it with Map",
            NAMED(to.resource));
    REQUIRE(!resource_is_indivisible(to.resource), "%s is a depth-stencil or multisampled texture",
            NAMED(to.resource));
    if (box_is_empty(&box))
        return STATUS_OK;
    REQUIRE(edition == EDITION_11_1 || !(traits->bind & D3D11_BIND_CONSTANT_BUFFER) ||
                boxes_are_equal(box, place_whole(to)),
            "a constant buffer can only be updated whole");
    return resource_upload(ref_from_place(to), &box, data, pitch, slice_pitch);
}

void context_UpdateSubresource(struct com_object *self, object_in to, UINT index, box_in box,
                               const void *data, UINT pitch, UINT slice_pitch)
{
    conclude(update(self, to, index, box, data, pitch, slice_pitch, EDITION_11_0));
}

void context_UpdateSubresource1(struct com_object *self, object_in to, UINT index, box_in box,
                                const void *data, UINT pitch, UINT slice_pitch, UINT flags UNUSED)
{
    conclude(update(self, to, index, box, data, pitch, slice_pitch, EDITION_11_1));
}

static bool resource_reads_as(const struct resource1x *resource, const struct format *format)
{
    const struct format *own = resource->format;

    return own == format || (own && own->family == format->family &&
                             (format_is_typeless(own) || resource->chain_usage));
}

static enum status resolve(struct com_object *self, object_in to_pointer, UINT to_index,
                           object_in from_pointer, UINT from_index, DXGI_FORMAT code)
{
    const struct format *format;
    struct place to, from;

    TRY(target_find(self, to_pointer, to_index, &to));
    TRY(place_find(self, from_pointer, from_index, "the source", &from));
    REQUIRE(from.resource->traits.samples.Count > 1, "the source, %s, is not multisampled",
            NAMED(from.resource));
    REQUIRE(to.resource->traits.samples.Count == 1 && to.resource->traits.kind == RESOURCE_2D &&
                to.resource->traits.usage == D3D11_USAGE_DEFAULT,
            "the destination, %s, is not a USAGE_DEFAULT 2D texture with one sample",
            NAMED(to.resource));
    REQUIRE(boxes_are_equal(place_whole(to), place_whole(from)), "%s and %s differ in size",
            NAMED(from.resource), NAMED(to.resource));
    TRY(format_find(code, &format));
    REQUIRE(format_support(device_of(self), format) & D3D11_FORMAT_SUPPORT_MULTISAMPLE_RESOLVE,
            "%s cannot be resolved", format->name);
    REQUIRE(resource_reads_as(to.resource, format) && resource_reads_as(from.resource, format),
            "%s and %s cannot both be read as %s", NAMED(from.resource), NAMED(to.resource),
            format->name);
    return resource_stretch(ref_from_place(to), NULL, ref_from_place(from), NULL, format,
                            FILTER_POINT);
}

void context_ResolveSubresource(struct com_object *self, object_in to, UINT to_index,
                                object_in from, UINT from_index, DXGI_FORMAT code)
{
    conclude(resolve(self, to, to_index, from, from_index, code));
}

static enum status mips_generate(struct com_object *self, object_in pointer)
{
    struct view *view;

    TRY(work_begin_on_view(self, pointer.any, &shader_view_class, &view));
    REQUIRE(view->resource->traits.misc & D3D11_RESOURCE_MISC_GENERATE_MIPS,
            "%s lacks MISC_GENERATE_MIPS", NAMED(view->resource));

    const struct format *format = format_from_dxgi(view->range.format);
    REQUIRE(format_support(device_of(self), format) & D3D11_FORMAT_SUPPORT_MIP_AUTOGEN,
            "%s cannot be filtered", format->name);
    for (UINT i = 0; i < view_layer_count(view); i++)
        TRY(resource_generate_mips(
            ref_from_place((struct place){view->resource, view_subresource(view, i)}),
            view->range.levels, format));
    return STATUS_OK;
}

void context_GenerateMips(struct com_object *self, object_in view)
{
    conclude(mips_generate(self, view));
}

static enum status counter_copy(struct com_object *self, object_in to_pointer, UINT offset,
                                object_in view_pointer)
{
    const struct box box = {offset, 0, 0, offset + (UINT)sizeof(UINT), 1, 1};
    struct view *view;
    struct place to;

    TRY(target_find(self, to_pointer, 0, &to));
    TRY(view_find(device_of(self), view_pointer.any, &unordered_view_class, &view));
    REQUIRE(view->range.flags & (D3D11_BUFFER_UAV_FLAG_APPEND | D3D11_BUFFER_UAV_FLAG_COUNTER),
            "the view has no counter");
    REQUIRE(!to.resource->format && offset % sizeof(UINT) == 0,
            "the destination is not a buffer, or the offset %u is misaligned", offset);
    TRY(resource_fill(ref_from_place(to), &box, (const uint8_t *)&view->counter, NULL,
                      sizeof view->counter));

    /* A shader would have moved the counter. */
    const struct site *drawn_by = contents_of(view->resource)->subresources[0].drawn_by;
    if (drawn_by)
        contents_of(to.resource)->subresources[0].drawn_by = drawn_by;
    return STATUS_OK;
}

void context_CopyStructureCount(struct com_object *self, object_in to, UINT offset, object_in view)
{
    conclude(counter_copy(self, to, offset, view));
}
