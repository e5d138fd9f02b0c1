/* Blend, depth-stencil, rasteriser and sampler states. A device has one object for each value. */
#pragma once

#include "d3d1x/child.h"

EITHER_ALIKE(depth_desc, DEPTH_STENCIL_DESC);
EITHER_ALIKE(rasterizer_desc, RASTERIZER_DESC);
EITHER_ALIKE(sampler_desc, SAMPLER_DESC);
typedef union TRANSPARENT {
    const D3D11_BLEND_DESC *v11;
    const D3D10_BLEND_DESC1 *v10;
} blend_desc_in;

extern const struct com_class blend_class, depth_state_class, rasterizer_class, sampler_class;

HRESULT device_CreateBlendState(struct com_object *self, blend_desc_in desc, object_out state);
HRESULT device10_CreateBlendState(struct com_object *self, const D3D10_BLEND_DESC *desc,
                                  object_out state);
HRESULT device11_CreateBlendState1(struct com_object *self, const D3D11_BLEND_DESC1 *desc,
                                   object_out state);
HRESULT device_CreateDepthStencilState(struct com_object *self, depth_desc_in desc,
                                       object_out state);
HRESULT device_CreateRasterizerState(struct com_object *self, rasterizer_desc_in desc,
                                     object_out state);
HRESULT device_CreateRasterizerState1(struct com_object *self, const D3D11_RASTERIZER_DESC1 *desc,
                                      object_out state);
HRESULT device_CreateSamplerState(struct com_object *self, sampler_desc_in desc, object_out state);
