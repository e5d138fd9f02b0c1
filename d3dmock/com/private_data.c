#include "com/private_data.h"

#include "com/guid_text.h"
#include "com/lookup.h"
#include "com/results.h"
#include "resource/host.h"

#include <utlist.h>

struct private_datum {
    GUID guid;
    IUnknown *referenced; /* set when `bytes` is this pointer */
    UINT size;
    struct private_datum *next;
    BYTE bytes[];
};

/* What differs between Direct3D 9 and DXGI. */
struct dialect {
    HRESULT invalid, not_found, more_data;
    bool clears_missing_size;
};

static const struct dialect d3d9 = {D3DERR_INVALIDCALL, D3DERR_NOTFOUND, D3DERR_MOREDATA, false};
static const struct dialect dxgi = {E_INVALIDARG, DXGI_ERROR_NOT_FOUND, DXGI_ERROR_MORE_DATA, true};

static struct private_datum *datum_find(const struct com_object *object, const GUID *guid)
{
    struct private_datum *datum = object->private_data;

    while (datum && !IsEqualGUID(&datum->guid, guid))
        datum = datum->next;
    return datum;
}

/* Objects may hold each other in a chain of any length, so its far end waits for the stack. */
static void datum_free(struct private_datum *datum)
{
    enum { DEEPEST_RELEASE = 32 };
    static _Thread_local struct private_datum *waiting;
    static _Thread_local unsigned depth;

    LL_PREPEND(waiting, datum);
    if (depth == DEEPEST_RELEASE)
        return;
    depth++;
    while ((datum = waiting)) {
        IUnknown *referenced = datum->referenced;

        waiting = datum->next;
        free(datum);
        if (referenced)
            IUnknown_Release(referenced);
    }
    depth--;
}

static void datum_delete(struct com_object *object, struct private_datum *datum)
{
    LL_DELETE(object->private_data, datum);
    datum_free(datum);
}

static void debug_name_update(struct com_object *object, const GUID *guid, const void *name,
                              size_t length)
{
    if (IsEqualGUID(guid, &WKPDID_D3DDebugObjectName))
        subject_set_name(graphics_subject(&object->graphics), name, length);
}

static bool datum_remove(struct com_object *object, const GUID *guid)
{
    struct private_datum *datum = datum_find(object, guid);

    if (!datum)
        return false;
    debug_name_update(object, guid, "", 0);
    datum_delete(object, datum);
    return true;
}

static HRESULT datum_store(struct com_object *object, const GUID *guid, const void *bytes,
                           UINT size, IUnknown *referenced)
{
    struct private_datum *previous = datum_find(object, guid);
    struct private_datum *datum = malloc(sizeof *datum + size);

    if (!datum)
        return com_fail(E_OUTOFMEMORY, "there is no memory for %u bytes of private data", size);
    *datum = (struct private_datum){.guid = *guid, .referenced = referenced, .size = size};
    memcpy(datum->bytes, bytes, size);
    LL_PREPEND(object->private_data, datum);
    debug_name_update(object, guid, bytes, referenced ? 0 : size);
    if (referenced)
        IUnknown_AddRef(referenced);
    if (previous)
        datum_delete(object, previous);
    return S_OK;
}

static HRESULT datum_store_reference(struct com_object *object, const GUID *guid,
                                     const void *pointer, const struct dialect *dialect)
{
    /* It may be an object of the caller's own, so only a released one of ours can be refused.
     * A trace has no objects of its own. */
    if (((host_permits && pointer) || registry_find(HANDLE_KEY(pointer), HANDLE_GRAPHICS_FACE)) &&
        !com_from_pointer(pointer, NULL, "the private data"))
        return dialect->invalid;
    return datum_store(object, guid, &pointer, sizeof pointer, (IUnknown *)pointer);
}

static HRESULT datum_not_found(const GUID *guid, const struct dialect *dialect)
{
    return com_fail(dialect->not_found, "no private data is stored under %s", guid_text(guid).text);
}

static HRESULT datum_read(const struct com_object *object, const GUID *guid, UINT *size,
                          void *bytes, const struct dialect *dialect)
{
    if (!guid || !size)
        return com_fail(dialect->invalid, "the %s is NULL", guid ? "size pointer" : "GUID");

    const struct private_datum *datum = datum_find(object, guid);
    const UINT room = *size;
    if (!datum) {
        if (dialect->clears_missing_size)
            *size = 0;
        return datum_not_found(guid, dialect);
    }
    *size = datum->size;
    if (!bytes)
        return S_OK;
    if (room < datum->size)
        return com_fail(dialect->more_data,
                        "the private data has %u bytes, but there is room for %u", datum->size,
                        room);
    memcpy(bytes, datum->bytes, datum->size);
    if (datum->referenced)
        IUnknown_AddRef(datum->referenced);
    return S_OK;
}

HRESULT com_SetPrivateData(struct com_object *self, const GUID *guid, UINT size, const void *data)
{
    if (!guid)
        return com_fail(E_INVALIDARG, "the GUID is NULL");
    if (!data)
        return datum_remove(self, guid) ? S_OK : S_FALSE;
    return datum_store(self, guid, data, size, NULL);
}

HRESULT com_SetPrivateDataInterface(struct com_object *self, const GUID *guid,
                                    const IUnknown *object)
{
    if (!guid)
        return com_fail(E_INVALIDARG, "the GUID is NULL");
    return datum_store_reference(self, guid, object, &dxgi);
}

HRESULT com_GetPrivateData(struct com_object *self, const GUID *guid, UINT *size, void *data)
{
    return datum_read(self, guid, size, data, &dxgi);
}

HRESULT com9_SetPrivateData(struct com_object *self, const GUID *guid, const void *data, DWORD size,
                            DWORD flags)
{
    if (!guid || !data)
        return com_fail(D3DERR_INVALIDCALL, "the %s is NULL", guid ? "data" : "GUID");
    if (!(flags & D3DSPD_IUNKNOWN))
        return datum_store(self, guid, data, size, NULL);
    if (size != sizeof(IUnknown *))
        return com_fail(D3DERR_INVALIDCALL,
                        "with D3DSPD_IUNKNOWN the size is that of a pointer, %zu, not %u",
                        sizeof(IUnknown *), size);
    return datum_store_reference(self, guid, data, &d3d9);
}

HRESULT com9_GetPrivateData(struct com_object *self, const GUID *guid, void *data, DWORD *size)
{
    return datum_read(self, guid, size, data, &d3d9);
}

HRESULT com9_FreePrivateData(struct com_object *self, const GUID *guid)
{
    if (!guid)
        return com_fail(D3DERR_INVALIDCALL, "the GUID is NULL");
    return datum_remove(self, guid) ? D3D_OK : datum_not_found(guid, &d3d9);
}

void private_data_clear(struct com_object *object)
{
    while (object->private_data)
        datum_delete(object, object->private_data);
}
