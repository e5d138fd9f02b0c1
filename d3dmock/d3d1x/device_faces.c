#include "d3d1x/device_faces.h"

#include "d3d1x/context_slots.h"
#include "d3d1x/multithread.h"
#include "d3d1x/query.h"
#include "d3d1x/resource_create.h"
#include "d3d1x/resource_open.h"
#include "d3d1x/shader.h"
#include "d3d1x/state.h"
#include "d3d1x/support.h"
#include "d3d1x/view.h"

#define STAGE_METHODS_10(stage, Name)                                                            \
    STAGE_BANKS(stage)                                                                           \
    static void context_##stage##SetShader(struct com_object *self, object_in shader)            \
    {                                                                                            \
        shader_set(self, STAGE_##stage, shader, 0);                                              \
    }                                                                                            \
    static void context_##stage##GetShader(struct com_object *self, object_out shader)           \
    {                                                                                            \
        shader_get(self, STAGE_##stage, shader, NULL);                                           \
    }                                                                                            \
    static HRESULT device10_Create##Name(struct com_object *self, const void *code, SIZE_T size, \
                                         object_out shader)                                      \
    {                                                                                            \
        return shader_create(self, STAGE_##stage, code, size, NULL, shader);                     \
    }

#define STAGE_METHODS_11(stage, Name)                                                            \
    static HRESULT device11_Create##Name(struct com_object *self, const void *code, SIZE_T size, \
                                         ID3D11ClassLinkage *linkage, object_out shader)         \
    {                                                                                            \
        return shader_create(self, STAGE_##stage, code, size, linkage, shader);                  \
    }

STAGE_METHODS_10(VS, VertexShader)
STAGE_METHODS_10(GS, GeometryShader)
STAGE_METHODS_10(PS, PixelShader)
STAGE_METHODS_11(VS, VertexShader)
STAGE_METHODS_11(HS, HullShader)
STAGE_METHODS_11(DS, DomainShader)
STAGE_METHODS_11(GS, GeometryShader)
STAGE_METHODS_11(PS, PixelShader)
STAGE_METHODS_11(CS, ComputeShader)

static HRESULT device10_CreateGeometryShaderWithStreamOutput(
    struct com_object *self, const void *code, SIZE_T size,
    const D3D10_SO_DECLARATION_ENTRY *entries UNUSED, UINT count UNUSED, UINT stride UNUSED,
    object_out shader)
{
    return shader_create(self, STAGE_GS, code, size, NULL, shader);
}

static HRESULT device11_CreateGeometryShaderWithStreamOutput(
    struct com_object *self, const void *code, SIZE_T size,
    const D3D11_SO_DECLARATION_ENTRY *entries UNUSED, UINT count UNUSED, const UINT *strides UNUSED,
    UINT stride_count UNUSED, UINT stream UNUSED, ID3D11ClassLinkage *linkage, object_out shader)
{
    return shader_create(self, STAGE_GS, code, size, linkage, shader);
}

EITHER_ALIKE(counter_desc, COUNTER_DESC);

static HRESULT device_CreateCounter(struct com_object *self UNUSED, counter_desc_in desc UNUSED,
                                    object_out counter)
{
    ANSWER_IF_ASKED(counter.any, NULL);
    return com_fail(DXGI_ERROR_UNSUPPORTED, "the device has no performance counters");
}

static HRESULT device_GetDeviceRemovedReason(struct com_object *self)
{
    return dxgi_device_check(&device_of(self)->dxgi);
}

static HRESULT device_SetExceptionMode(struct com_object *self, UINT mode)
{
    REQUIRE_OR(E_INVALIDARG, mode <= D3D11_RAISE_FLAG_DRIVER_INTERNAL_ERROR,
               "the flags %#x are unknown", mode);
    device_of(self)->exception_mode = mode;
    return S_OK;
}

static UINT device_GetExceptionMode(struct com_object *self)
{
    return device_of(self)->exception_mode;
}

static UINT device_GetCreationFlags(struct com_object *self)
{
    return device_of(self)->flags;
}

static UINT device_GetFeatureLevel(struct com_object *self)
{
    return device_of(self)->level;
}

static void device_GetImmediateContext(struct com_object *self, object_out context)
{
    ANSWER_IF_ASKED(context.any, child_share(self, device_of(self)->context));
}

static void device_SetTextFilterSize(struct com_object *self, UINT width, UINT height)
{
    device_of(self)->text_filter_size[0] = width;
    device_of(self)->text_filter_size[1] = height;
}

static void device_GetTextFilterSize(struct com_object *self, UINT *width, UINT *height)
{
    ANSWER_IF_ASKED(width, device_of(self)->text_filter_size[0]);
    ANSWER_IF_ASKED(height, device_of(self)->text_filter_size[1]);
}

static bool device_offers(struct com_object *self, const IID *iid)
{
    return device_of(self)->api == GRAPHICS_D3D10 ||
           (!IsEqualIID(iid, &IID_ID3D10Device) && !IsEqualIID(iid, &IID_ID3D10Device1));
}

static void device_destroy(struct com_object *self)
{
    pipeline_reset(&device_of(self)->pipeline);
    com_drop(device_of(self)->context);
}

#define OWN(name) .name = device_##name
#define OWN_10(name) .name = device10_##name
#define OWN_11(name) .name = device11_##name

#define DEVICE_SLOTS                                                                             \
    OWN(CreateBuffer), OWN(CreateTexture1D), OWN(CreateTexture2D), OWN(CreateTexture3D),         \
        OWN(CreateShaderResourceView), OWN(CreateRenderTargetView), OWN(CreateDepthStencilView), \
        OWN(CreateInputLayout), OWN(CreateDepthStencilState), OWN(CreateRasterizerState),        \
        OWN(CreateSamplerState), OWN(CreateQuery), OWN(CreatePredicate), OWN(CreateCounter),     \
        OWN(OpenSharedResource), OWN(CheckFormatSupport), OWN(CheckMultisampleQualityLevels),    \
        OWN(CheckCounterInfo), OWN(GetDeviceRemovedReason), OWN(SetExceptionMode),               \
        OWN(GetExceptionMode), OWN(GetCreationFlags), OWN(GetFeatureLevel)

static const struct ID3D10Device1_methods device_10 = {
    DEVICE_SLOTS,
    CONTEXT_SLOTS,
    .SOGetTargets = context10_SOGetTargets,
    .CreateShaderResourceView1 = device_CreateShaderResourceView,
    .CreateBlendState1 = device_CreateBlendState,
    OWN_10(CreateBlendState),
    OWN_10(CreateVertexShader),
    OWN_10(CreateGeometryShader),
    OWN_10(CreateGeometryShaderWithStreamOutput),
    OWN_10(CreatePixelShader),
    OWN(SetTextFilterSize),
    OWN(GetTextFilterSize),
};

static const struct ID3D11Device1_methods device_11 = {
    DEVICE_SLOTS,
    COM_PRIVATE_DATA_SLOTS,
    .GetImmediateContext1 = device_GetImmediateContext,
    OWN(GetImmediateContext),
    OWN(CreateUnorderedAccessView),
    OWN(CreateBlendState),
    OWN(CreateRasterizerState1),
    OWN(CheckFeatureSupport),
    OWN(OpenSharedResource1),
    OWN(OpenSharedResourceByName),
    OWN_11(CreateBlendState1),
    OWN_11(CreateVertexShader),
    OWN_11(CreateHullShader),
    OWN_11(CreateDomainShader),
    OWN_11(CreateGeometryShader),
    OWN_11(CreateGeometryShaderWithStreamOutput),
    OWN_11(CreatePixelShader),
    OWN_11(CreateComputeShader),
};

COM_CLASS(device_class) = {
    .name = "Direct3D 10 or 11 device",
    .size = sizeof(struct device),
    .base = &dxgi_device_class,
    .faces = {COM_FACE(ID3D11Device1, &device_11), COM_FACE(ID3D10Device1, &device_10),
              COM_FACE(IDXGIDevice2, &dxgi_device_methods),
              COM_FACE(ID3D10Multithread, &multithread10_methods)},
    .offers = device_offers,
    .destroy = device_destroy,
};
