/* Vertex and index buffers. */
#include "d3d9/device_methods.h"
#include "d3d9/lock.h"

static HRESULT buffer_Lock(struct com_object *self, UINT offset, UINT size, void **data,
                           DWORD flags)
{
    return lock9_bytes((struct resource9 *)self, offset, size, data, flags);
}

static HRESULT buffer_Unlock(struct com_object *self)
{
    return lock9_release((struct resource9 *)self, 0);
}

static HRESULT vertex_buffer_GetDesc(struct com_object *self, D3DVERTEXBUFFER_DESC *desc)
{
    const struct recipe9 *recipe = &((struct resource9 *)self)->recipe;

    return GIVE(desc, ((D3DVERTEXBUFFER_DESC){recipe->format, recipe->type, recipe->usage,
                                              recipe->pool, recipe->width, recipe->fvf}));
}

static HRESULT index_buffer_GetDesc(struct com_object *self, D3DINDEXBUFFER_DESC *desc)
{
    const struct recipe9 *recipe = &((struct resource9 *)self)->recipe;

    return GIVE(desc, ((D3DINDEXBUFFER_DESC){recipe->format, recipe->type, recipe->usage,
                                             recipe->pool, recipe->width}));
}

static const struct IDirect3DVertexBuffer9_methods vertex_buffer_methods = {
    RESOURCE9_SLOTS,
    .Lock = buffer_Lock,
    .Unlock = buffer_Unlock,
    .GetDesc = vertex_buffer_GetDesc,
};

static const struct IDirect3DIndexBuffer9_methods index_buffer_methods = {
    RESOURCE9_SLOTS,
    .Lock = buffer_Lock,
    .Unlock = buffer_Unlock,
    .GetDesc = index_buffer_GetDesc,
};

COM_STATIC_CLASS(vertex_buffer9_class) = {
    .name = "vertex buffer",
    .size = sizeof(struct resource9),
    .faces = {COM_FACE(IDirect3DVertexBuffer9, &vertex_buffer_methods)},
    .destroy = resource9_destroy,
};

COM_STATIC_CLASS(index_buffer9_class) = {
    .name = "index buffer",
    .size = sizeof(struct resource9),
    .faces = {COM_FACE(IDirect3DIndexBuffer9, &index_buffer_methods)},
    .destroy = resource9_destroy,
};

HRESULT device9_CreateVertexBuffer(struct com_object *self, UINT size, DWORD usage, DWORD fvf,
                                   D3DPOOL pool, IDirect3DVertexBuffer9 **buffer, HANDLE *shared)
{
    const struct recipe9 recipe = {.type = D3DRTYPE_VERTEXBUFFER,
                                   .width = size,
                                   .usage = usage,
                                   .format = D3DFMT_VERTEXDATA,
                                   .pool = pool,
                                   .fvf = fvf,
                                   .is_lockable = true};
    struct com_object *created;

    TRY_RESULT(GIVE(buffer, NULL));
    TRY_RESULT(
        resource9_create(device9_use(self), &vertex_buffer9_class, &recipe, shared, &created));
    return GIVE(buffer, COM_POINTER(IDirect3DVertexBuffer9, created));
}

HRESULT device9_CreateIndexBuffer(struct com_object *self, UINT size, DWORD usage, D3DFORMAT format,
                                  D3DPOOL pool, IDirect3DIndexBuffer9 **buffer, HANDLE *shared)
{
    const struct recipe9 recipe = {.type = D3DRTYPE_INDEXBUFFER,
                                   .width = size,
                                   .usage = usage,
                                   .format = format,
                                   .pool = pool,
                                   .is_lockable = true};
    struct com_object *created;

    TRY_RESULT(GIVE(buffer, NULL));
    TRY_RESULT(
        resource9_create(device9_use(self), &index_buffer9_class, &recipe, shared, &created));
    return GIVE(buffer, COM_POINTER(IDirect3DIndexBuffer9, created));
}
