#include "gpu/registration.h"

#include "gpu/eligibility.h"
#include "report/finding.h"

#include <utlist.h>

enum { LEGACY_ARRAY = 1, GRAPHICS_SURFACE = 4, GRAPHICS_GATHER = 8 };

/* A resource registered this often, each time for one map, is being registered every frame. */
enum { BRIEF_REGISTRATIONS_TO_WARN = 4 };

static void mapping_conclude(struct mapping *mapping, struct resource *resource)
{
    uint8_t *bytes;

    if (mapping->original && resource_bytes(resource, 0, &bytes) == STATUS_OK)
        memcpy(bytes, mapping->original, resource->storage.size);
    free(mapping->original);
    mapping->original = NULL;
    mapping->is_settled = true;
    resource->settle = NULL;
}

bool resource_finish_unmap(struct resource *resource, bool is_awaited)
{
    const struct registration *each = resource->registrations;

    while (each && (!each->mapping || each->is_mapped || each->mapping->is_settled))
        each = each->next_of_resource;
    if (!each)
        return true;

    struct mapping *mapping = mapping_retain(each->mapping);
    resource_retain(resource);
    const bool was_alone = queue_finish(&mapping->before_unmap, is_awaited);
    if (!mapping->is_settled)
        mapping_conclude(mapping, resource);
    mapping_release(mapping);
    resource_release(resource);
    return was_alone;
}

/* The host can see what Direct3D then does with the resource, so this counts as its wait. */
static void resource_settle(struct resource *resource)
{
    resource_finish_unmap(resource, true);
}

void registration_end_map(struct registration *registration, struct tick tick,
                          const struct clock *clock)
{
    struct mapping *mapping = registration->mapping;
    struct resource *resource = registration->resource;
    const struct footprint *footprint;

    mapping->unmapped = tick;
    mapping->before_unmap = *clock;
    mapping->unmapped_at = resource->subject.sites[MOMENT_UNMAPPED] = site_current();
    registration->is_mapped = resource->is_mapped = false;
    resource->settle = resource_settle;
    LL_FOREACH (mapping->footprints, footprint)
        mapping_check_before_unmap(mapping, resource, footprint->tick, footprint->site);
}

static void registration_free(struct gpu_object *object)
{
    struct registration *registration = (struct registration *)object;
    struct resource *resource = registration->resource;
    struct graphics_object *owner = registration->owner;

    if (registration->is_mapped)
        registration_end_map(registration, (struct tick){0, UINT64_MAX},
                             &object->context->everything);
    resource_finish_unmap(resource, false);
    windows_free(&registration->windows);
    mapping_release(registration->mapping);
    free(registration->spare);
    LL_DELETE2(resource->registrations, registration, next_of_resource);
    resource->registration_count--;
    resource->brief_registrations =
        registration->map_count == 1 ? resource->brief_registrations + 1 : 0;

    const struct site *registered_at = object->subject.sites[MOMENT_CREATED];
    object->subject = resource->subject;
    object->subject.sites[MOMENT_REGISTERED] = registered_at;
    context_disown(object);
    object_bury(object);
    resource_release(resource);
    graphics_drop_for_cuda(owner);
}

/* True if only registrations hold the object. That is reported once. */
static bool owner_report_abandoned(struct graphics_object *owner)
{
    const struct subject *subject = &owner->resource->subject;

    if (owner->counting->count(owner) > owner->cuda_references)
        return false;
    if (!owner->leak_is_reported)
        finding_report_at(subject->sites[MOMENT_REGISTERED], FINDING_LEAKED_REGISTRATION, subject,
                          "%s was released but never unregistered, so only CUDA still holds it",
                          SUBJECT(subject));
    owner->leak_is_reported = true;
    return true;
}

void interop_report_abandoned(void)
{
    struct graphics_object *object;

    DL_FOREACH (graphics_objects(), object) {
        if (object->role == ROLE_RESOURCE && object->cuda_references > 0)
            owner_report_abandoned(object);
    }
}

static void registration_report_leak(struct gpu_object *object)
{
    const struct registration *registration = (const struct registration *)object;
    const struct subject *subject = &registration->resource->subject;
    const bool is_abandoned = owner_report_abandoned(registration->owner);

    if (registration->is_mapped)
        finding_report_at(registration->mapping->mapped_at, FINDING_MAPPED_AT_EXIT, subject,
                          "%s is never unmapped", SUBJECT(subject));
    else if (!is_abandoned)
        finding_report_at(object->subject.sites[MOMENT_CREATED], FINDING_REGISTERED_AT_EXIT,
                          subject, "%s is never unregistered", SUBJECT(subject));
}

static const struct gpu_class registration_class = {"graphics resource", HANDLE_REGISTRATION,
                                                    registration_free, registration_report_leak};

static struct registration *registration_of(const struct resource *resource)
{
    struct registration *found;

    LL_SEARCH_SCALAR2(resource->registrations, found, object.context, context_current(),
                      next_of_resource);
    return found;
}

static enum graphics_api api_from_dialect(enum dialect dialect)
{
    return dialect == DIALECT_D3D10 ? GRAPHICS_D3D10 : GRAPHICS_D3D9;
}

enum status owner_find(enum dialect dialect, enum graphics_api api, const void *pointer,
                       struct graphics_object **owner)
{
    const struct binding *binding = &context_current()->binding;
    struct graphics_face *face;

    if (dialect == DIALECT_VERTEX_BUFFER && (!binding->device || binding->api != GRAPHICS_D3D9))
        return fail(STATUS_INTEROP_UNAVAILABLE, "no Direct3D 9 device is bound; call Begin first");
    TRY(graphics_face_find(pointer, &face));
    *owner = face->object;
    if ((*owner)->role == ROLE_PART)
        return fail(STATUS_INVALID_HANDLE, "this is a level or face of %s; use the texture itself",
                    SUBJECT(&(*owner)->resource->subject));
    if ((*owner)->role != ROLE_RESOURCE || face->api != api)
        return fail(STATUS_INVALID_HANDLE, "this pointer to %s is not a %s resource",
                    SUBJECT(graphics_subject(*owner)), graphics_api_name(api));
    if (dialect == DIALECT_VERTEX_BUFFER &&
        !((*owner)->resource->desc.flags & RESOURCE_VERTEX_BUFFER))
        return fail(STATUS_INVALID_HANDLE, "%s is not a vertex buffer",
                    SUBJECT(graphics_subject(*owner)));
    return STATUS_OK;
}

enum status registration_find(enum dialect dialect, const void *name, struct registration **found)
{
    struct graphics_object *owner = NULL;

    if (dialect == DIALECT_GRAPHICS) {
        *found = object_find(HANDLE_KEY(name), &registration_class);
        return *found ? STATUS_OK : STATUS_INVALID_HANDLE;
    }
    TRY(owner_find(dialect, api_from_dialect(dialect), name, &owner));
    *found = registration_of(owner->resource);
    if (*found && (*found)->is_legacy)
        return STATUS_OK;
    return fail(STATUS_INVALID_HANDLE, "%s %s", SUBJECT(&owner->resource->subject),
                *found ? "was registered by a graphics call, which legacy calls do not see"
                       : "is not registered in this context");
}

static void registration_warn(const struct resource *resource)
{
    if (resource->desc.flags & RESOURCE_BACK_BUFFER)
        finding_report(FINDING_BACK_BUFFER_REGISTERED, &resource->subject,
                       "%s is a swap chain's buffer", SUBJECT(&resource->subject));
    if (resource->brief_registrations >= BRIEF_REGISTRATIONS_TO_WARN)
        finding_report(FINDING_REGISTER_EVERY_FRAME, &resource->subject,
                       "%s is registered again for each map", SUBJECT(&resource->subject));
}

static enum status registration_create(enum dialect dialect, enum graphics_api api,
                                       const void *pointer, bool is_array,
                                       struct registration **created)
{
    const bool is_legacy = dialect != DIALECT_GRAPHICS;
    struct graphics_object *owner = NULL;

    TRY(owner_find(dialect, api, pointer, &owner));
    struct resource *resource = owner->resource;
    TRY(device_check_usable(owner->device, is_legacy));
    if (registration_of(resource))
        return fail(STATUS_INVALID_HANDLE, "%s is already registered in this context",
                    SUBJECT(&resource->subject));
    if (is_legacy && is_array && resource->desc.kind == RESOURCE_BUFFER)
        return fail(STATUS_INVALID_VALUE, "%s is a buffer, which cannot have the Array flag",
                    SUBJECT(&resource->subject));
    TRY(resource_check_registrable(resource, api, is_legacy));
    TRY(device_check_well(owner->device));

    struct registration *registration =
        object_create(sizeof *registration, &registration_class, context_current());
    if (!registration)
        return STATUS_OUT_OF_MEMORY;
    registration->owner = owner;
    registration->resource = resource;
    registration->is_legacy = is_legacy;
    registration->is_array = is_array && resource->desc.kind != RESOURCE_BUFFER;
    graphics_hold_for_cuda(owner);
    resource_retain(resource);
    LL_PREPEND2(resource->registrations, registration, next_of_resource);
    resource->registration_count++;
    resource->subject.sites[MOMENT_REGISTERED] = site_current();
    resource->subject.sites[MOMENT_MAPPED] = resource->subject.sites[MOMENT_UNMAPPED] = NULL;
    context_adopt(&registration->object);
    registration_warn(resource);
    *created = registration;
    return STATUS_OK;
}

enum status interop_register_legacy(enum dialect dialect, const void *resource, unsigned flags)
{
    struct registration *registration;

    if (flags > LEGACY_ARRAY)
        return fail(STATUS_INVALID_VALUE, "the register flags are %u, not None (0) or Array (1)",
                    flags);
    return registration_create(dialect, api_from_dialect(dialect), resource, flags == LEGACY_ARRAY,
                               &registration);
}

enum status interop_register(enum graphics_api api, const void *resource, unsigned flags,
                             uint64_t *handle)
{
    struct registration *registration = NULL;

    if (!handle)
        return fail(STATUS_INVALID_VALUE, "the output is NULL");
    if (flags & ~(unsigned)(GRAPHICS_SURFACE | GRAPHICS_GATHER))
        return fail(
            STATUS_INVALID_VALUE,
            "the register flags are %#x; Direct3D resources take only SurfaceLoadStore (4) and "
            "TextureGather (8), and ReadOnly and WriteDiscard are map flags",
            flags);
    TRY(registration_create(DIALECT_GRAPHICS, api, resource, true, &registration));
    if (flags & GRAPHICS_SURFACE)
        registration->array_flags |= ARRAY_SURFACE;
    if (flags & GRAPHICS_GATHER && registration->resource->desc.kind == RESOURCE_2D)
        registration->array_flags |= ARRAY_GATHER;
    *handle = registration->object.handle.key;
    return STATUS_OK;
}

enum status interop_unregister(enum dialect dialect, const void *name)
{
    struct registration *registration;

    TRY(registration_find(dialect, name, &registration));
    /* Work in any stream may still name the resource's pointers. Other threads run meanwhile. */
    if (!registration->is_mapped) {
        queue_run(&registration->object.context->everything);
        TRY(registration_find(dialect, name, &registration));
    }
    if (registration->is_mapped)
        return fail(STATUS_ALREADY_MAPPED, "%s is still mapped; unmap it first",
                    SUBJECT(&registration->resource->subject));
    registration_free(&registration->object);
    return STATUS_OK;
}

void interop_drop_vertex_buffers(void)
{
    struct context *context = context_current();
    struct gpu_object *object, *next;

    queue_await(&context->everything);
    DL_FOREACH_SAFE (context->objects, object, next) {
        const struct registration *registration = (const struct registration *)object;

        if (object->class == &registration_class && registration->is_legacy &&
            registration->resource->desc.flags & RESOURCE_VERTEX_BUFFER &&
            registration->owner->device == context->binding.device)
            registration_free(object);
    }
}

enum status interop_set_map_flags(enum dialect dialect, const void *name, unsigned flags,
                                  bool accepts_any)
{
    const bool is_undefined = flags > MAP_WRITE_DISCARD;
    struct registration *registration;

    TRY(registration_find(dialect, name, &registration));
    const struct subject *subject = &registration->resource->subject;
    if (is_undefined && !accepts_any)
        return fail(STATUS_INVALID_VALUE,
                    "the map flags are %u, not None (0), ReadOnly (1) or WriteDiscard (2)", flags);
    if (registration->is_mapped)
        return fail(STATUS_ALREADY_MAPPED, "%s is mapped; set its flags between maps",
                    SUBJECT(subject));
    if (is_undefined)
        finding_report(FINDING_UNDEFINED_MAP_FLAGS, subject,
                       "%s is given the map flags %u, which mean nothing; this is treated as None",
                       SUBJECT(subject), flags);
    registration->access = is_undefined ? MAP_READ_WRITE : (enum map_access)flags;
    return STATUS_OK;
}
