#include "d3d1x/state_rules.h"

static enum status member_check(const char *name, UINT value, UINT lowest, UINT highest)
{
    REQUIRE(value >= lowest && value <= highest, "%s is %u, not from %u to %u", name, value, lowest,
            highest);
    return STATUS_OK;
}

/* Most enumerations start at 1. */
#define TRY_MEMBER(desc, member, highest) TRY(member_check(#member, (desc)->member, 1, highest))

static enum status target_blend_tidy(const D3D11_RENDER_TARGET_BLEND_DESC1 *desc,
                                     D3D11_RENDER_TARGET_BLEND_DESC1 *tidy)
{
    const bool blends = desc->BlendEnable;

    REQUIRE(!blends || !desc->LogicOpEnable, "BlendEnable and LogicOpEnable exclude each other");
    tidy->BlendEnable = blends;
    tidy->LogicOpEnable = desc->LogicOpEnable != 0;
    tidy->SrcBlend = blends ? desc->SrcBlend : D3D11_BLEND_ONE;
    tidy->DestBlend = blends ? desc->DestBlend : D3D11_BLEND_ZERO;
    tidy->BlendOp = blends ? desc->BlendOp : D3D11_BLEND_OP_ADD;
    tidy->SrcBlendAlpha = blends ? desc->SrcBlendAlpha : D3D11_BLEND_ONE;
    tidy->DestBlendAlpha = blends ? desc->DestBlendAlpha : D3D11_BLEND_ZERO;
    tidy->BlendOpAlpha = blends ? desc->BlendOpAlpha : D3D11_BLEND_OP_ADD;
    tidy->LogicOp = desc->LogicOpEnable ? desc->LogicOp : D3D11_LOGIC_OP_NOOP;
    tidy->RenderTargetWriteMask = desc->RenderTargetWriteMask;
    TRY_MEMBER(tidy, SrcBlend, D3D11_BLEND_INV_SRC1_ALPHA);
    TRY_MEMBER(tidy, DestBlend, D3D11_BLEND_INV_SRC1_ALPHA);
    TRY_MEMBER(tidy, BlendOp, D3D11_BLEND_OP_MAX);
    TRY_MEMBER(tidy, SrcBlendAlpha, D3D11_BLEND_INV_SRC1_ALPHA);
    TRY_MEMBER(tidy, DestBlendAlpha, D3D11_BLEND_INV_SRC1_ALPHA);
    TRY_MEMBER(tidy, BlendOpAlpha, D3D11_BLEND_OP_MAX);
    TRY(member_check("LogicOp", tidy->LogicOp, 0, D3D11_LOGIC_OP_OR_INVERTED));
    return member_check("RenderTargetWriteMask", tidy->RenderTargetWriteMask, 0,
                        D3D11_COLOR_WRITE_ENABLE_ALL);
}

enum status blend_tidy(const D3D11_BLEND_DESC1 *desc, D3D11_BLEND_DESC1 *tidy)
{
    tidy->AlphaToCoverageEnable = desc->AlphaToCoverageEnable != 0;
    tidy->IndependentBlendEnable = desc->IndependentBlendEnable != 0;
    for (size_t i = 0; i < ARRAY_SIZE(tidy->RenderTarget); i++)
        TRY(target_blend_tidy(&desc->RenderTarget[desc->IndependentBlendEnable ? i : 0],
                              &tidy->RenderTarget[i]));
    return STATUS_OK;
}

static enum status stencil_face_check(const D3D11_DEPTH_STENCILOP_DESC *face)
{
    TRY_MEMBER(face, StencilFailOp, D3D11_STENCIL_OP_DECR);
    TRY_MEMBER(face, StencilDepthFailOp, D3D11_STENCIL_OP_DECR);
    TRY_MEMBER(face, StencilPassOp, D3D11_STENCIL_OP_DECR);
    TRY_MEMBER(face, StencilFunc, D3D11_COMPARISON_ALWAYS);
    return STATUS_OK;
}

enum status depth_state_tidy(const D3D11_DEPTH_STENCIL_DESC *desc, D3D11_DEPTH_STENCIL_DESC *tidy)
{
    static const D3D11_DEPTH_STENCILOP_DESC keep = {D3D11_STENCIL_OP_KEEP, D3D11_STENCIL_OP_KEEP,
                                                    D3D11_STENCIL_OP_KEEP, D3D11_COMPARISON_ALWAYS};
    const bool depth = desc->DepthEnable, stencil = desc->StencilEnable;

    tidy->DepthEnable = depth;
    tidy->DepthWriteMask = depth ? desc->DepthWriteMask : D3D11_DEPTH_WRITE_MASK_ALL;
    tidy->DepthFunc = depth ? desc->DepthFunc : D3D11_COMPARISON_LESS;
    tidy->StencilEnable = stencil;
    tidy->StencilReadMask = stencil ? desc->StencilReadMask : UINT8_MAX;
    tidy->StencilWriteMask = stencil ? desc->StencilWriteMask : UINT8_MAX;
    tidy->FrontFace = stencil ? desc->FrontFace : keep;
    tidy->BackFace = stencil ? desc->BackFace : keep;
    TRY(member_check("DepthWriteMask", tidy->DepthWriteMask, 0, D3D11_DEPTH_WRITE_MASK_ALL));
    TRY_MEMBER(tidy, DepthFunc, D3D11_COMPARISON_ALWAYS);
    TRY(stencil_face_check(&tidy->FrontFace));
    return stencil_face_check(&tidy->BackFace);
}

enum status rasterizer_tidy(const D3D11_RASTERIZER_DESC1 *desc, D3D11_RASTERIZER_DESC1 *tidy)
{
    *tidy = *desc;
    TRY_MEMBER(tidy, CullMode, D3D11_CULL_BACK);
    return member_check("FillMode", tidy->FillMode, D3D11_FILL_WIREFRAME, D3D11_FILL_SOLID);
}

enum status sampler_tidy(const D3D11_SAMPLER_DESC *desc, D3D11_SAMPLER_DESC *tidy)
{
    const UINT filter = desc->Filter & ~(UINT)D3D11_COMPARISON_FILTERING_BIT;
    const bool is_anisotropic = filter == D3D11_FILTER_ANISOTROPIC;

    REQUIRE(is_anisotropic || !(filter & ~(UINT)D3D11_FILTER_MIN_MAG_MIP_LINEAR),
            "the filter %#x is unknown", desc->Filter);
    *tidy = *desc;
    if (!is_anisotropic)
        tidy->MaxAnisotropy = 0;
    if (filter == desc->Filter)
        tidy->ComparisonFunc = D3D11_COMPARISON_NEVER;
    if (desc->AddressU != D3D11_TEXTURE_ADDRESS_BORDER &&
        desc->AddressV != D3D11_TEXTURE_ADDRESS_BORDER &&
        desc->AddressW != D3D11_TEXTURE_ADDRESS_BORDER)
        memset(tidy->BorderColor, 0, sizeof tidy->BorderColor);
    TRY_MEMBER(tidy, AddressU, D3D11_TEXTURE_ADDRESS_MIRROR_ONCE);
    TRY_MEMBER(tidy, AddressV, D3D11_TEXTURE_ADDRESS_MIRROR_ONCE);
    TRY_MEMBER(tidy, AddressW, D3D11_TEXTURE_ADDRESS_MIRROR_ONCE);
    TRY_MEMBER(tidy, ComparisonFunc, D3D11_COMPARISON_ALWAYS);
    return member_check("MaxAnisotropy", tidy->MaxAnisotropy, 0, D3D11_MAX_MAXANISOTROPY);
}
