/* Controls that look at a run and leave it as it is. They stay outside the gate. */
#include "base/lock.h"
#include "gpu/queue.h"
#include "resource/graphics.h"
#include "resource/guard.h"
#include "resource/picture.h"

#include <cuemu/inspect.h>

static void (*work_watch)(uint64_t work, uint64_t stream, bool is_over);

static bool object_is_shown(const struct graphics_object *object)
{
    return object->role == ROLE_DEVICE || (object->role == ROLE_RESOURCE && object->resource);
}

static void resource_describe(struct resource *resource, struct cuemu_object *public)
{
    const struct subresource *part = &resource->subresources[0];

    public->resource = resource;
    public->is_back_buffer = resource->desc.flags & RESOURCE_BACK_BUFFER;
    public->is_registered = resource->registration_count > 0;
    public->is_mapped = resource->is_mapped;
    public->is_locked = resource->lock_count > 0;
    public->subresource_count = resource->subresource_count;
    if (!resource->desc.format)
        return;
    public->width = part->width;
    public->height = part->height;
    public->row_bytes = part->row_bytes;
    public->pitch = part->pitch;
}

void cuemu_visit_objects(void (*visit)(const struct cuemu_object *object, void *data), void *data)
{
    lock_acquire();
    for (struct graphics_object *object = graphics_objects(); object; object = object->next) {
        if (!object_is_shown(object))
            continue;

        const struct subject *subject = graphics_subject(object);
        struct cuemu_object public = {object->id,
                                      subject->description,
                                      subject->name,
                                      object->counting->count(object),
                                      object->cuda_references,
                                      .is_device = object->role == ROLE_DEVICE,
                                      .is_lost = object->health != DEVICE_WELL};
        if (!public.is_device)
            resource_describe(object->resource, &public);
        visit(&public, data);
    }
    guard_restore();
    lock_release();
}

static uint64_t object_identify(const struct graphics_object *object)
{
    if (object->is_dead || object->role != ROLE_PART)
        return object->id;
    for (const struct graphics_object *whole = graphics_objects(); whole; whole = whole->next) {
        if (whole->role == ROLE_RESOURCE && whole->resource == object->resource)
            return whole->id;
    }
    return 0;
}

uint64_t cuemu_object_id(const void *pointer)
{
    lock_acquire();
    struct handle *handle = registry_find(HANDLE_KEY(pointer), HANDLE_GRAPHICS_FACE);
    const uint64_t id =
        handle ? object_identify(CONTAINER_OF(handle, struct graphics_face, handle)->object) : 0;
    lock_release();
    return id;
}

void cuemu_sample_object(const struct cuemu_object *object, bool is_padding,
                         struct cuemu_sample *sample)
{
    struct picture picture = {sample->width, sample->height, sample->rgba};

    picture_sample(object->resource, is_padding, &picture);
    sample->width = picture.width;
    sample->height = picture.height;
}

static void work_pass_on(const struct work *work, bool is_over)
{
    work_watch(work->tick.time, work->stream, is_over);
}

void cuemu_watch_work(void (*watch)(uint64_t work, uint64_t stream, bool is_over))
{
    lock_acquire();
    work_watch = watch;
    queue_watcher = watch ? work_pass_on : NULL;
    lock_release();
}
