#include "com/identity.h"

#include "base/lock.h"

#include <cuemu/replay.h>

const struct com_face *com_face_peek(const void *pointer)
{
    struct handle *handle = registry_find(HANDLE_KEY(pointer), HANDLE_GRAPHICS_FACE);

    return handle ? CONTAINER_OF(handle, struct com_face, graphics.handle) : NULL;
}

const char *cuemu_interface_name(const void *object)
{
    lock_acquire();
    const struct com_face *face = com_face_peek(object);
    const char *name = face && !face->graphics.object->is_dead ? face->binding->type->name : NULL;
    lock_release();
    return name;
}
