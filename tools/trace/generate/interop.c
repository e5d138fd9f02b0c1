#include "generate/interop.h"

#include "generate/places.h"
#include "generate/resources.h"
#include "generate/streams.h"

enum { LONGEST_LIST = 3 };

/* The legacy calls' start. Direct3D 11 has none. */
static const char *legacy_pick(void)
{
    return PICK("cudaD3D@", "cuD3D@");
}

static const char *legacy_part(unsigned index, unsigned part)
{
    const unsigned levels = model.resources[index].levels;

    return model.version == 9 ? phrase("r%u, %u, %u", index, part / levels, part % levels)
                              : phrase("r%u, %u", index, part);
}

static void resource_register(void)
{
    struct resource *resource = resource_chosen();
    const bool is_texture = resource->shape != SHAPE_BUFFER;

    resource->is_legacy = model.version < 11 && one_in(4);
    resource->is_array =
        is_texture && (!resource->is_legacy || (resource->shape == SHAPE_2D && one_in(2)));
    resource->has_surfaces = is_texture && !resource->is_legacy && one_in(2);

    const char *flags = phrase(
        "%s%s", resource->has_surfaces ? "cudaGraphicsRegisterFlagsSurfaceLoadStore" : "0",
        resource->shape == SHAPE_2D && one_in(4) ? " | cudaGraphicsRegisterFlagsTextureGather"
                                                 : "");
    if (resource->is_legacy)
        emit("%sRegisterResource(r%u, %d)", legacy_pick(), model.chosen, resource->is_array);
    else
        emit("%sGraphicsD3D@RegisterResource(&h%u, r%u, %s)", library_pick(), model.chosen,
             model.chosen, flags);
    resource->is_registered = true;
    resource->context = model.context;
    resource->access = ACCESS_ANY;
}

/* Names the pointer or array of a mapped part. */
static void place_fetch(unsigned index, unsigned part)
{
    const struct resource *resource = &model.resources[index];
    const char *library = resource->is_legacy ? legacy_pick() : library_pick();

    if (resource->is_legacy && resource->is_array) {
        emit("%sResourceGetMappedArray(&a%u, %s)", library, index, legacy_part(index, part));
    } else if (resource->is_legacy) {
        emit("%sResourceGetMappedPointer(&p%u, %s)", library, index, legacy_part(index, part));
        if (resource->shape != SHAPE_BUFFER)
            emit("%sResourceGetMappedPitch(&pitch%u, NULL, %s)", library, index,
                 legacy_part(index, part));
    } else if (!resource->is_array) {
        emit("%sGraphicsResourceGetMappedPointer(&p%u, _, ^h%u)", library, index, index);
    } else if (resource->layers == 1 && one_in(4)) {
        emit("%sGraphicsResourceGetMappedMipmappedArray(&mipmap, ^h%u)", library, index);
        emit("%s(&a%u, ^mipmap, %u)",
             PICK("cudaGetMipmappedArrayLevel", "cuMipmappedArrayGetLevel"), index, part);
    } else {
        emit("%sGraphicsSubResourceGetMappedArray(&a%u, ^h%u, %u, %u)", library, index, index,
             part / resource->levels, part % resource->levels);
    }
    model.places[index] = (struct place){true,
                                         resource->is_array,
                                         resource->access == ACCESS_READ_ONLY,
                                         resource->has_surfaces,
                                         resource->context,
                                         resource->format->bytes,
                                         resource_extent(resource, part)};
    /* Only the first slice of a pitched volume is used. */
    if (!resource->is_array)
        model.places[index].extent.depth = 1;
}

static void mapping_start(unsigned index)
{
    const struct resource *resource = &model.resources[index];
    const bool has_only_top = resource->is_legacy && model.version == 9;
    const unsigned part = roll(resource_parts(resource));

    place_fetch(index, has_only_top ? part - part % resource->levels : part);
    if (resource->access == ACCESS_WRITE_DISCARD)
        place_fill(index);
}

static void list_change(const unsigned *indices, unsigned count, bool maps, bool succeeds)
{
    const bool is_legacy = model.resources[*indices].is_legacy;
    const char *list = "", *stream = is_legacy ? "NULL" : stream_pick();

    for (unsigned i = 0; i < count; i++)
        list = phrase("%s%s%s%u", list, i ? ", " : "", is_legacy ? "r" : "^h", indices[i]);
    if (is_legacy)
        emit("%s%sResources(%u, {%s})", legacy_pick(), maps ? "Map" : "Unmap", count, list);
    else
        emit("%sGraphics%sResources(%u, {%s}, %s)", library_pick(), maps ? "Map" : "Unmap", count,
             list, stream);
    stream_settle(stream);
    for (unsigned i = 0; succeeds && i < count; i++) {
        model.resources[indices[i]].is_mapped = maps;
        model.places[indices[i]].is_usable = false;
        if (maps)
            mapping_start(indices[i]);
    }
}

/* Mostly a list that can change state. One that cannot fails as a whole. */
static void list_toggle(void)
{
    const struct resource *first = resource_chosen();
    const bool is_careless = one_in(4), maps = first->is_mapped == (is_careless && one_in(2));
    unsigned indices[LONGEST_LIST] = {model.chosen}, count = 1;
    bool succeeds = first->is_mapped != maps && first->context == model.context;

    for (unsigned step = 1; step < LONGEST_LIST; step++) {
        const unsigned index = (model.chosen + step) % RESOURCES;
        const struct resource *other = &model.resources[index];
        const bool fits = other->is_mapped != maps && other->context == model.context;

        if (other->is_registered && other->is_legacy == first->is_legacy && (fits || is_careless) &&
            one_in(2)) {
            indices[count++] = index;
            succeeds &= fits;
        }
    }
    if (maps && is_careless && count < LONGEST_LIST && one_in(3)) {
        indices[count++] = model.chosen;
        succeeds = false;
    }
    list_change(indices, count, maps, succeeds);
}

static void flags_set(void)
{
    struct resource *resource = resource_chosen();
    /* After a WriteDiscard map, one fill must cover all of it. */
    const bool may_discard =
        resource_parts(resource) == 1 && (resource->is_array || resource->depth == 1);
    const enum access access = resource->context != model.context ? resource->access
                               : one_in(2)                        ? ACCESS_ANY
                                                                  : roll(may_discard ? 3 : 2);

    if (resource->is_legacy)
        emit("%sResourceSetMapFlags(r%u, %d)", legacy_pick(), model.chosen, access);
    else if (one_in(6))
        emit("cuGraphicsResourceSetMapFlags(^h%u, %u)", model.chosen, roll_between(3, 17));
    else if (one_in(6) && resource->is_mapped)
        emit("cudaGraphicsResourceSetMapFlags(^h%u, %u)", model.chosen, roll_between(3, 17));
    if (!resource->is_legacy)
        emit("%sGraphicsResourceSetMapFlags(^h%u, %d)", library_pick(), model.chosen, access);
    if (!resource->is_mapped)
        resource->access = access;
}

static void resource_unregister(unsigned index)
{
    struct resource *resource = &model.resources[index];

    context_enter(resource->context);
    if (resource->is_legacy)
        emit("%sUnregisterResource(r%u)", legacy_pick(), index);
    else
        emit("%sGraphicsUnregisterResource(^h%u)", library_pick(), index);
    resource->is_registered = false;
}

void resource_retire(unsigned index)
{
    const struct resource *resource = &model.resources[index];

    if (!resource->is_registered)
        return;
    context_enter(resource->context);
    if (resource->is_mapped)
        list_change(&index, 1, false, true);
    resource_unregister(index);
}

/* Never while it is mapped: NVIDIA's OpenGL side refuses that, and crashes at the next try. */
static void unregister_try(void)
{
    resource_retire(model.chosen);
    if (one_in(2))
        resource_release(model.chosen);
}

static void query_try(void)
{
    const struct resource *resource = resource_chosen();
    const char *library = library_pick();
    const unsigned layer = roll(resource->layers + 1),
                   level = one_in(5) ? 9 : roll(resource->levels);
    const unsigned which = roll(4);

    if (resource->is_legacy)
        return;
    if (which == 0)
        emit("%sGraphicsResourceGetMappedPointer(%s, ^h%u)", library,
             PICK("_, _", "_, NULL", "NULL, _"), model.chosen);
    else if (which == 1)
        emit("%sGraphicsResourceGetMappedMipmappedArray(_, ^h%u)", library, model.chosen);
    else
        emit("%sGraphicsSubResourceGetMappedArray(_, ^h%u, %u, %u)", library, model.chosen, layer,
             level);
}

static void nonsense_try(void)
{
    const char *library = library_pick(), *verb = PICK("Map", "Unmap");

    if (resource_chosen()->is_legacy || one_in(3))
        emit("%sGraphics%s", library,
             PICK("UnregisterResource(NULL)", "ResourceSetMapFlags(NULL, 0)",
                  "ResourceGetMappedPointer(_, _, NULL)",
                  "SubResourceGetMappedArray(_, NULL, 0, 0)",
                  "ResourceGetMappedMipmappedArray(_, NULL)"));
    else if (one_in(2))
        emit("%sGraphics%sResources(%s, NULL)", library, verb,
             PICK("1, NULL", "0, NULL", "1, {NULL}"));
    else
        emit("%sGraphics%sResources(%u, {^h%u, NULL}, NULL)", library, verb, 2 * roll(2),
             model.chosen);
}

static void direct3d_use(void)
{
    const unsigned part = roll(resource_parts(resource_chosen()));

    if (!resource_chosen()->is_mapped)
        (one_in(4) ? resource_fill : resource_read_back)(model.chosen, part);
}

void interop_step(void)
{
    static const struct action actions[] = {{20, list_toggle},   {6, flags_set},
                                            {12, query_try},     {3, nonsense_try},
                                            {1, unregister_try}, {5, direct3d_use}};

    resource_choose();
    if (!resource_chosen()->is_registered)
        resource_register();
    else if (resource_chosen()->context != model.context && !one_in(3))
        context_enter(resource_chosen()->context);
    actions_run_one(actions, ARRAY_SIZE(actions));
}
