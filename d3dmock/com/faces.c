#include "com/faces.h"

#include "com/guid_text.h"
#include "com/object.h"
#include "com/results.h"

static bool object_offers(struct com_object *object, const IID *iid)
{
    return !object->class->offers || object->class->offers(object, iid);
}

void *com_pointer(struct com_object *object, const IID *iid)
{
    for (size_t i = 0; object && i < object->face_count; i++) {
        if (interface_has(object->faces[i].binding->type, iid))
            return object_offers(object, iid) ? &object->faces[i] : NULL;
    }
    return NULL;
}

void *com_share(struct com_object *object, const IID *iid)
{
    void *pointer = com_pointer(object, iid);

    if (pointer)
        com_AddRef(object);
    return pointer;
}

HRESULT com_QueryInterface(struct com_object *self, const IID *iid, void **pointer)
{
    if (!pointer)
        return com_fail(E_POINTER, "there is nowhere to put the interface pointer");
    *pointer = iid ? com_share(self, iid) : NULL;
    if (!iid)
        return com_fail(E_INVALIDARG, "the interface id is NULL");
    if (!*pointer)
        return com_fail(E_NOINTERFACE, "%s has no interface %s",
                        SUBJECT(graphics_subject(&self->graphics)), guid_text(iid).text);
    return S_OK;
}
