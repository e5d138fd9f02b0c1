/* The four kinds of view. A view holds its resource without raising the count that callers see. */
#pragma once

#include "d3d1x/view_range.h"
#include "resource/box.h"

typedef union TRANSPARENT {
    const void *any;
    const D3D11_SHADER_RESOURCE_VIEW_DESC *shader_11;
    const D3D10_SHADER_RESOURCE_VIEW_DESC *shader_10;
    const D3D10_SHADER_RESOURCE_VIEW_DESC1 *shader_10_1;
    const D3D11_RENDER_TARGET_VIEW_DESC *target_11;
    const D3D10_RENDER_TARGET_VIEW_DESC *target_10;
    const D3D11_DEPTH_STENCIL_VIEW_DESC *depth_11;
    const D3D10_DEPTH_STENCIL_VIEW_DESC *depth_10;
    const D3D11_UNORDERED_ACCESS_VIEW_DESC *unordered;
} view_desc_in;

struct view {
    struct com_object object;
    enum view_kind kind;
    struct resource1x *resource;
    struct view_range range;
    UINT counter;             /* of an append or counter buffer */
    struct view *prev, *next; /* of the resource */
};

/* The first is the base of the others. */
extern const struct com_class view_class, shader_view_class, target_view_class, depth_view_class,
    unordered_view_class;

enum status view_find(const struct device *device, const void *pointer,
                      const struct com_class *class, struct view **view);

/* How many array layers it shows. The span of a buffer or a 3D texture lies within one. */
UINT view_layer_count(const struct view *view);
/* The first subresource that it shows of its `nth` layer. */
uint32_t view_subresource(const struct view *view, UINT nth);
/* The bytes that it shows of one of its subresources. */
struct byte_box view_bytes(const struct view *view, uint32_t index);
bool views_overlap(const struct view *a, const struct view *b);
/* Whether the program holds a view of it. One that only a binding keeps alive does not count. */
bool resource_has_referenced_view(struct com_object *resource);

HRESULT device_CreateShaderResourceView(struct com_object *self, object_in resource,
                                        view_desc_in desc, object_out view);
HRESULT device_CreateRenderTargetView(struct com_object *self, object_in resource,
                                      view_desc_in desc, object_out view);
HRESULT device_CreateDepthStencilView(struct com_object *self, object_in resource,
                                      view_desc_in desc, object_out view);
HRESULT device_CreateUnorderedAccessView(struct com_object *self, object_in resource,
                                         view_desc_in desc, object_out view);
