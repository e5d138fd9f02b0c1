#include "hlsl/blob.h"

#include "generated/hlsl.h"

struct blob {
    struct com_object object;
    void *bytes;
    size_t size;
};

static struct blob *blob_from_self(struct com_object *self)
{
    return CONTAINER_OF(self, struct blob, object);
}

static void *blob_GetBufferPointer(struct com_object *self)
{
    return blob_from_self(self)->bytes;
}

static SIZE_T blob_GetBufferSize(struct com_object *self)
{
    return blob_from_self(self)->size;
}

static void blob_destroy(struct com_object *self)
{
    free(blob_from_self(self)->bytes);
}

static const struct ID3D10Blob_methods blob_methods = {
    .GetBufferPointer = blob_GetBufferPointer,
    .GetBufferSize = blob_GetBufferSize,
};

COM_STATIC_CLASS(blob_class) = {
    .name = "blob",
    .size = sizeof(struct blob),
    .faces = {COM_FACE(ID3D10Blob, &blob_methods)},
    .destroy = blob_destroy,
};

HRESULT blob_create(const void *bytes, size_t size, ID3DBlob **created)
{
    *created = NULL;
    if (size > UINT32_MAX)
        return com_fail(E_OUTOFMEMORY, "a blob holds less than 4 GiB, not %zu bytes", size);

    void *copy = calloc(1, max_u64(size, 1));
    struct blob *blob = copy ? com_create(&blob_class, NULL) : NULL;
    if (!blob) {
        free(copy);
        return com_fail(E_OUTOFMEMORY, "there is no memory for a blob of %zu bytes", size);
    }
    blob->bytes = bytes ? memcpy(copy, bytes, size) : copy;
    blob->size = size;
    *created = COM_POINTER(ID3D10Blob, &blob->object);
    return S_OK;
}

void *blob_bytes(ID3DBlob *blob)
{
    return blob_GetBufferPointer(com_from_pointer(blob, &blob_class, "the blob"));
}

size_t blob_size(ID3DBlob *blob)
{
    return blob_GetBufferSize(com_from_pointer(blob, &blob_class, "the blob"));
}

void blob_release(ID3DBlob *blob)
{
    com_Release(com_from_pointer(blob, &blob_class, "the blob"));
}

HRESULT impl_D3DCreateBlob(SIZE_T data_size, ID3DBlob **blob)
{
    if (!blob)
        return com_fail(D3DERR_INVALIDCALL, "there is nowhere to put the blob");
    return blob_create(NULL, data_size, blob);
}

HRESULT impl_D3D10CreateBlob(SIZE_T data_size, ID3D10Blob **blob)
{
    return impl_D3DCreateBlob(data_size, blob);
}
