#include "d3d1x/view_range.h"

#include "d3d1x/support.h"

enum { MOST_WORDS = 6 };

#define ALL UINT32_MAX
#define KIND(name) (1u << VIEW_##name)
#define ANY_KIND (KIND(SHADER) | KIND(TARGET) | KIND(DEPTH) | KIND(UNORDERED))

static const struct shape {
    enum resource_kind resource;
    unsigned view_kinds;
    bool is_array, is_multisampled, is_cube;
} shapes[] = {
    [D3D_SRV_DIMENSION_BUFFER] = {RESOURCE_BUFFER, .view_kinds = ANY_KIND & ~KIND(DEPTH)},
    [D3D_SRV_DIMENSION_TEXTURE1D] = {RESOURCE_1D, .view_kinds = ANY_KIND},
    [D3D_SRV_DIMENSION_TEXTURE1DARRAY] = {RESOURCE_1D, ANY_KIND, .is_array = true},
    [D3D_SRV_DIMENSION_TEXTURE2D] = {RESOURCE_2D, .view_kinds = ANY_KIND},
    [D3D_SRV_DIMENSION_TEXTURE2DARRAY] = {RESOURCE_2D, ANY_KIND, .is_array = true},
    [D3D_SRV_DIMENSION_TEXTURE2DMS] = {RESOURCE_2D, ANY_KIND & ~KIND(UNORDERED),
                                       .is_multisampled = true},
    [D3D_SRV_DIMENSION_TEXTURE2DMSARRAY] = {RESOURCE_2D, ANY_KIND & ~KIND(UNORDERED),
                                            .is_array = true, .is_multisampled = true},
    [D3D_SRV_DIMENSION_TEXTURE3D] = {RESOURCE_3D, .view_kinds = ANY_KIND & ~KIND(DEPTH)},
    [D3D_SRV_DIMENSION_TEXTURECUBE] = {RESOURCE_2D, KIND(SHADER), .is_cube = true},
    [D3D_SRV_DIMENSION_TEXTURECUBEARRAY] = {RESOURCE_2D, KIND(SHADER), .is_array = true,
                                            .is_cube = true},
    [D3D_SRV_DIMENSION_BUFFEREX] = {RESOURCE_BUFFER, .view_kinds = KIND(SHADER)},
};

/* All kinds number their dimensions alike, but that a depth view has none for a buffer. */
static UINT dimension_shift(enum view_kind kind)
{
    return kind == VIEW_DEPTH;
}

static bool shape_has_span(const struct shape *shape, enum view_kind kind)
{
    return shape->is_array || shape->resource == RESOURCE_BUFFER ||
           (shape->resource == RESOURCE_3D && kind != VIEW_SHADER);
}

/* The members of `range` that follow the format and the dimension in a description, in order. */
static size_t range_fields(struct view_layout layout, struct view_range *range, UINT **fields)
{
    const struct shape *shape = &shapes[range->shape];
    const bool is_buffer = shape->resource == RESOURCE_BUFFER;
    size_t count = 0;

    if (layout.has_flags)
        fields[count++] = &range->flags;
    if (!is_buffer && !shape->is_multisampled) {
        fields[count++] = &range->first_level;
        if (layout.kind == VIEW_SHADER)
            fields[count++] = &range->levels;
    }
    if (shape_has_span(shape, layout.kind)) {
        fields[count++] = &range->first;
        fields[count++] = &range->count;
    }
    if (range->shape == D3D_SRV_DIMENSION_BUFFEREX || (is_buffer && layout.kind == VIEW_UNORDERED))
        fields[count++] = &range->flags;
    return count;
}

static size_t layout_size(struct view_layout layout)
{
    return (layout.kind == VIEW_SHADER || layout.has_flags ? MOST_WORDS : MOST_WORDS - 1) *
           sizeof(UINT);
}

void view_range_write(struct view_layout layout, struct view_range range, void *desc)
{
    UINT words[MOST_WORDS] = {range.format, range.shape - dimension_shift(layout.kind)};
    UINT *fields[MOST_WORDS];

    if (shapes[range.shape].is_cube)
        range.count /= CUBE_FACES;
    for (size_t i = range_fields(layout, &range, fields); i-- > 0;)
        words[2 + i] = *fields[i];
    desc_give(desc, words, layout_size(layout));
}

static enum status range_parse(struct view_layout layout, const void *desc,
                               struct view_range *range)
{
    UINT words[MOST_WORDS], *fields[MOST_WORDS];

    memcpy(words, desc, layout_size(layout));
    *range = (struct view_range){words[0], words[1] + dimension_shift(layout.kind), .levels = 1,
                                 .count = 1};
    REQUIRE(range->shape < ARRAY_SIZE(shapes) &&
                shapes[range->shape].view_kinds & 1u << layout.kind,
            "ViewDimension is %u, which this kind of view does not have", words[1]);
    for (size_t i = range_fields(layout, range, fields); i-- > 0;)
        *fields[i] = words[2 + i];
    return STATUS_OK;
}

static enum status range_default(enum view_kind kind, const struct resource1x *resource,
                                 struct view_range *range)
{
    const struct traits *traits = &resource->traits;
    const bool is_cube = kind == VIEW_SHADER && traits->misc & D3D11_RESOURCE_MISC_TEXTURECUBE;
    const bool is_array = traits->layers >= (is_cube ? 2 * CUBE_FACES : 2);

    *range = (struct view_range){.shape = D3D_SRV_DIMENSION_BUFFER,
                                 .levels = kind == VIEW_SHADER ? traits->levels : 1};
    if (traits->kind == RESOURCE_BUFFER) {
        REQUIRE(traits->stride, "a view of a buffer that is not structured needs a description");
        range->count = traits->width / traits->stride;
        return STATUS_OK;
    }
    for (const struct shape *shape = shapes + range->shape;
         shape->resource != traits->kind || shape->is_array != is_array ||
         shape->is_cube != is_cube || shape->is_multisampled != (traits->samples.Count > 1);
         shape++)
        range->shape++;
    range->count = shape_has_span(&shapes[range->shape], kind) ? ALL : 1;
    return STATUS_OK;
}

/* Completes the counts that mean "all the rest". From here on, a cube counts as six layers. */
static enum status texture_range_fit(enum view_kind kind, const struct traits *traits,
                                     struct view_range *range)
{
    const UINT unit = shapes[range->shape].is_cube ? CUBE_FACES : 1;

    REQUIRE(range->first_level < traits->levels, "the first level is %u, but the texture has %u",
            range->first_level, traits->levels);
    const UINT levels_left = traits->levels - range->first_level;
    range->levels = range->levels == ALL ? levels_left : range->levels;
    REQUIRE(range->levels - 1 < levels_left, "MipLevels is %u, but %u follow from level %u",
            range->levels, levels_left, range->first_level);

    const bool has_slices = traits->kind == RESOURCE_3D && kind != VIEW_SHADER;
    const UINT total =
        has_slices ? (UINT)max_u64(traits->depth >> range->first_level, 1) : traits->layers;
    REQUIRE(range->first < total, "the first slice is %u, but the texture has %u", range->first,
            total);
    const UINT left = (total - range->first) / unit;
    range->count = range->count == ALL ? left : range->count;
    REQUIRE(range->count - 1 < left, "the view has %u %s, but %u follow from slice %u",
            range->count, unit == 1 ? "slices" : "cubes", left, range->first);
    range->count *= unit;
    return STATUS_OK;
}

static bool range_is_raw(const struct view_range *range)
{
    return range->flags & D3D11_BUFFER_UAV_FLAG_RAW;
}

UINT view_element_size(const struct view_range *range, const struct resource1x *buffer)
{
    return range->format ? format_from_dxgi(range->format)->block_bytes : buffer->traits.stride;
}

static enum status typed_format_check(enum view_kind kind, const struct resource1x *resource,
                                      const struct format *format)
{
    static const UINT needs[] = {
        [VIEW_SHADER] = D3D11_FORMAT_SUPPORT_SHADER_LOAD,
        [VIEW_TARGET] = D3D11_FORMAT_SUPPORT_RENDER_TARGET,
        [VIEW_DEPTH] = D3D11_FORMAT_SUPPORT_DEPTH_STENCIL,
        [VIEW_UNORDERED] = D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW,
    };
    const UINT need =
        needs[kind] | (resource->traits.kind == RESOURCE_BUFFER ? D3D11_FORMAT_SUPPORT_BUFFER : 0);

    REQUIRE(!format_is_typeless(format), "a view needs a typed format, which %s is not",
            format->name);
    REQUIRE((format_support(device_of(&resource->object), format) & need) == need,
            "this kind of view of %s cannot be %s", NAMED(resource), format->name);
    return STATUS_OK;
}

static enum status buffer_range_check(enum view_kind kind, const struct resource1x *buffer,
                                      const struct view_range *range)
{
    const struct traits *traits = &buffer->traits;
    const struct format *format;

    if (traits->stride) {
        REQUIRE(!range->format && !range_is_raw(range),
                "a view of a structured buffer has DXGI_FORMAT_UNKNOWN, and is not raw");
    } else if (range_is_raw(range)) {
        REQUIRE(range->format == DXGI_FORMAT_R32_TYPELESS &&
                    traits->misc & D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS,
                "a raw view needs DXGI_FORMAT_R32_TYPELESS and MISC_BUFFER_ALLOW_RAW_VIEWS");
    } else {
        TRY(format_find(range->format, &format));
        TRY(typed_format_check(kind, buffer, format));
    }
    const UINT total = traits->width / view_element_size(range, buffer);
    REQUIRE(range->count > 0 && range_fits(range->first, range->count, total),
            "the view has %u elements from element %u, but the buffer has %u", range->count,
            range->first, total);
    return STATUS_OK;
}

static bool format_is_view_of(const struct format *view, const struct resource1x *texture)
{
    const struct format *own = texture->format;

    /* One channel shows the luma plane, and two the chroma plane. */
    if (own->type == FORMAT_PLANAR)
        return (view->type == FORMAT_UNORM || view->type == FORMAT_UINT) &&
               view->channel_count <= 2 && view->channels[0].name == 'R' &&
               view->block_bytes == view->channel_count * own->block_bytes;
    if (own->type == FORMAT_VIDEO && own->code >= DXGI_FORMAT_AYUV)
        return view->type != FORMAT_VIDEO && view->block_bytes == own->block_bytes;
    return view == own ||
           (view->family == own->family && (format_is_typeless(own) || texture->chain_usage));
}

static enum status texture_range_check(enum view_kind kind, const struct resource1x *texture,
                                       struct view_range *range)
{
    const struct traits *traits = &texture->traits;
    const struct shape *shape = &shapes[range->shape];
    const struct format *format;

    range->format = range->format ? range->format : traits->format;
    TRY(format_find(range->format, &format));
    TRY(typed_format_check(kind, texture, format));
    REQUIRE(format_is_view_of(format, texture),
            "%s cannot be viewed as %s; only a typeless texture takes the others of its family",
            NAMED(texture), format->name);
    REQUIRE(shape->is_multisampled || traits->samples.Count == 1,
            "%s is multisampled, and ViewDimension is not", NAMED(texture));
    REQUIRE(!shape->is_cube || traits->misc & D3D11_RESOURCE_MISC_TEXTURECUBE,
            "%s lacks MISC_TEXTURECUBE", NAMED(texture));
    return texture_range_fit(kind, traits, range);
}

enum status view_range_read(struct view_layout layout, const void *desc,
                            const struct resource1x *resource, struct view_range *range)
{
    TRY(desc ? range_parse(layout, desc, range) : range_default(layout.kind, resource, range));
    REQUIRE(shapes[range->shape].resource == resource->traits.kind,
            "ViewDimension is for another kind of resource than %s", NAMED(resource));
    return resource->traits.kind == RESOURCE_BUFFER
               ? buffer_range_check(layout.kind, resource, range)
               : texture_range_check(layout.kind, resource, range);
}
