#include "d3d1x/view.h"

#include <utlist.h>

typedef union TRANSPARENT {
    void *any;
    D3D11_SHADER_RESOURCE_VIEW_DESC *shader_11;
    D3D10_SHADER_RESOURCE_VIEW_DESC *shader_10;
    D3D10_SHADER_RESOURCE_VIEW_DESC1 *shader_10_1;
    D3D11_RENDER_TARGET_VIEW_DESC *target_11;
    D3D10_RENDER_TARGET_VIEW_DESC *target_10;
    D3D11_DEPTH_STENCIL_VIEW_DESC *depth_11;
    D3D10_DEPTH_STENCIL_VIEW_DESC *depth_10;
    D3D11_UNORDERED_ACCESS_VIEW_DESC *unordered;
} view_desc_out;

static struct view_layout layout_for_caller(const struct com_object *self, enum view_kind kind)
{
    return (struct view_layout){kind, kind == VIEW_DEPTH && !called_as_10(self)};
}

static void view_GetDesc(struct com_object *self, view_desc_out desc)
{
    const struct view *view = (struct view *)self;

    view_range_write(layout_for_caller(self, view->kind), view->range, desc.any);
}

static void view_GetResource(struct com_object *self, object_out resource)
{
    ANSWER_IF_ASKED(resource.any, child_share(self, &((struct view *)self)->resource->object));
}

static void view_destroy(struct com_object *self)
{
    struct view *view = (struct view *)self;

    DL_DELETE(view->resource->views, view);
    com_drop(&view->resource->object);
}

#define VIEW_SLOTS CHILD_SLOTS, .GetResource = view_GetResource, .GetDesc = view_GetDesc
#define VIEW_CLASS(text, ...)                                                                   \
    {                                                                                           \
        .name = text, .size = sizeof(struct view), .base = &view_class, .faces = {__VA_ARGS__}, \
        .unreferenced = child_unbind_in_10, .destroy = view_destroy                             \
    }

static const struct ID3D11ShaderResourceView_methods shader_11 = {VIEW_SLOTS};
static const struct ID3D10ShaderResourceView1_methods shader_10 = {VIEW_SLOTS,
                                                                   .GetDesc1 = view_GetDesc};
static const struct ID3D11RenderTargetView_methods target_11 = {VIEW_SLOTS};
static const struct ID3D10RenderTargetView_methods target_10 = {VIEW_SLOTS};
static const struct ID3D11DepthStencilView_methods depth_11 = {VIEW_SLOTS};
static const struct ID3D10DepthStencilView_methods depth_10 = {VIEW_SLOTS};
static const struct ID3D11UnorderedAccessView_methods unordered_11 = {VIEW_SLOTS};

const struct com_class view_class = {.name = "view"};
COM_CLASS(shader_view_class) = VIEW_CLASS("shader resource view",
                                          COM_FACE(ID3D11ShaderResourceView, &shader_11),
                                          COM_FACE(ID3D10ShaderResourceView1, &shader_10));
COM_CLASS(target_view_class) = VIEW_CLASS("render target view",
                                          COM_FACE(ID3D11RenderTargetView, &target_11),
                                          COM_FACE(ID3D10RenderTargetView, &target_10));
COM_CLASS(depth_view_class) = VIEW_CLASS("depth-stencil view",
                                         COM_FACE(ID3D11DepthStencilView, &depth_11),
                                         COM_FACE(ID3D10DepthStencilView, &depth_10));
COM_CLASS(unordered_view_class) = VIEW_CLASS("view for unordered access",
                                             COM_FACE(ID3D11UnorderedAccessView, &unordered_11));

static const struct {
    const struct com_class *class;
    UINT bind;
} kinds[] = {
    [VIEW_SHADER] = {&shader_view_class, D3D11_BIND_SHADER_RESOURCE},
    [VIEW_TARGET] = {&target_view_class, D3D11_BIND_RENDER_TARGET},
    [VIEW_DEPTH] = {&depth_view_class, D3D11_BIND_DEPTH_STENCIL},
    [VIEW_UNORDERED] = {&unordered_view_class, D3D11_BIND_UNORDERED_ACCESS},
};

static enum status view_make(struct com_object *self, enum view_kind kind, const void *pointer,
                             const void *desc, struct com_object **created)
{
    struct resource1x *resource;
    struct view_range range;

    TRY(resource1x_find(device_of(self), pointer, "the resource", &resource));
    TRY(resource1x_check_bind(resource, kinds[kind].bind));
    REQUIRE(kind == VIEW_SHADER || !(resource->chain_usage & DXGI_USAGE_READ_ONLY),
            "only the first buffer of a swap chain can be written");
    TRY(view_range_read(layout_for_caller(self, kind), desc, resource, &range));

    struct view *view = child_create(kinds[kind].class, device_of(self));
    if (!view)
        return STATUS_OUT_OF_MEMORY;
    view->kind = kind;
    view->resource = resource;
    view->range = range;
    com_hold(&resource->object);
    DL_APPEND(resource->views, view);
    *created = &view->object;
    return STATUS_OK;
}

static HRESULT view_create(struct com_object *self, enum view_kind kind, object_in resource,
                           view_desc_in desc, object_out output)
{
    struct com_object *view = NULL;
    enum status status = creation_begin(self, output);

    if (status == STATUS_OK)
        status = view_make(self, kind, resource.any, desc.any, &view);
    return creation_end(self, status, view, output);
}

HRESULT device_CreateShaderResourceView(struct com_object *self, object_in resource,
                                        view_desc_in desc, object_out view)
{
    return view_create(self, VIEW_SHADER, resource, desc, view);
}

HRESULT device_CreateRenderTargetView(struct com_object *self, object_in resource,
                                      view_desc_in desc, object_out view)
{
    return view_create(self, VIEW_TARGET, resource, desc, view);
}

HRESULT device_CreateDepthStencilView(struct com_object *self, object_in resource,
                                      view_desc_in desc, object_out view)
{
    return view_create(self, VIEW_DEPTH, resource, desc, view);
}

HRESULT device_CreateUnorderedAccessView(struct com_object *self, object_in resource,
                                         view_desc_in desc, object_out view)
{
    return view_create(self, VIEW_UNORDERED, resource, desc, view);
}

enum status view_find(const struct device *device, const void *pointer,
                      const struct com_class *class, struct view **view)
{
    struct com_object *object;

    TRY(child_find(device, pointer, class, "the view", &object));
    *view = (struct view *)object;
    return STATUS_OK;
}

static bool view_spans_layers(const struct view *view)
{
    return view->resource->traits.kind == RESOURCE_1D || view->resource->traits.kind == RESOURCE_2D;
}

static UINT view_first_layer(const struct view *view)
{
    return view_spans_layers(view) ? view->range.first : 0;
}

UINT view_layer_count(const struct view *view)
{
    return view_spans_layers(view) ? view->range.count : 1;
}

uint32_t view_subresource(const struct view *view, UINT nth)
{
    return resource_index(contents_of(view->resource), view_first_layer(view) + nth,
                          view->range.first_level);
}

struct byte_box view_bytes(const struct view *view, uint32_t index)
{
    const struct resource *contents = contents_of(view->resource);
    const struct subresource *part = &contents->subresources[index];
    struct byte_box box = byte_box_whole(part);

    if (contents->desc.kind == RESOURCE_BUFFER) {
        const size_t size = view_element_size(&view->range, view->resource);

        box.x = view->range.first * size;
        box.width = view->range.count * size;
    } else if (contents->desc.kind == RESOURCE_3D && view->kind != VIEW_SHADER) {
        box.z = view->range.first;
        box.depth = view->range.count;
    } else if (contents->desc.format->type == FORMAT_PLANAR) {
        const bool is_chroma = format_from_dxgi(view->range.format)->channel_count == 2;

        box.y = is_chroma ? part->height : 0;
        box.height = is_chroma ? part->rows - part->height : part->height;
    }
    return box;
}

static bool spans_overlap(UINT first_a, UINT count_a, UINT first_b, UINT count_b)
{
    return first_a < first_b + count_b && first_b < first_a + count_a;
}

bool views_overlap(const struct view *a, const struct view *b)
{
    return a->resource == b->resource &&
           spans_overlap(a->range.first_level, a->range.levels, b->range.first_level,
                         b->range.levels) &&
           spans_overlap(view_first_layer(a), view_layer_count(a), view_first_layer(b),
                         view_layer_count(b));
}

bool resource_has_referenced_view(struct com_object *resource)
{
    const struct view *view = resource1x_from(resource)->views;

    while (view && com_count(&view->object) == 0)
        view = view->next;
    return view != NULL;
}
