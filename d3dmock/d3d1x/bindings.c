#include "d3d1x/bindings.h"

#include "d3d1x/binding_rules.h"
#include "d3d1x/view.h"

#include <math.h>

enum { CONSTANT_ALIGNMENT = 16 };

#define KEEP UINT32_MAX /* as a count of views, or as a view's counter */

static struct pipeline *pipeline_enter(struct com_object *self)
{
    return &context_enter(self)->pipeline;
}

/* False when the call is dropped. */
static bool request_apply(struct com_object *self, struct slot_request request)
{
    return conclude(pipeline_bind(context_enter(self), &request));
}

static bool slot_set(struct com_object *self, enum bank bank, object_in object)
{
    return request_apply(self, (struct slot_request){bank, 0, 1, .pointers = &object.any});
}

void slots_set(struct com_object *self, enum bank bank, UINT first, UINT count, objects_in objects)
{
    if (bank >= BANK_CONSTANTS && bank < BANK_VIEWS)
        constants_set(self, bank, first, count, objects, NULL, NULL);
    else
        request_apply(self, (struct slot_request){bank, first, count, .pointers = objects.any});
}

void bindings_get(struct com_object *self, enum bank bank, UINT first, UINT count,
                  object_out objects, UINT *offsets, UINT *extents)
{
    const struct pipeline *pipeline = pipeline_enter(self);
    const UINT slot_count = bank_slot_count(bank);

    if (count > slot_count) {
        conclude(fail(STATUS_INVALID_VALUE, "%u slots are asked for, but there are %u", count,
                      slot_count));
        return;
    }
    for (UINT i = 0; i < count; i++) {
        const struct binding binding =
            pipeline_binding(pipeline, bank, (UINT)min_u64(first, slot_count) + i);

        if (objects.any)
            objects.any[i] = child_share(self, binding.object);
        if (offsets)
            offsets[i] = binding.offset;
        if (extents)
            extents[i] = binding.extent;
    }
}

void slots_get(struct com_object *self, enum bank bank, UINT first, UINT count, object_out objects)
{
    bindings_get(self, bank, first, count, objects, NULL, NULL);
}

static enum status constants_check(UINT count, const UINT *firsts, const UINT *counts)
{
    REQUIRE(!firsts == !counts, "pFirstConstant and pNumConstants go together");
    for (UINT i = 0; firsts && i < count && i < bank_slot_count(BANK_CONSTANTS); i++)
        REQUIRE(
            (firsts[i] | counts[i]) % CONSTANT_ALIGNMENT == 0 &&
                counts[i] <= D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT,
            "%u constants from constant %u: both must be multiples of 16, and the count at most "
            "4096",
            counts[i], firsts[i]);
    return STATUS_OK;
}

void constants_set(struct com_object *self, enum bank bank, UINT first, UINT count,
                   objects_in buffers, const UINT *first_constants, const UINT *constant_counts)
{
    UINT whole[D3D11_COMMONSHADER_CONSTANT_BUFFER_API_SLOT_COUNT];

    if (!conclude(constants_check(count, first_constants, constant_counts)))
        return;
    for (size_t i = 0; i < ARRAY_SIZE(whole); i++)
        whole[i] = D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT;
    request_apply(self,
                  (struct slot_request){bank, first, count, buffers.any, first_constants,
                                        .extents = constant_counts ? constant_counts : whole});
}

void shader_set(struct com_object *self, enum stage stage, object_in shader, UINT instance_count)
{
    if (instance_count == 0)
        slot_set(self, BANK_SHADER + stage, shader);
    else
        conclude(fail(STATUS_INVALID_VALUE, "the shader takes no class instances"));
}

void shader_get(struct com_object *self, enum stage stage, object_out shader, UINT *instance_count)
{
    slots_get(self, BANK_SHADER + stage, 0, 1, shader);
    ANSWER_IF_ASKED(instance_count, 0);
}

void context_IASetInputLayout(struct com_object *self, object_in layout)
{
    slot_set(self, BANK_LAYOUT, layout);
}

void context_IAGetInputLayout(struct com_object *self, object_out layout)
{
    slots_get(self, BANK_LAYOUT, 0, 1, layout);
}

void context_IASetVertexBuffers(struct com_object *self, UINT first, UINT count, objects_in buffers,
                                const UINT *strides, const UINT *offsets)
{
    request_apply(self, (struct slot_request){BANK_VERTICES, first, count, buffers.any, offsets,
                                              .extents = strides});
}

void context_IAGetVertexBuffers(struct com_object *self, UINT first, UINT count, object_out buffers,
                                UINT *strides, UINT *offsets)
{
    bindings_get(self, BANK_VERTICES, first, count, buffers, offsets, strides);
}

void context_IASetIndexBuffer(struct com_object *self, object_in buffer, DXGI_FORMAT format,
                              UINT offset)
{
    if (buffer.any && format != DXGI_FORMAT_R16_UINT && format != DXGI_FORMAT_R32_UINT)
        conclude(
            fail(STATUS_INVALID_VALUE, "indices are R16_UINT or R32_UINT, not format %u", format));
    else
        request_apply(self, (struct slot_request){BANK_INDICES, 0, 1, &buffer.any, &offset,
                                                  .extents = &format});
}

void context_IAGetIndexBuffer(struct com_object *self, object_out buffer, DXGI_FORMAT *format,
                              UINT *offset)
{
    bindings_get(self, BANK_INDICES, 0, 1, buffer, offset, format);
}

void context_IASetPrimitiveTopology(struct com_object *self, D3D_PRIMITIVE_TOPOLOGY topology)
{
    pipeline_enter(self)->topology = topology;
}

void context_IAGetPrimitiveTopology(struct com_object *self, D3D_PRIMITIVE_TOPOLOGY *topology)
{
    ANSWER_IF_ASKED(topology, pipeline_enter(self)->topology);
}

void context_SOSetTargets(struct com_object *self, UINT count, objects_in buffers,
                          const UINT *offsets)
{
    request_apply(self, (struct slot_request){BANK_STREAM_OUTPUT, 0, count, buffers.any, offsets,
                                              .clears_the_rest = true});
}

void context10_SOGetTargets(struct com_object *self, UINT count, object_out buffers, UINT *offsets)
{
    bindings_get(self, BANK_STREAM_OUTPUT, 0, count, buffers, offsets, NULL);
}

void context11_SOGetTargets(struct com_object *self, UINT count, object_out buffers)
{
    slots_get(self, BANK_STREAM_OUTPUT, 0, count, buffers);
}

void context_RSSetState(struct com_object *self, object_in state)
{
    slot_set(self, BANK_RASTERIZER, state);
}

void context_RSGetState(struct com_object *self, object_out state)
{
    slots_get(self, BANK_RASTERIZER, 0, 1, state);
}

static bool rectangles_accept(UINT count, const void *rectangles)
{
    const bool is_valid = count <= MOST_VIEWPORTS && (rectangles || count == 0);

    if (!is_valid)
        conclude(fail(STATUS_INVALID_VALUE, "the array is NULL, or its %u members are more than %d",
                      count, MOST_VIEWPORTS));
    return is_valid;
}

/* How many to write: all that the caller has room for, the unused ones as zeros. */
static UINT rectangles_count(UINT *count, const void *array, UINT bound)
{
    const UINT room = count && array ? (UINT)min_u64(*count, MOST_VIEWPORTS) : 0;

    if (count && (!array || *count > bound))
        *count = bound;
    return room;
}

void context_RSSetViewports(struct com_object *self, UINT count, viewports_in viewports)
{
    struct pipeline *pipeline = pipeline_enter(self);

    if (!rectangles_accept(count, viewports.v11))
        return;
    memset(pipeline->viewports, 0, sizeof pipeline->viewports);
    pipeline->viewport_count = count;
    for (UINT i = 0; i < count; i++) {
        const D3D10_VIEWPORT *whole = &viewports.v10[i];

        pipeline->viewports[i] =
            called_as_10(self) ? (D3D11_VIEWPORT){(FLOAT)whole->TopLeftX, (FLOAT)whole->TopLeftY,
                                                  (FLOAT)whole->Width,    (FLOAT)whole->Height,
                                                  whole->MinDepth,        whole->MaxDepth}
                               : viewports.v11[i];
    }
}

void context_RSGetViewports(struct com_object *self, UINT *count, viewports_out viewports)
{
    const struct pipeline *pipeline = pipeline_enter(self);

    for (UINT i = rectangles_count(count, viewports.v11, pipeline->viewport_count); i-- > 0;) {
        const D3D11_VIEWPORT *own = &pipeline->viewports[i];

        if (called_as_10(self))
            viewports.v10[i] = (D3D10_VIEWPORT){(INT)lrintf(own->TopLeftX),
                                                (INT)lrintf(own->TopLeftY),
                                                (UINT)lrintf(own->Width),
                                                (UINT)lrintf(own->Height),
                                                own->MinDepth,
                                                own->MaxDepth};
        else
            viewports.v11[i] = *own;
    }
}

void context_RSSetScissorRects(struct com_object *self, UINT count, const RECT *rectangles)
{
    struct pipeline *pipeline = pipeline_enter(self);

    if (!rectangles_accept(count, rectangles))
        return;
    pipeline->scissor_count = count;
    for (UINT i = 0; i < MOST_VIEWPORTS; i++)
        pipeline->scissors[i] = i < count ? rectangles[i] : (RECT){0};
}

void context_RSGetScissorRects(struct com_object *self, UINT *count, RECT *rectangles)
{
    const struct pipeline *pipeline = pipeline_enter(self);

    for (UINT i = rectangles_count(count, rectangles, pipeline->scissor_count); i-- > 0;)
        rectangles[i] = pipeline->scissors[i];
}

static bool targets_set(struct com_object *self, UINT count, objects_in targets, object_in depth)
{
    struct view *view;

    if (depth.any && !conclude(view_find(device_of(self), depth.any, &depth_view_class, &view)))
        return false;
    return request_apply(self, (struct slot_request){BANK_TARGETS, 0, count, targets.any,
                                                     .clears_the_rest = true}) &&
           slot_set(self, BANK_DEPTH, depth);
}

void context_OMSetRenderTargets(struct com_object *self, UINT count, objects_in targets,
                                object_in depth)
{
    targets_set(self, count, targets, depth);
}

void context_OMGetRenderTargets(struct com_object *self, UINT count, object_out targets,
                                object_out depth)
{
    slots_get(self, BANK_TARGETS, 0, count, targets);
    slots_get(self, BANK_DEPTH, 0, 1, depth);
}

static void unordered_set(struct com_object *self, struct slot_request request,
                          const UINT *counters)
{
    if (!request_apply(self, request))
        return;
    for (UINT i = 0; counters && i < request.count; i++) {
        struct com_object *view =
            pipeline_binding(&device_of(self)->pipeline, request.bank, request.first + i).object;

        if (view && counters[i] != KEEP)
            ((struct view *)view)->counter = counters[i];
    }
}

void context_OMSetRenderTargetsAndUnorderedAccessViews(struct com_object *self, UINT count,
                                                       objects_in targets, object_in depth,
                                                       UINT first_view, UINT view_count,
                                                       objects_in views, const UINT *counters)
{
    if ((count == KEEP || targets_set(self, count, targets, depth)) && view_count != KEEP)
        unordered_set(self,
                      (struct slot_request){BANK_PIXEL_UNORDERED, first_view, view_count, views.any,
                                            .clears_the_rest = true},
                      counters);
}

void context_OMGetRenderTargetsAndUnorderedAccessViews(struct com_object *self, UINT count,
                                                       object_out targets, object_out depth,
                                                       UINT first_view, UINT view_count,
                                                       object_out views)
{
    context_OMGetRenderTargets(self, count, targets, depth);
    slots_get(self, BANK_PIXEL_UNORDERED, first_view, view_count, views);
}

void context_OMSetBlendState(struct com_object *self, object_in state, const FLOAT factor[4],
                             UINT sample_mask)
{
    struct pipeline *pipeline = &device_of(self)->pipeline;

    if (!slot_set(self, BANK_BLEND, state))
        return;
    for (size_t i = 0; i < ARRAY_SIZE(pipeline->blend_factor); i++)
        pipeline->blend_factor[i] = factor ? factor[i] : 1;
    pipeline->sample_mask = sample_mask;
}

void context_OMGetBlendState(struct com_object *self, object_out state, FLOAT factor[4],
                             UINT *sample_mask)
{
    const struct pipeline *pipeline = &device_of(self)->pipeline;

    slots_get(self, BANK_BLEND, 0, 1, state);
    if (factor)
        memcpy(factor, pipeline->blend_factor, sizeof pipeline->blend_factor);
    ANSWER_IF_ASKED(sample_mask, pipeline->sample_mask);
}

void context_OMSetDepthStencilState(struct com_object *self, object_in state, UINT reference)
{
    if (slot_set(self, BANK_DEPTH_STATE, state))
        device_of(self)->pipeline.stencil_reference = reference;
}

void context_OMGetDepthStencilState(struct com_object *self, object_out state, UINT *reference)
{
    slots_get(self, BANK_DEPTH_STATE, 0, 1, state);
    ANSWER_IF_ASKED(reference, device_of(self)->pipeline.stencil_reference);
}

void context_CSSetUnorderedAccessViews(struct com_object *self, UINT first, UINT count,
                                       objects_in views, const UINT *counters)
{
    unordered_set(
        self, (struct slot_request){BANK_COMPUTE_UNORDERED, first, count, .pointers = views.any},
        counters);
}

void context_CSGetUnorderedAccessViews(struct com_object *self, UINT first, UINT count,
                                       object_out views)
{
    slots_get(self, BANK_COMPUTE_UNORDERED, first, count, views);
}

void context_SetPredication(struct com_object *self, object_in predicate, BOOL value)
{
    if (slot_set(self, BANK_PREDICATE, predicate))
        device_of(self)->pipeline.predicate_value = value;
}

void context_GetPredication(struct com_object *self, object_out predicate, BOOL *value)
{
    slots_get(self, BANK_PREDICATE, 0, 1, predicate);
    ANSWER_IF_ASKED(value, device_of(self)->pipeline.predicate_value);
}

void context_ClearState(struct com_object *self)
{
    pipeline_reset(pipeline_enter(self));
}

/* Work is done when it is asked for, so there is nothing to submit. */
void context_Flush(struct com_object *self)
{
    context_enter(self);
}
