/* The textures and buffers that draws read. */
#include "d3d9/device_methods.h"

HRESULT device9_SetTexture(struct com_object *self, DWORD sampler, IDirect3DBaseTexture9 *texture)
{
    unsigned place;

    TRY_RESULT(sampler9_find(sampler, &place));
    return device9_bind_pointer(device9_use(self), SLOT_FIRST_TEXTURE + place, texture,
                                &IID_IDirect3DBaseTexture9, "the texture");
}

HRESULT device9_GetTexture(struct com_object *self, DWORD sampler, IDirect3DBaseTexture9 **texture)
{
    const struct state9 *state = &device9_use(self)->state;
    unsigned place;

    TRY_RESULT(sampler9_find(sampler, &place));
    return GIVE(texture,
                COM_SHARE(IDirect3DBaseTexture9, state->objects[SLOT_FIRST_TEXTURE + place]));
}

static HRESULT stream_check(UINT stream)
{
    return result9_in_range(stream, STREAM_COUNT, "stream");
}

/* Unbinding a stream leaves its offset and stride as they were. */
HRESULT device9_SetStreamSource(struct com_object *self, UINT stream,
                                IDirect3DVertexBuffer9 *buffer, UINT offset, UINT stride)
{
    struct device9 *device = device9_use(self);
    const struct stream9 layout = {offset, stride};

    TRY_RESULT(stream_check(stream));
    TRY_RESULT(device9_bind_pointer(device, SLOT_FIRST_STREAM + stream, buffer,
                                    &IID_IDirect3DVertexBuffer9, "the vertex buffer"));
    if (!buffer)
        return D3D_OK;
    return device9_set(device, &device->state.values.streams[stream], &layout, sizeof layout);
}

HRESULT device9_GetStreamSource(struct com_object *self, UINT stream,
                                IDirect3DVertexBuffer9 **buffer, UINT *offset, UINT *stride)
{
    const struct state9 *state = &device9_use(self)->state;

    TRY_RESULT(stream_check(stream));
    if (offset)
        *offset = state->values.streams[stream].offset;
    if (stride)
        *stride = state->values.streams[stream].stride;
    return GIVE(buffer,
                COM_SHARE(IDirect3DVertexBuffer9, state->objects[SLOT_FIRST_STREAM + stream]));
}

HRESULT device9_SetStreamSourceFreq(struct com_object *self, UINT stream, UINT frequency)
{
    struct device9 *device = device9_use(self);

    TRY_RESULT(stream_check(stream));
    if (frequency == 0)
        return INVALID_CALL("the frequency is 0");
    if ((frequency & D3DSTREAMSOURCE_INSTANCEDATA) &&
        (stream == 0 || (frequency & D3DSTREAMSOURCE_INDEXEDDATA)))
        return INVALID_CALL("instance data cannot be in stream 0, or also be indexed data");
    return device9_set(device, &device->state.values.frequencies[stream], &frequency,
                       sizeof frequency);
}

HRESULT device9_GetStreamSourceFreq(struct com_object *self, UINT stream, UINT *frequency)
{
    TRY_RESULT(stream_check(stream));
    return GIVE(frequency, device9_use(self)->state.values.frequencies[stream]);
}

HRESULT device9_SetIndices(struct com_object *self, IDirect3DIndexBuffer9 *buffer)
{
    return device9_bind_pointer(device9_use(self), SLOT_INDICES, buffer, &IID_IDirect3DIndexBuffer9,
                                "the index buffer");
}

HRESULT device9_GetIndices(struct com_object *self, IDirect3DIndexBuffer9 **buffer)
{
    return GIVE(buffer,
                COM_SHARE(IDirect3DIndexBuffer9, device9_use(self)->state.objects[SLOT_INDICES]));
}
