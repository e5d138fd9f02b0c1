#include "d3d1x/context_face.h"

#include "d3d1x/context_slots.h"
#include "d3d1x/discard.h"
#include "d3d1x/mapping.h"
#include "d3d1x/multithread.h"
#include "d3d1x/query.h"
#include "d3d1x/resource.h"

#define STAGE_METHODS(stage)                                                                    \
    STAGE_BANKS(stage)                                                                          \
    static void context_##stage##SetShader(struct com_object *self, object_in shader,           \
                                           ID3D11ClassInstance *const *instances UNUSED,        \
                                           UINT count)                                          \
    {                                                                                           \
        shader_set(self, STAGE_##stage, shader, count);                                         \
    }                                                                                           \
    static void context_##stage##GetShader(struct com_object *self, object_out shader,          \
                                           ID3D11ClassInstance **instances UNUSED, UINT *count) \
    {                                                                                           \
        shader_get(self, STAGE_##stage, shader, count);                                         \
    }                                                                                           \
    static void context_##stage##SetConstantBuffers1(struct com_object *self, UINT first,       \
                                                     UINT count, objects_in buffers,            \
                                                     const UINT *offsets, const UINT *extents)  \
    {                                                                                           \
        constants_set(self, BANK_CONSTANTS + STAGE_##stage, first, count, buffers, offsets,     \
                      extents);                                                                 \
    }                                                                                           \
    static void context_##stage##GetConstantBuffers1(struct com_object *self, UINT first,       \
                                                     UINT count, object_out buffers,            \
                                                     UINT *offsets, UINT *extents)              \
    {                                                                                           \
        bindings_get(self, BANK_CONSTANTS + STAGE_##stage, first, count, buffers, offsets,      \
                     extents);                                                                  \
    }
#define STAGE_SLOTS_1(stage) SLOT(stage##SetConstantBuffers1), SLOT(stage##GetConstantBuffers1)

STAGE_METHODS(VS)
STAGE_METHODS(HS)
STAGE_METHODS(DS)
STAGE_METHODS(GS)
STAGE_METHODS(PS)
STAGE_METHODS(CS)

static D3D11_DEVICE_CONTEXT_TYPE context_GetType(struct com_object *self UNUSED)
{
    return D3D11_DEVICE_CONTEXT_IMMEDIATE;
}

static UINT context_GetContextFlags(struct com_object *self UNUSED)
{
    return 0;
}

static HRESULT context_FinishCommandList(struct com_object *self UNUSED, BOOL restores UNUSED,
                                         ID3D11CommandList **list)
{
    ANSWER_IF_ASKED(list, NULL);
    return com_fail(DXGI_ERROR_INVALID_CALL, "only a deferred context records commands");
}

static enum status clamped_find(struct com_object *self, const void *pointer,
                                struct resource1x **resource)
{
    TRY(resource1x_find(context_enter(self), pointer, "the resource", resource));
    REQUIRE((*resource)->traits.misc & D3D11_RESOURCE_MISC_RESOURCE_CLAMP,
            "%s lacks MISC_RESOURCE_CLAMP", NAMED(*resource));
    return STATUS_OK;
}

static void context_SetResourceMinLOD(struct com_object *self, ID3D11Resource *pointer, FLOAT lod)
{
    struct resource1x *resource;

    if (conclude(clamped_find(self, pointer, &resource)))
        resource->min_lod = lod;
}

static FLOAT context_GetResourceMinLOD(struct com_object *self, ID3D11Resource *pointer)
{
    struct resource1x *resource;

    return conclude(clamped_find(self, pointer, &resource)) ? resource->min_lod : 0;
}

static const struct ID3D11DeviceContext1_methods context_methods = {
    CONTEXT_SLOTS,
    STAGE_SLOTS(HS),
    STAGE_SLOTS(DS),
    STAGE_SLOTS(CS),
    STAGE_SLOTS_1(VS),
    STAGE_SLOTS_1(HS),
    STAGE_SLOTS_1(DS),
    STAGE_SLOTS_1(GS),
    STAGE_SLOTS_1(PS),
    STAGE_SLOTS_1(CS),
    .GetDevice = child_GetDevice,
    .SOGetTargets = context11_SOGetTargets,
    SLOT(Map),
    SLOT(Unmap),
    SLOT(Begin),
    SLOT(End),
    SLOT(GetData),
    SLOT(OMSetRenderTargetsAndUnorderedAccessViews),
    SLOT(OMGetRenderTargetsAndUnorderedAccessViews),
    SLOT(CSSetUnorderedAccessViews),
    SLOT(CSGetUnorderedAccessViews),
    SLOT(DrawInstancedIndirect),
    SLOT(DrawIndexedInstancedIndirect),
    SLOT(Dispatch),
    SLOT(DispatchIndirect),
    SLOT(CopySubresourceRegion1),
    SLOT(UpdateSubresource1),
    SLOT(CopyStructureCount),
    SLOT(ClearUnorderedAccessViewUint),
    SLOT(ClearUnorderedAccessViewFloat),
    SLOT(ClearView),
    SLOT(SetResourceMinLOD),
    SLOT(GetResourceMinLOD),
    SLOT(GetType),
    SLOT(GetContextFlags),
    SLOT(FinishCommandList),
    SLOT(DiscardResource),
    SLOT(DiscardView),
    SLOT(DiscardView1),
};

COM_CLASS(context_class) = {
    .name = "ID3D11DeviceContext",
    .size = sizeof(struct com_object),
    .faces = {COM_FACE(ID3D11DeviceContext1, &context_methods),
              COM_FACE(ID3D11Multithread, &multithread11_methods)},
};
