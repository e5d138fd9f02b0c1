#include "gpu/object.h"

#include "report/finding.h"

#include <inttypes.h>

enum { MOST_TOMBSTONES = 4096 };

struct tombstone {
    struct handle handle;
    struct subject subject;
    bool died_with_context;
};

static struct tombstone tombstones[MOST_TOMBSTONES];

void *object_create(size_t size, const struct gpu_class *class, struct context *context)
{
    struct gpu_object *object = calloc(1, size);

    if (!object || registry_add(&object->handle, class->kind, registry_new_key()) != STATUS_OK) {
        free(object);
        fail_no_memory();
        return NULL;
    }
    object->class = class;
    object->context = context;
    subject_init(&object->subject, "a %s", class->noun);
    return object;
}

void object_bury(struct gpu_object *object)
{
    static size_t burials;
    struct tombstone *tombstone = &tombstones[burials++ % MOST_TOMBSTONES];

    if (tombstone->handle.key)
        registry_remove(&tombstone->handle);
    registry_remove(&object->handle);
    tombstone->subject = object->subject;
    tombstone->subject.sites[MOMENT_DESTROYED] = site_current();
    tombstone->died_with_context = object->died_with_context;
    if (registry_add(&tombstone->handle, HANDLE_TOMBSTONE, object->handle.key) != STATUS_OK)
        tombstone->handle.key = 0;
    free(object);
}

static const struct tombstone *tombstone_find(uint64_t key)
{
    return (const struct tombstone *)registry_find(key, HANDLE_TOMBSTONE);
}

void *object_find(uint64_t key, const struct gpu_class *class)
{
    struct handle *handle = registry_find(key, class->kind);

    if (handle)
        return CONTAINER_OF(handle, struct gpu_object, handle);

    const struct tombstone *tombstone = tombstone_find(key);
    if (tombstone) {
        const struct site *end = tombstone->subject.sites[MOMENT_DESTROYED];

        reason_set("the handle of %s died in %s", SUBJECT(&tombstone->subject),
                   end ? site_read(end).call : "an earlier call");
        finding_report(FINDING_STALE_HANDLE, &tombstone->subject, "%s is given a dead handle: %s",
                       site_current_call(), reason_get());
    } else if (key == 0) {
        reason_set("the %s is NULL", class->noun);
    } else {
        reason_set("%#" PRIx64 " is not a %s", key, class->noun);
    }
    return NULL;
}

const struct subject *object_epitaph(uint64_t key)
{
    const struct tombstone *tombstone = tombstone_find(key);

    return tombstone ? &tombstone->subject : NULL;
}

bool object_died_with_context(uint64_t key)
{
    const struct tombstone *tombstone = tombstone_find(key);

    return tombstone && tombstone->died_with_context;
}

void object_report_alive(struct gpu_object *object)
{
    finding_report_at(object->subject.sites[MOMENT_CREATED], FINDING_ALIVE_AT_EXIT,
                      &object->subject, "%s is never destroyed", SUBJECT(&object->subject));
}
