#include "com/class.h"

size_t class_face_count(const struct com_class *class)
{
    size_t count = 0;

    while (count < COM_MOST_FACES && class->faces[count].type)
        count++;
    return count;
}

bool interface_has(const struct com_interface *type, const IID *iid)
{
    for (const IID *const *own = type->iids; *own; own++) {
        if (IsEqualGUID(*own, iid))
            return true;
    }
    return false;
}

bool com_is(const struct com_object *object, const struct com_class *class)
{
    for (const struct com_class *own = object->class; own; own = own->base) {
        if (own == class)
            return true;
    }
    return false;
}
