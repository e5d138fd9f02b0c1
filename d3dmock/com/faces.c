/* From objects to interface pointers, and back. */
#include "com/com.h"

#include "com/guid_text.h"

static bool face_has(const struct com_face *face, const IID *iid)
{
    for (const IID *const *own = face->binding->type->iids; *own; own++) {
        if (IsEqualGUID(*own, iid))
            return true;
    }
    return false;
}

static bool object_offers(struct com_object *object, const IID *iid)
{
    return !object->class->offers || object->class->offers(object, iid);
}

void *com_pointer(struct com_object *object, const IID *iid)
{
    for (size_t i = 0; object && i < object->face_count; i++) {
        if (face_has(&object->faces[i], iid))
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

bool com_is(const struct com_object *object, const struct com_class *class)
{
    for (const struct com_class *own = object->class; own; own = own->base) {
        if (own == class)
            return true;
    }
    return false;
}

static struct com_face *face_from_pointer(const void *pointer, const char *role)
{
    struct graphics_face *graphics;

    if (!pointer) {
        reason_set("%s is NULL", role);
        return NULL;
    }
    if (graphics_face_find(pointer, &graphics) != STATUS_OK) {
        reason_set("%s: %s", role, reason_get());
        return NULL;
    }
    return CONTAINER_OF(graphics, struct com_face, graphics);
}

static struct com_object *object_from_face(const struct com_face *face)
{
    return face ? CONTAINER_OF(face->graphics.object, struct com_object, graphics) : NULL;
}

void *com_from_pointer(const void *pointer, const struct com_class *class, const char *role)
{
    struct com_object *object = object_from_face(face_from_pointer(pointer, role));

    if (!object || !class || com_is(object, class))
        return object;
    reason_set("%s should be a %s, but is %s", role, class->name,
               SUBJECT(graphics_subject(&object->graphics)));
    return NULL;
}

void *com_from_interface(const void *pointer, const IID *iid, const char *role)
{
    const struct com_face *face = face_from_pointer(pointer, role);

    if (!face || face_has(face, iid))
        return object_from_face(face);
    reason_set("%s is an %s, which is not an %s", role, face->binding->type->name,
               guid_text(iid).text);
    return NULL;
}
