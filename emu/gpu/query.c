/* The pointer, size, pitch, dimensions and array of a registered resource's parts. */
#include "gpu/registration.h"

enum reach { REACH_POINTER, REACH_ARRAY };

static enum status index_from_part(enum dialect dialect, const struct resource *resource,
                                   struct interop_part part, uint32_t *index)
{
    const struct resource_desc *desc = &resource->desc;

    if (dialect == DIALECT_D3D10 && part.level >= resource->subresource_count)
        return fail(STATUS_INVALID_VALUE, "there is no subresource %u; %s has %u", part.level,
                    SUBJECT(&resource->subject), resource->subresource_count);
    if (part.layer >= desc->layers)
        return fail(STATUS_INVALID_VALUE, "there is no %s %u; %s has %u",
                    dialect == DIALECT_D3D9 ? "face" : "array index", part.layer,
                    SUBJECT(&resource->subject), desc->layers);
    if (dialect == DIALECT_D3D9 && part.level > 0)
        return fail(STATUS_INVALID_VALUE,
                    "level %u was asked for, but the legacy Direct3D 9 calls reach only level 0",
                    part.level);
    if (dialect == DIALECT_GRAPHICS && part.level >= desc->levels)
        return fail(STATUS_INVALID_VALUE, "there is no level %u; %s has %u", part.level,
                    SUBJECT(&resource->subject), desc->levels);
    *index = resource_index(resource, part.layer, part.level);
    return STATUS_OK;
}

/* The legacy calls look at the register flag before the map state, and the graphics calls after. */
static enum status reach_check(const struct registration *registration, enum reach reach)
{
    const struct subject *subject = &registration->resource->subject;
    const bool matches = registration->is_array == (reach == REACH_ARRAY);

    if (!matches && registration->is_legacy)
        return fail(STATUS_INVALID_HANDLE, "%s was registered %s the Array flag", SUBJECT(subject),
                    registration->is_array ? "with" : "without");
    if (!registration->is_mapped)
        return fail(STATUS_NOT_MAPPED, "%s is not mapped", SUBJECT(subject));
    if (!matches && reach == REACH_ARRAY)
        return fail(STATUS_NOT_MAPPED_AS_ARRAY, "%s is a buffer, which maps as a pointer",
                    SUBJECT(subject));
    if (!matches)
        return fail(STATUS_NOT_MAPPED_AS_POINTER, "%s is a texture, which maps as an array",
                    SUBJECT(subject));
    return STATUS_OK;
}

enum status interop_layout(enum dialect dialect, const void *name, struct interop_part part,
                           enum interop_query query, struct interop_layout *layout)
{
    struct registration *registration;
    uint32_t index = 0;

    TRY(registration_find(dialect, name, &registration));
    const struct resource *resource = registration->resource;
    const enum resource_kind kind = resource->desc.kind;
    if (query != QUERY_SIZE && kind == RESOURCE_BUFFER)
        return fail(STATUS_INVALID_HANDLE, "%s is a buffer, which has no pitch or dimensions",
                    SUBJECT(&resource->subject));
    if (query != QUERY_DIMENSIONS)
        TRY(reach_check(registration, REACH_POINTER));
    TRY(index_from_part(dialect, resource, part, &index));

    const struct subresource *found = &resource->subresources[index];
    *layout = (struct interop_layout){
        .size = found->size,
        .pitch = found->pitch,
        .slice_pitch = found->slice_pitch,
        .width = found->width,
        .height = kind == RESOURCE_1D ? 0 : found->height,
        .depth = kind == RESOURCE_3D ? found->depth : 0,
    };
    if (query != QUERY_DIMENSIONS)
        registration->pitch_was_asked = registration->mapping->pitch_was_asked = true;
    return STATUS_OK;
}

static enum status window_get(enum dialect dialect, const void *name, struct interop_part part,
                              enum window_form form, uint64_t *address, size_t *size)
{
    struct registration *registration;
    struct window_request request = {.form = form};

    TRY(registration_find(dialect, name, &registration));
    TRY(reach_check(registration, form >= WINDOW_ARRAY ? REACH_ARRAY : REACH_POINTER));
    TRY(index_from_part(dialect, registration->resource, part, &request.index));
    request.resource = registration->resource;
    request.context = registration->object.context;
    request.array_flags = registration->array_flags;
    request.mapping = registration->mapping;
    TRY(windows_open(&registration->windows, &request, address));
    if (size)
        *size = request.resource->subresources[request.index].size;
    return STATUS_OK;
}

enum status interop_pointer(enum dialect dialect, const void *name, struct interop_part part,
                            enum space_kind space, uint64_t *address, size_t *size)
{
    const enum window_form form = space == SPACE_WIDE ? WINDOW_POINTER : WINDOW_POINTER_32;
    const enum status status = window_get(dialect, name, part, form, address, size);

    /* A 32-bit call refuses what it cannot express, rather than truncate it. */
    return status == STATUS_NO_ADDRESSES && space == SPACE_32_BIT ? STATUS_INVALID_VALUE : status;
}

enum status interop_array(enum dialect dialect, const void *name, struct interop_part part,
                          uint64_t *array)
{
    return window_get(dialect, name, part, WINDOW_ARRAY, array, NULL);
}

enum status interop_mipmap(const void *name, uint64_t *mipmap)
{
    return window_get(DIALECT_GRAPHICS, name, (struct interop_part){0, 0}, WINDOW_MIPMAP, mipmap,
                      NULL);
}

enum status interop_map_vertex_buffer(const void *buffer, enum space_kind space, uint64_t *address,
                                      size_t *size)
{
    struct graphics_object *owner;

    TRY(owner_find(DIALECT_VERTEX_BUFFER, GRAPHICS_D3D9, buffer, &owner));
    if (!address)
        return fail(STATUS_INVALID_VALUE, "the output is NULL");
    TRY(interop_map(DIALECT_VERTEX_BUFFER, 1, &buffer, 0));

    const enum status status = interop_pointer(DIALECT_VERTEX_BUFFER, buffer,
                                               (struct interop_part){0, 0}, space, address, size);
    if (status != STATUS_OK)
        interop_unmap(DIALECT_VERTEX_BUFFER, 1, &buffer, 0);
    return status;
}
