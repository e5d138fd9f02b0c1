#include "gpu/array.h"

#include "gpu/context.h"
#include "gpu/limits.h"
#include "report/finding.h"

#include <inttypes.h>

/* Enough addresses behind a handle to name it when a kernel indexes it like a pointer. */
enum { LARGEST_HANDLE_SPAN = 64 << 20 };

enum format_type array_channel_type(const struct format *format)
{
    if (format->type == FORMAT_SNORM || format->type == FORMAT_SINT)
        return FORMAT_SINT;
    return format->type == FORMAT_FLOAT ? FORMAT_FLOAT : FORMAT_UINT;
}

size_t array_slice_pitch(const struct region *array)
{
    const struct subresource *part = &array->resource->subresources[array->index];

    if (array->layer_count == 1)
        return part->slice_pitch;
    return part[array->resource->desc.levels].offset - part->offset;
}

size_t array_slice_count(const struct region *array)
{
    return (size_t)array->layer_count * array->resource->subresources[array->index].depth;
}

enum status array_region_create(enum region_kind kind, struct resource *resource, uint32_t index,
                                uint32_t layer_count, unsigned flags, struct region **created)
{
    const struct subresource *part = &resource->subresources[index];
    const enum resource_kind dimensions = resource->desc.kind;
    struct region **levels = NULL;

    if (kind == REGION_MIPMAP && !(levels = calloc(resource->desc.levels, sizeof *levels)))
        return fail_no_memory();
    const enum status status =
        region_create(kind, SPACE_WIDE, min_u64(part->size, LARGEST_HANDLE_SPAN), created);
    if (status != STATUS_OK) {
        free(levels);
        return status;
    }

    struct region *region = *created;
    resource_retain(resource);
    region->resource = resource;
    region->index = index;
    region->layer_count = layer_count;
    region->levels = levels;
    region->shape = (struct array_shape){resource->desc.format, part->width,
                                         dimensions == RESOURCE_1D ? 0 : part->height, 0, flags};
    if (dimensions == RESOURCE_3D)
        region->shape.depth = part->depth;
    else if (flags & (ARRAY_LAYERED | ARRAY_CUBE))
        region->shape.depth = layer_count;
    return STATUS_OK;
}

static void array_free(struct gpu_object *object)
{
    context_disown(object);
    region_bury((struct region *)object);
}

static const struct gpu_class array_class = {
    .noun = "array", .destroy = array_free, .report_leak = object_report_alive};

static const char *outline_fault(const struct array_shape *shape)
{
    const bool has_layers = shape->flags & (ARRAY_LAYERED | ARRAY_CUBE);

    if (shape->width == 0)
        return "has no width";
    if (has_layers ? shape->depth == 0 : shape->depth > 0 && shape->height == 0)
        return has_layers ? "has no layers" : "has a depth but no height";
    if (shape->flags & ARRAY_CUBE && (shape->width != shape->height || shape->depth % 6 != 0 ||
                                      (shape->depth != 6 && !(shape->flags & ARRAY_LAYERED))))
        return "is not made of six square faces";
    return NULL;
}

static enum status shape_refuse(const struct array_shape *shape, const char *fault)
{
    if (!fault)
        return STATUS_OK;
    return fail(STATUS_INVALID_VALUE, "an array of %zux%zux%zu with flags %#x %s", shape->width,
                shape->height, shape->depth, shape->flags, fault);
}

enum status array_check_outline(const struct array_shape *shape)
{
    return shape_refuse(shape, outline_fault(shape));
}

static const char *shape_fault(const struct array_shape *shape)
{
    const bool has_layers = shape->flags & (ARRAY_LAYERED | ARRAY_CUBE);
    const size_t longest = max_u64(shape->width, shape->height);

    if (shape->flags & ~(unsigned)(ARRAY_LAYERED | ARRAY_SURFACE | ARRAY_CUBE | ARRAY_GATHER))
        return "has an unknown flag";
    if (shape->flags & ARRAY_GATHER && (shape->height == 0 || shape->depth > 0))
        return "asks for gather but is not 2D";
    if (has_layers ? longest > LARGEST_LAYERED ||
                         shape->depth > (shape->flags & ARRAY_CUBE ? 6 * MOST_LAYERS : MOST_LAYERS)
        : shape->depth ? max_u64(longest, shape->depth) > LARGEST_3D &&
                             (longest > LARGEST_3D / 2 || shape->depth > (size_t)LARGEST_3D * 2)
                       : shape->width > LARGEST_2D_WIDTH || shape->height > LARGEST_2D_HEIGHT)
        return "is larger than the device allows";
    return NULL;
}

static enum status array_allocate(enum region_kind kind, const struct array_shape *shape,
                                  unsigned levels, uint64_t *handle)
{
    const bool has_layers = shape->flags & (ARRAY_LAYERED | ARRAY_CUBE);

    TRY(array_check_outline(shape));
    TRY(shape_refuse(shape, shape_fault(shape)));

    struct resource_desc desc = {
        .type_name = kind == REGION_ARRAY ? "CUDA array" : "CUDA mipmapped array",
        .kind = shape->height ? RESOURCE_2D : RESOURCE_1D,
        .format = shape->format,
        .width = shape->width,
        .height = (uint32_t)shape->height,
        .depth = has_layers ? 0 : (uint32_t)shape->depth,
        .layers = has_layers ? (uint32_t)shape->depth : 1,
    };
    struct resource *resource;
    struct region *region;
    desc.kind = desc.depth ? RESOURCE_3D : desc.kind;
    desc.levels = (uint32_t)min_u64(max_u64(levels, 1),
                                    resource_full_chain(desc.width, desc.height, desc.depth));
    TRY(resource_create(&desc, context_current()->adapter, &resource));
    const enum status status =
        array_region_create(kind, resource, 0, desc.layers, shape->flags, &region);
    resource_release(resource);
    TRY(status);

    region->object.class = &array_class;
    region->object.context = context_current();
    region->object.subject = region_subject(region);
    context_adopt(&region->object);
    *handle = region->address;
    return STATUS_OK;
}

enum status array_create(const struct array_shape *shape, uint64_t *handle)
{
    return array_allocate(REGION_ARRAY, shape, 1, handle);
}

enum status mipmap_create(const struct array_shape *shape, unsigned levels, uint64_t *handle)
{
    return array_allocate(REGION_MIPMAP, shape, levels, handle);
}

enum status array_find(uint64_t handle, enum region_kind kind, struct region **found)
{
    struct region *region = region_near(handle);

    if (!region || region->kind != kind || region->address != handle)
        return fail(STATUS_INVALID_HANDLE, "%#" PRIx64 " is not %s", handle,
                    kind == REGION_ARRAY ? "an array" : "a mipmapped array");
    if (region->is_dead) {
        region_report_misuse(region, site_current(), site_current_call());
        return STATUS_INVALID_HANDLE;
    }
    *found = region;
    return STATUS_OK;
}

enum status mipmap_level(uint64_t handle, unsigned level, uint64_t *array)
{
    struct region *mipmap;

    TRY(array_find(handle, REGION_MIPMAP, &mipmap));
    if (level >= mipmap->resource->desc.levels)
        return fail(STATUS_INVALID_VALUE, "there is no level %u; the array has %u", level,
                    mipmap->resource->desc.levels);

    struct region **slot = &mipmap->levels[level];
    if (!*slot) {
        TRY(array_region_create(REGION_ARRAY, mipmap->resource, level, mipmap->layer_count,
                                mipmap->shape.flags, slot));
        (*slot)->parent = mipmap;
        (*slot)->object.context = mipmap->object.context;
        (*slot)->is_borrowed = mipmap->is_borrowed;
        /* Measured: the level of a mapped cube reports no depth. */
        if (mipmap->is_borrowed &&
            (mipmap->shape.flags & (ARRAY_CUBE | ARRAY_LAYERED)) == ARRAY_CUBE)
            (*slot)->shape.depth = 0;
    }
    *array = (*slot)->address;
    return STATUS_OK;
}

enum status array_destroy(uint64_t handle, enum region_kind kind)
{
    struct region *region;

    TRY(context_synchronize(context_current()));
    TRY(array_find(handle, kind, &region));
    if (region->is_borrowed) {
        const struct subject subject = region_subject(region);

        finding_report(FINDING_FREE_OF_MAPPED, &subject, "%s is given a mapped array of %s",
                       site_current_call(), SUBJECT(&subject));
    } else if (!region->parent) {
        array_free(&region->object);
    }
    return STATUS_OK;
}
