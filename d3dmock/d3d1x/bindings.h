/* The methods that set and get the pipeline, for ID3D10Device and ID3D11DeviceContext alike. */
#pragma once

#include "d3d1x/device.h"

EITHER(viewports, VIEWPORT); /* Direct3D 10's are whole numbers */

/* These serve every stage. */
void slots_set(struct com_object *self, enum bank bank, UINT first, UINT count, objects_in objects);
void slots_get(struct com_object *self, enum bank bank, UINT first, UINT count, object_out objects);
void constants_set(struct com_object *self, enum bank bank, UINT first, UINT count,
                   objects_in buffers, const UINT *first_constants, const UINT *constant_counts);
/* A slot that does not exist reads as empty. */
void bindings_get(struct com_object *self, enum bank bank, UINT first, UINT count,
                  object_out objects, UINT *offsets, UINT *extents);
void shader_set(struct com_object *self, enum stage stage, object_in shader, UINT instance_count);
void shader_get(struct com_object *self, enum stage stage, object_out shader, UINT *instance_count);

void context_IASetInputLayout(struct com_object *self, object_in layout);
void context_IAGetInputLayout(struct com_object *self, object_out layout);
void context_IASetVertexBuffers(struct com_object *self, UINT first, UINT count, objects_in buffers,
                                const UINT *strides, const UINT *offsets);
void context_IAGetVertexBuffers(struct com_object *self, UINT first, UINT count, object_out buffers,
                                UINT *strides, UINT *offsets);
void context_IASetIndexBuffer(struct com_object *self, object_in buffer, DXGI_FORMAT format,
                              UINT offset);
void context_IAGetIndexBuffer(struct com_object *self, object_out buffer, DXGI_FORMAT *format,
                              UINT *offset);
void context_IASetPrimitiveTopology(struct com_object *self, D3D_PRIMITIVE_TOPOLOGY topology);
void context_IAGetPrimitiveTopology(struct com_object *self, D3D_PRIMITIVE_TOPOLOGY *topology);

void context_SOSetTargets(struct com_object *self, UINT count, objects_in buffers,
                          const UINT *offsets);
void context10_SOGetTargets(struct com_object *self, UINT count, object_out buffers, UINT *offsets);
void context11_SOGetTargets(struct com_object *self, UINT count, object_out buffers);

void context_RSSetState(struct com_object *self, object_in state);
void context_RSGetState(struct com_object *self, object_out state);
void context_RSSetViewports(struct com_object *self, UINT count, viewports_in viewports);
void context_RSGetViewports(struct com_object *self, UINT *count, viewports_out viewports);
void context_RSSetScissorRects(struct com_object *self, UINT count, const RECT *rectangles);
void context_RSGetScissorRects(struct com_object *self, UINT *count, RECT *rectangles);

void context_OMSetRenderTargets(struct com_object *self, UINT count, objects_in targets,
                                object_in depth);
void context_OMGetRenderTargets(struct com_object *self, UINT count, object_out targets,
                                object_out depth);
void context_OMSetRenderTargetsAndUnorderedAccessViews(struct com_object *self, UINT count,
                                                       objects_in targets, object_in depth,
                                                       UINT first_view, UINT view_count,
                                                       objects_in views, const UINT *counters);
void context_OMGetRenderTargetsAndUnorderedAccessViews(struct com_object *self, UINT count,
                                                       object_out targets, object_out depth,
                                                       UINT first_view, UINT view_count,
                                                       object_out views);
void context_OMSetBlendState(struct com_object *self, object_in state, const FLOAT factor[4],
                             UINT sample_mask);
void context_OMGetBlendState(struct com_object *self, object_out state, FLOAT factor[4],
                             UINT *sample_mask);
void context_OMSetDepthStencilState(struct com_object *self, object_in state, UINT reference);
void context_OMGetDepthStencilState(struct com_object *self, object_out state, UINT *reference);

void context_CSSetUnorderedAccessViews(struct com_object *self, UINT first, UINT count,
                                       objects_in views, const UINT *counters);
void context_CSGetUnorderedAccessViews(struct com_object *self, UINT first, UINT count,
                                       object_out views);

void context_SetPredication(struct com_object *self, object_in predicate, BOOL value);
void context_GetPredication(struct com_object *self, object_out predicate, BOOL *value);
void context_ClearState(struct com_object *self);
void context_Flush(struct com_object *self);
