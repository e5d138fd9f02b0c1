#include "com/lookup.h"

#include "com/guid_text.h"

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
    return face ? com_from_graphics(face->graphics.object) : NULL;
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

    if (!face || interface_has(face->binding->type, iid))
        return object_from_face(face);
    reason_set("%s is an %s, which is not an %s", role, face->binding->type->name,
               guid_text(iid).text);
    return NULL;
}
