#include "d3d1x/mapping.h"

#include "d3d1x/resource.h"
#include "resource/access.h"

static enum status access_from_type(const struct resource1x *resource, UINT type, UINT flags,
                                    enum access *access)
{
    const struct traits *traits = &resource->traits;
    const bool is_streaming = type >= D3D11_MAP_WRITE_DISCARD;

    REQUIRE(type >= D3D11_MAP_READ && type <= D3D11_MAP_WRITE_NO_OVERWRITE,
            "the map type %u is unknown", type);
    REQUIRE(flags == 0 || (flags == D3D11_MAP_FLAG_DO_NOT_WAIT && !is_streaming),
            "the flags %#x are unknown, or do not go with the map type", flags);
    *access = is_streaming ? ACCESS_WRITE : (enum access)type;
    REQUIRE(!(*access & ACCESS_READ) || traits->cpu_access & D3D11_CPU_ACCESS_READ,
            "%s was created without CPU_ACCESS_READ; copy it to a staging resource",
            NAMED(resource));
    REQUIRE(!(*access & ACCESS_WRITE) || traits->cpu_access & D3D11_CPU_ACCESS_WRITE,
            "%s was created without CPU_ACCESS_WRITE", NAMED(resource));
    REQUIRE(is_streaming == (traits->usage == D3D11_USAGE_DYNAMIC),
            "MAP_WRITE_DISCARD and MAP_WRITE_NO_OVERWRITE are the map types of dynamic resources, "
            "and %s is %s",
            NAMED(resource), is_streaming ? "not one" : "one");
    REQUIRE(type != D3D11_MAP_WRITE_NO_OVERWRITE || traits->kind == RESOURCE_BUFFER,
            "MAP_WRITE_NO_OVERWRITE is only for buffers");
    return STATUS_OK;
}

static enum status subresource_map(struct resource1x *resource, UINT index, UINT type, UINT flags,
                                   struct rows *rows)
{
    enum access access;

    TRY(device_check(device_of(&resource->object)));
    TRY(access_from_type(resource, type, flags, &access));
    /* A dynamic resource has one subresource. */
    if (type == D3D11_MAP_WRITE_DISCARD && index == 0)
        TRY(resource_spoil(contents_of(resource), 0));
    return resource_lock(contents_of(resource), index, NULL, access, false, rows);
}

/* A failure clears the pointer and leaves the pitches, which may be NULL. */
static HRESULT map_answer(struct com_object *self, UINT index, UINT type, UINT flags, void **data,
                          UINT *pitch, UINT *slice_pitch)
{
    struct rows rows;

    TRY_RESULT(ANSWER(data, NULL));
    context_enter(self);
    TRY_RESULT(
        result_from_status(subresource_map(resource1x_from(self), index, type, flags, &rows)));
    *data = rows.first;
    ANSWER_IF_ASKED(pitch, (UINT)rows.pitch);
    ANSWER_IF_ASKED(slice_pitch, (UINT)rows.slice_pitch);
    return S_OK;
}

static enum status subresource_unmap(struct com_object *self, UINT index)
{
    context_enter(self);
    return resource_unlock(self->graphics.resource, index);
}

HRESULT context_Map(struct com_object *self, ID3D11Resource *pointer, UINT index, D3D11_MAP type,
                    UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped)
{
    struct resource1x *resource;

    REQUIRE_OR(E_INVALIDARG, mapped, "the output pointer is NULL");
    mapped->pData = NULL;
    TRY_RESULT(
        result_from_status(resource1x_find(device_of(self), pointer, "the resource", &resource)));
    return map_answer(&resource->object, index, type, flags, &mapped->pData, &mapped->RowPitch,
                      &mapped->DepthPitch);
}

void context_Unmap(struct com_object *self, ID3D11Resource *pointer, UINT index)
{
    struct resource1x *resource;

    if (conclude(resource1x_find(device_of(self), pointer, "the resource", &resource)))
        texture_Unmap(&resource->object, index);
}

HRESULT buffer_Map(struct com_object *self, D3D10_MAP type, UINT flags, void **data)
{
    return texture1d_Map(self, 0, type, flags, data);
}

HRESULT texture1d_Map(struct com_object *self, UINT index, D3D10_MAP type, UINT flags, void **data)
{
    return map_answer(self, index, type, flags, data, NULL, NULL);
}

HRESULT texture2d_Map(struct com_object *self, UINT index, D3D10_MAP type, UINT flags,
                      D3D10_MAPPED_TEXTURE2D *mapped)
{
    REQUIRE_OR(E_INVALIDARG, mapped, "the output pointer is NULL");
    return map_answer(self, index, type, flags, &mapped->pData, &mapped->RowPitch, NULL);
}

HRESULT texture3d_Map(struct com_object *self, UINT index, D3D10_MAP type, UINT flags,
                      D3D10_MAPPED_TEXTURE3D *mapped)
{
    REQUIRE_OR(E_INVALIDARG, mapped, "the output pointer is NULL");
    return map_answer(self, index, type, flags, &mapped->pData, &mapped->RowPitch,
                      &mapped->DepthPitch);
}

void buffer_Unmap(struct com_object *self)
{
    texture_Unmap(self, 0);
}

void texture_Unmap(struct com_object *self, UINT index)
{
    conclude(subresource_unmap(self, index));
}

HRESULT surface_Map(struct com_object *self, DXGI_MAPPED_RECT *mapped, UINT flags)
{
    /* DXGI_MAP_READ and DXGI_MAP_WRITE, alone or together, are also map types. */
    const bool discards = flags == (DXGI_MAP_WRITE | DXGI_MAP_DISCARD);

    REQUIRE_OR(E_INVALIDARG, mapped, "the output pointer is NULL");
    REQUIRE_OR(E_INVALIDARG, discards || flags < DXGI_MAP_DISCARD, "the flags %#x are invalid",
               flags);
    return map_answer(self, 0, discards ? D3D11_MAP_WRITE_DISCARD : flags, 0,
                      (void **)&mapped->pBits, (UINT *)&mapped->Pitch, NULL);
}

HRESULT surface_Unmap(struct com_object *self)
{
    return subresource_unmap(self, 0) == STATUS_OK ? S_OK : DXGI_ERROR_INVALID_CALL;
}
