#include "resource/graphics.h"

#include "base/options.h"
#include "report/finding.h"
#include "resource/access.h"
#include "resource/dump.h"

#include <utlist.h>

static struct graphics_object *living;
static uint64_t presents;

void graphics_object_init(struct graphics_object *object, const struct graphics_counting *counting,
                          const char *type_name)
{
    static uint64_t last_id;

    object->id = ++last_id;
    object->counting = counting;
    subject_init_plain(&object->subject, type_name);
    DL_APPEND(living, object);
}

void graphics_object_retire(struct graphics_object *object)
{
    if (object->role == ROLE_RESOURCE && object->resource)
        object->subject = object->resource->subject;
    object->subject.sites[MOMENT_DESTROYED] = site_current();
    object->is_dead = true;
    DL_DELETE(living, object);
}

struct graphics_object *graphics_objects(void)
{
    return living;
}

void graphics_hold_for_cuda(struct graphics_object *object)
{
    object->cuda_references++;
    object->counting->retain(object);
}

void graphics_drop_for_cuda(struct graphics_object *object)
{
    object->cuda_references--;
    object->counting->release(object);
}

struct subject *graphics_subject(struct graphics_object *object)
{
    const bool has_resource = !object->is_dead && object->role == ROLE_RESOURCE && object->resource;

    return has_resource ? &object->resource->subject : &object->subject;
}

const char *graphics_api_name(enum graphics_api api)
{
    static const char *const names[] = {"Direct3D 9", "Direct3D 10", "Direct3D 11", "DXGI"};

    return names[api];
}

enum status graphics_face_find(const void *pointer, struct graphics_face **face)
{
    struct handle *handle = registry_find(HANDLE_KEY(pointer), HANDLE_GRAPHICS_FACE);

    if (!pointer)
        return fail(STATUS_INVALID_HANDLE, "the Direct3D object is NULL");
    if (!handle)
        return fail(STATUS_INVALID_HANDLE, "%p is not a Direct3D object", pointer);
    *face = CONTAINER_OF(handle, struct graphics_face, handle);

    const struct graphics_object *object = (*face)->object;
    if (!object->is_dead)
        return STATUS_OK;
    finding_report(FINDING_USE_AFTER_RELEASE, &object->subject,
                   "%s is given %s after its last Release", site_current_call(),
                   SUBJECT(&object->subject));
    return fail(STATUS_INVALID_HANDLE, "%s has been released", SUBJECT(&object->subject));
}

static void context_use(struct graphics_object *device, const struct site *cuda_site)
{
    const struct site *other_cuda_site = device->last_use.cuda_site;

    if (!overlap_take_turn(&device->last_use, cuda_site) || device->is_thread_safe ||
        (!cuda_site && !other_cuda_site))
        return;
    struct subject subject = device->subject;
    subject.sites[MOMENT_CONFLICT] = other_cuda_site;
    finding_report(
        FINDING_CONTEXT_RACE, &subject,
        "%s ran while another thread was in %s, and %s is not thread-safe", site_current_call(),
        other_cuda_site ? site_read(other_cuda_site).call : "Direct3D", SUBJECT(&subject));
}

void graphics_use_context(struct graphics_object *device)
{
    context_use(device, NULL);
}

void graphics_use_context_for_cuda(struct graphics_object *device)
{
    context_use(device, site_current());
}

void graphics_present(struct graphics_object *device, struct resource *back_buffer)
{
    graphics_use_context(device);
    resource_draw_from(back_buffer, 0, 1);
    resource_dump(back_buffer, "present");
    if (++presents == options.lose_device_at_present)
        device->health = DEVICE_LOST;
}

void graphics_restart_present_count(void)
{
    presents = 0;
}
