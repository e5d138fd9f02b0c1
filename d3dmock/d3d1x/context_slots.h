/* The slots that ID3D10Device and ID3D11DeviceContext fill with the same functions. */
#pragma once

#include "d3d1x/bindings.h"
#include "d3d1x/clear.h"
#include "d3d1x/copy.h"
#include "d3d1x/draw.h"

#define SLOT(name) .name = context_##name

/* Defines a stage's setter and getter for one of its banks. */
#define STAGE_BANK(stage, Name, bank)                                                       \
    static void context_##stage##Set##Name(struct com_object *self, UINT first, UINT count, \
                                           objects_in objects)                              \
    {                                                                                       \
        slots_set(self, bank + STAGE_##stage, first, count, objects);                       \
    }                                                                                       \
    static void context_##stage##Get##Name(struct com_object *self, UINT first, UINT count, \
                                           object_out objects)                              \
    {                                                                                       \
        slots_get(self, bank + STAGE_##stage, first, count, objects);                       \
    }
#define STAGE_BANKS(stage)                             \
    STAGE_BANK(stage, ConstantBuffers, BANK_CONSTANTS) \
    STAGE_BANK(stage, ShaderResources, BANK_VIEWS)     \
    STAGE_BANK(stage, Samplers, BANK_SAMPLERS)

#define STAGE_SLOTS(stage)                                                          \
    SLOT(stage##SetConstantBuffers), SLOT(stage##GetConstantBuffers),               \
        SLOT(stage##SetShaderResources), SLOT(stage##GetShaderResources),           \
        SLOT(stage##SetSamplers), SLOT(stage##GetSamplers), SLOT(stage##SetShader), \
        SLOT(stage##GetShader)

#define CONTEXT_SLOTS                                                                         \
    COM_PRIVATE_DATA_SLOTS, STAGE_SLOTS(VS), STAGE_SLOTS(GS), STAGE_SLOTS(PS),                \
        SLOT(IASetInputLayout), SLOT(IAGetInputLayout), SLOT(IASetVertexBuffers),             \
        SLOT(IAGetVertexBuffers), SLOT(IASetIndexBuffer), SLOT(IAGetIndexBuffer),             \
        SLOT(IASetPrimitiveTopology), SLOT(IAGetPrimitiveTopology), SLOT(SOSetTargets),       \
        SLOT(RSSetState), SLOT(RSGetState), SLOT(RSSetViewports), SLOT(RSGetViewports),       \
        SLOT(RSSetScissorRects), SLOT(RSGetScissorRects), SLOT(OMSetRenderTargets),           \
        SLOT(OMGetRenderTargets), SLOT(OMSetBlendState), SLOT(OMGetBlendState),               \
        SLOT(OMSetDepthStencilState), SLOT(OMGetDepthStencilState), SLOT(SetPredication),     \
        SLOT(GetPredication), SLOT(ClearState), SLOT(Flush), SLOT(Draw), SLOT(DrawInstanced), \
        SLOT(DrawIndexed), SLOT(DrawIndexedInstanced), SLOT(DrawAuto), SLOT(CopyResource),    \
        SLOT(CopySubresourceRegion), SLOT(UpdateSubresource), SLOT(ResolveSubresource),       \
        SLOT(GenerateMips), SLOT(ClearRenderTargetView), SLOT(ClearDepthStencilView)
