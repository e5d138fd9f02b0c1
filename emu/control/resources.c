/* Controls that look at a resource's state and contents. */
#include "control/control.h"
#include "gpu/registration.h"
#include "resource/access.h"
#include "resource/content.h"
#include "resource/dump.h"
#include "resource/png_file.h"

#include <cuemu/replay.h>

static enum status object_find_by_name(const void *name, struct graphics_object **object)
{
    struct registration *registration;
    struct graphics_face *face;

    if (registry_find(HANDLE_KEY(name), HANDLE_REGISTRATION)) {
        TRY(registration_find(DIALECT_GRAPHICS, name, &registration));
        *object = registration->owner;
        return STATUS_OK;
    }
    TRY(graphics_face_find(name, &face));
    *object = face->object;
    if (!face->object->resource)
        return fail(STATUS_INVALID_HANDLE, "%s is not a resource",
                    SUBJECT(graphics_subject(*object)));
    return STATUS_OK;
}

static enum status resource_query(const void *name, struct cuemu_resource_state *state)
{
    struct graphics_object *object = NULL;

    TRY(argument_require(state, "the output"));
    TRY(object_find_by_name(name, &object));

    const struct resource *resource = object->resource;
    const bool is_part = object->role == ROLE_PART;
    *state = (struct cuemu_resource_state){
        .references = object->counting->count(object),
        .registrations = resource->registration_count,
        .is_mapped = resource->is_mapped,
        .is_locked = resource->lock_count > 0,
        .levels = is_part ? 1 : resource->desc.levels,
        .layers = is_part ? 1 : resource->desc.layers,
        .format = resource->desc.format ? resource->desc.format->name : NULL,
    };
    return STATUS_OK;
}

bool cuemu_query_resource(const void *resource, struct cuemu_resource_state *state)
{
    struct call call;

    CONTROL_SHOW(&call, &resource, &state);
    return control_leave(&call, resource_query(resource, state));
}

/* Finds a subresource, with the work before the last unmap done. */
static enum status subresource_find(const void *name, uint32_t *index, struct resource **resource)
{
    struct graphics_object *object = NULL;

    TRY(object_find_by_name(name, &object));
    *resource = object->resource;

    const uint32_t count = object->role == ROLE_PART ? 1 : (*resource)->subresource_count;
    if (*index >= count)
        return fail(STATUS_INVALID_VALUE, "there is no subresource %u; %s has %u", *index,
                    SUBJECT(graphics_subject(object)), count);
    if (object->role == ROLE_PART)
        *index = object->subresource;
    if ((*resource)->settle)
        (*resource)->settle(*resource);
    return STATUS_OK;
}

/* The same for a test that will judge the contents, which must be Direct3D's and defined. */
static enum status contents_find(const void *name, uint32_t *index, struct resource **resource)
{
    TRY(subresource_find(name, index, resource));
    resource_draw_from(*resource, *index, 1);
    resource_check_rendered(*resource, *index, site_current());
    return STATUS_OK;
}

static enum status subresource_query(const void *name, uint32_t index,
                                     struct cuemu_subresource *info)
{
    struct resource *resource = NULL;
    uint64_t hash = 0;

    TRY(argument_require(info, "the output"));
    TRY(subresource_find(name, &index, &resource));
    TRY(subresource_hash(resource, index, &hash));

    const struct subresource *part = &resource->subresources[index];
    *info = (struct cuemu_subresource){part->width, part->height,
                                       part->depth, part->row_bytes,
                                       part->pitch, subresource_packed_size(part),
                                       hash};
    return STATUS_OK;
}

bool cuemu_query_subresource(const void *resource, unsigned index, struct cuemu_subresource *info)
{
    struct call call;

    CONTROL_SHOW(&call, &resource, &index, &info);
    return control_leave(&call, subresource_query(resource, index, info));
}

static enum status subresource_copy(const void *name, uint32_t index, void *packed, size_t size,
                                    bool writes)
{
    struct resource *resource = NULL;
    uint8_t *bytes;

    TRY(argument_require(packed, writes ? "the input" : "the output"));
    TRY((writes ? subresource_find : contents_find)(name, &index, &resource));

    struct subresource *part = &resource->subresources[index];
    const struct byte_box whole = byte_box_whole(part);
    if (size != subresource_packed_size(part))
        return fail(STATUS_INVALID_VALUE, "subresource %u of %s has %zu bytes, not %zu", index,
                    SUBJECT(&resource->subject), subresource_packed_size(part), size);
    TRY(resource_bytes(resource, index, &bytes));

    const struct rows theirs = {packed, part->row_bytes, part->row_bytes * part->rows};
    const struct rows ours = rows_at(bytes, part, &whole);
    rows_copy(writes ? ours : theirs, writes ? theirs : ours, &whole);
    if (writes)
        content_mark_box(part, &whole);
    return STATUS_OK;
}

bool cuemu_read_subresource(const void *resource, unsigned index, void *bytes, size_t size)
{
    struct call call;

    CONTROL_ENTER(&call);
    return control_leave(&call, subresource_copy(resource, index, bytes, size, false));
}

bool cuemu_write_subresource(const void *resource, unsigned index, const void *bytes, size_t size)
{
    struct call call;

    CONTROL_ENTER(&call);
    return control_leave(&call, subresource_copy(resource, index, (void *)bytes, size, true));
}

static enum status shape_query(const void *name, struct cuemu_shape *shape)
{
    static const enum cuemu_numbers numbers[FORMAT_OPAQUE + 1] = {
        [FORMAT_UNORM] = CUEMU_NORMALIZED, [FORMAT_SRGB] = CUEMU_NORMALIZED,
        [FORMAT_SNORM] = CUEMU_SIGNED,     [FORMAT_UINT] = CUEMU_UNSIGNED,
        [FORMAT_SINT] = CUEMU_SIGNED,      [FORMAT_FLOAT] = CUEMU_FLOATING};
    struct graphics_object *object = NULL;

    TRY(argument_require(shape, "the output"));
    TRY(object_find_by_name(name, &object));

    const struct resource_desc *desc = &object->resource->desc;
    const struct format *format = desc->format;
    const bool is_part = object->role == ROLE_PART;
    *shape = (struct cuemu_shape){
        .dimensions = desc->kind - RESOURCE_BUFFER,
        .levels = is_part ? 1 : desc->levels,
        .layers = is_part ? 1 : desc->layers,
        .samples = desc->samples,
        .is_cube = !is_part && desc->flags & RESOURCE_CUBE,
        .channels = format ? format->channel_count : 0,
        .channel_bits = format ? format->channels[0].bits : 0,
        .numbers =
            format && format->interop != INTEROP_REFUSED ? numbers[format->type] : CUEMU_OTHER,
    };
    return STATUS_OK;
}

bool cuemu_query_shape(const void *resource, struct cuemu_shape *shape)
{
    struct call call;

    CONTROL_ENTER(&call);
    return control_leave(&call, shape_query(resource, shape));
}

static enum status picture_get(const void *name, uint32_t index, const char *path,
                               struct picture *picture)
{
    struct resource *resource = NULL;

    TRY(argument_require(path, "the path"));
    TRY(contents_find(name, &index, &resource));
    return picture_from_subresource(resource, index, picture);
}

bool cuemu_save_png(const void *resource, unsigned index, const char *path)
{
    struct picture picture = {0};
    struct call call;

    CONTROL_ENTER(&call);
    enum status status = picture_get(resource, index, path, &picture);
    if (status == STATUS_OK)
        status = picture_save(&picture, path);
    free(picture.rgba);
    return control_leave(&call, status);
}

bool cuemu_matches_png(const void *resource, unsigned index, const char *path, unsigned tolerance)
{
    struct picture picture = {0};
    struct call call;

    CONTROL_ENTER(&call);
    enum status status = picture_get(resource, index, path, &picture);
    if (status == STATUS_OK)
        status = picture_compare(&picture, path, tolerance);
    free(picture.rgba);
    return control_leave(&call, status);
}
