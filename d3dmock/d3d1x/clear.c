#include "d3d1x/clear.h"

#include "d3d1x/work.h"
#include "resource/access.h"
#include "resource/pixel.h"
#include "resource/transfer.h"

#include <math.h>

struct texel {
    uint8_t bytes[LARGEST_TEXEL];
    size_t size;
};

static void span_clip(size_t *start, size_t *length, LONG begin, LONG end, size_t unit)
{
    const size_t to = min_u64(end > 0 ? (size_t)end * unit : 0, *length);
    const size_t from = min_u64(begin > 0 ? (size_t)begin * unit : 0, to);

    *start += from;
    *length = to - from;
}

/* `area` is in the view's own texels, or NULL for all of them. */
static enum status view_fill(const struct view *view, const struct texel *texel, const RECT *area)
{
    struct resource *contents = contents_of(view->resource);

    for (UINT i = 0; i < view_layer_count(view); i++) {
        const uint32_t index = view_subresource(view, i);
        struct byte_box box = view_bytes(view, index);
        struct rows rows;

        if (area) {
            span_clip(&box.x, &box.width, area->left, area->right,
                      texel->size * contents->samples_across);
            span_clip(&box.y, &box.height, area->top, area->bottom, contents->samples_down);
        }
        if (box.width == 0 || box.height == 0)
            break;
        TRY(resource_open(contents, index, &box, ACCESS_WRITE, &rows));
        rows_fill(rows, &box, texel->bytes, texel->size);
    }
    return STATUS_OK;
}

static enum status color_clear(struct com_object *self, object_in pointer,
                               const struct com_class *class, const FLOAT *color, const RECT *areas,
                               UINT count)
{
    struct view *view;
    struct texel texel;

    TRY(work_begin_on_view(self, pointer.any, class, &view));
    const struct format *format = format_from_dxgi(view->range.format);

    REQUIRE(color, "the colour is NULL");
    REQUIRE(view->kind != VIEW_SHADER && format && format_has_values(format),
            "the view is not a typed target");
    REQUIRE(!format_is_depth(format) || format->channel_count == 1, "the view has stencil");
    texel_from_color(format, color, texel.bytes);
    texel.size = format->block_bytes;
    if (!areas || count == 0)
        return view_fill(view, &texel, NULL);
    for (UINT i = 0; i < count; i++)
        TRY(view_fill(view, &texel, &areas[i]));
    return STATUS_OK;
}

void context_ClearRenderTargetView(struct com_object *self, object_in view, const FLOAT color[4])
{
    conclude(color_clear(self, view, &target_view_class, color, NULL, 0));
}

void context_ClearUnorderedAccessViewFloat(struct com_object *self, object_in view,
                                           const FLOAT values[4])
{
    conclude(color_clear(self, view, &unordered_view_class, values, NULL, 0));
}

void context_ClearView(struct com_object *self, object_in view, const FLOAT color[4],
                       const RECT *rectangles, UINT count)
{
    conclude(color_clear(self, view, &view_class, color, rectangles, count));
}

/* A raw or structured view takes the first value in every word. */
static enum status bits_clear(struct com_object *self, object_in pointer, const UINT *values)
{
    struct view *view;
    struct texel texel = {.size = sizeof *values};

    TRY(work_begin_on_view(self, pointer.any, &unordered_view_class, &view));
    const struct format *format = format_from_dxgi(view->range.format);

    REQUIRE(values, "the values are NULL");
    memcpy(texel.bytes, values, texel.size);
    if (format && format_has_values(format)) {
        texel_from_bits(format, values, texel.bytes);
        texel.size = format->block_bytes;
    }
    return view_fill(view, &texel, NULL);
}

void context_ClearUnorderedAccessViewUint(struct com_object *self, object_in view,
                                          const UINT values[4])
{
    conclude(bits_clear(self, view, values));
}

static enum status depth_clear(struct com_object *self, object_in pointer, UINT flags, FLOAT depth,
                               UINT8 stencil)
{
    const float clamped = fminf(fmaxf(depth, 0), 1);
    struct view *view;

    TRY(work_begin_on_view(self, pointer.any, &depth_view_class, &view));
    for (UINT i = 0; i < view_layer_count(view); i++)
        TRY(resource_fill_depth(
            (struct subresource_ref){contents_of(view->resource), view_subresource(view, i)}, NULL,
            format_from_dxgi(view->range.format), flags & D3D11_CLEAR_DEPTH ? &clamped : NULL,
            flags & D3D11_CLEAR_STENCIL ? &stencil : NULL));
    return STATUS_OK;
}

void context_ClearDepthStencilView(struct com_object *self, object_in view, UINT flags, FLOAT depth,
                                   UINT8 stencil)
{
    conclude(depth_clear(self, view, flags, depth, stencil));
}
