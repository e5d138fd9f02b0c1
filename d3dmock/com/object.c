#include "com/object.h"

#include "com/private_data.h"
#include "report/finding.h"

#include <assert.h>
#include <utlist.h>

/* Dead objects keep their memory for a while, so that a late call can be explained. */
enum { QUARANTINE_BYTES = 4 << 20 };

static struct {
    struct com_object *oldest, *newest;
    size_t bytes;
} quarantine;

static void graphics_retain(struct graphics_object *graphics)
{
    com_AddRef(com_from_graphics(graphics));
}

static void graphics_release(struct graphics_object *graphics)
{
    com_Release(com_from_graphics(graphics));
}

static unsigned graphics_count(const struct graphics_object *graphics)
{
    return com_count(com_from_graphics(graphics));
}

static size_t object_bytes(const struct com_class *class, size_t face_count)
{
    return class->size + face_count * sizeof(struct com_face);
}

/* A parent that was released too often is dead, but its children still point at it. */
static void object_unpin(struct com_object *object)
{
    while (object && --object->pins == 0) {
        struct com_object *parent = object->parent;

        for (size_t i = 0; i < object->face_count; i++)
            registry_remove(&object->faces[i].graphics.handle);
        free(object);
        object = parent;
    }
}

void com_set_parent(struct com_object *object, struct com_object *parent)
{
    if (parent)
        parent->pins++;
    object_unpin(object->parent);
    object->parent = parent;
}

static struct com_object *object_create(const struct com_class *class, struct com_object *parent)
{
    static const struct graphics_counting counting = {graphics_retain, graphics_release,
                                                      graphics_count};
    const size_t face_count = class_face_count(class);
    struct com_object *object = calloc(1, object_bytes(class, face_count));

    assert(class->size >= sizeof *object);
    if (!object) {
        fail_no_memory();
        return NULL;
    }
    object->class = class;
    object->pins = 1;
    com_set_parent(object, parent);
    object->faces = (void *)((char *)object + class->size);
    for (; object->face_count < face_count; object->face_count++) {
        const struct com_binding *binding = &class->faces[object->face_count];
        struct com_face *face = &object->faces[object->face_count];

        face->vtable = binding->type->vtable;
        face->binding = binding;
        face->graphics.api = binding->type->api;
        face->graphics.object = &object->graphics;
        if (registry_add(&face->graphics.handle, HANDLE_GRAPHICS_FACE, HANDLE_KEY(face)) !=
            STATUS_OK) {
            object_unpin(object);
            return NULL;
        }
    }
    graphics_object_init(&object->graphics, &counting, class->name);
    return object;
}

static void quarantine_add(struct com_object *object)
{
    while (quarantine.oldest && quarantine.bytes > QUARANTINE_BYTES) {
        struct com_object *evicted = quarantine.oldest;

        quarantine.oldest = evicted->next;
        quarantine.bytes -= object_bytes(evicted->class, evicted->face_count);
        object_unpin(evicted);
    }
    object->next = NULL;
    *(quarantine.oldest ? &quarantine.newest->next : &quarantine.oldest) = object;
    quarantine.newest = object;
    quarantine.bytes += object_bytes(object->class, object->face_count);
}

static void object_destroy(struct com_object *object)
{
    struct com_object *part, *next;

    graphics_object_retire(&object->graphics);
    if (object->class->destroy)
        object->class->destroy(object);
    private_data_clear(object);
    LL_FOREACH_SAFE (object->parts, part, next)
        object_destroy(part);
    quarantine_add(object);
}

static struct com_object *object_counter(struct com_object *object)
{
    return object->container ? object->container : object;
}

void *com_create(const struct com_class *class, struct com_object *parent)
{
    struct com_object *object = object_create(class, parent);

    if (object)
        com_AddRef(object);
    return object;
}

void *com_create_held(const struct com_class *class, struct com_object *parent)
{
    struct com_object *object = object_create(class, parent);

    com_hold(object);
    return object;
}

void *com_create_part(const struct com_class *class, struct com_object *container)
{
    struct com_object *part = object_create(class, container->parent);

    if (part) {
        part->container = object_counter(container);
        LL_PREPEND(part->container->parts, part);
    }
    return part;
}

ULONG com_count(const struct com_object *object)
{
    return (object->container ? object->container : object)->public_count;
}

ULONG com_AddRef(struct com_object *self)
{
    self = object_counter(self);
    if (self->public_count++ == 0 && self->parent)
        com_AddRef(self->parent);
    return self->public_count;
}

ULONG com_Release(struct com_object *self)
{
    struct com_object *counter = object_counter(self), *parent = counter->parent;

    if (counter->public_count == 0) {
        const struct subject *subject = graphics_subject(&self->graphics);

        finding_report(FINDING_EXTRA_RELEASE, subject, "%s is released with no reference left",
                       SUBJECT(subject));
        return 0;
    }
    if (--counter->public_count > 0)
        return counter->public_count;

    com_hold(counter);
    if (counter->class->unreferenced && !counter->graphics.is_dead)
        counter->class->unreferenced(counter);
    com_drop(counter);
    /* A caller that released the parent too often has already taken this reference. */
    if (parent && !parent->graphics.is_dead)
        com_Release(parent);
    return 0;
}

void com_hold(struct com_object *object)
{
    if (object)
        object_counter(object)->private_count++;
}

void com_drop(struct com_object *object)
{
    if (!object)
        return;
    object = object_counter(object);
    assert(object->private_count > 0);
    if (--object->private_count == 0 && object->public_count == 0 && !object->graphics.is_dead)
        object_destroy(object);
}

void com_assign(struct com_object **slot, struct com_object *object)
{
    struct com_object *previous = *slot;

    com_hold(object);
    *slot = object;
    com_drop(previous);
}
