/*
 * Parameter types that let one function fill a Direct3D 10 slot and its Direct3D 11 twin.
 *
 * gcc and clang treat a transparent union as compatible with each of its members, so the slots are
 * still checked and nothing is cast. Where two structures share a union they have one layout, and
 * the code reads the Direct3D 11 one. A UINT likewise fits an enumeration of either version.
 */
#pragma once

#include "com/directx.h"

#define TRANSPARENT __attribute__((transparent_union))

// clang-format off
#define INTERFACES_IN_BOTH(X, shape)                                                              \
    X(Device, shape) X(Resource, shape) X(Buffer, shape) X(Texture1D, shape) X(Texture2D, shape) \
    X(Texture3D, shape) X(ShaderResourceView, shape) X(RenderTargetView, shape)                   \
    X(DepthStencilView, shape) X(VertexShader, shape) X(GeometryShader, shape)                    \
    X(PixelShader, shape) X(InputLayout, shape) X(BlendState, shape) X(BlendState1, shape)        \
    X(DepthStencilState, shape) X(RasterizerState, shape) X(SamplerState, shape)                  \
    X(Query, shape) X(Predicate, shape) X(Asynchronous, shape) X(View, shape) X(Counter, shape)
#define INTERFACES_IN_11(X, shape)                                                    \
    X(UnorderedAccessView, shape) X(HullShader, shape) X(DomainShader, shape)         \
    X(ComputeShader, shape) X(RasterizerState1, shape) X(DeviceContext, shape)        \
    X(DeviceContext1, shape)

#define MEMBER_10(name, shape) ID3D10##name shape name##_10;
#define MEMBER_11(name, shape) ID3D11##name shape name##_11;
#define ANY_INTERFACE(shape)                 \
    union TRANSPARENT {                      \
        void shape any;                      \
        INTERFACES_IN_BOTH(MEMBER_10, shape) \
        INTERFACES_IN_BOTH(MEMBER_11, shape) \
        INTERFACES_IN_11(MEMBER_11, shape)   \
        MEMBER_10(ShaderResourceView1, shape) \
    }

typedef ANY_INTERFACE(*) object_in;
typedef ANY_INTERFACE(*const *) objects_in;
typedef ANY_INTERFACE(**) object_out;

/* Declares NAME_in and NAME_out, which point at a D3D10_TYPE or a D3D11_TYPE. */
#define EITHER(name, type)                                                                    \
    typedef union TRANSPARENT { const D3D11_##type *v11; const D3D10_##type *v10; } name##_in; \
    typedef union TRANSPARENT { D3D11_##type *v11; D3D10_##type *v10; } name##_out
#define EITHER_ALIKE(name, type) \
    EITHER(name, type);          \
    _Static_assert(sizeof(D3D10_##type) == sizeof(D3D11_##type), "the layouts differ")
// clang-format on
