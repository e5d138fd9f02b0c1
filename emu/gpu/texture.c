#include "gpu/texture.h"

#include "gpu/array.h"
#include "gpu/context.h"
#include "gpu/limits.h"

static void texture_free(struct gpu_object *object)
{
    context_disown(object);
    object_bury(object);
}

static const struct gpu_class *class_from_kind(enum handle_kind kind)
{
    static const struct gpu_class classes[] = {
        {"texture object", HANDLE_TEXTURE, texture_free, object_report_alive},
        {"surface object", HANDLE_SURFACE, texture_free, object_report_alive},
        {"texture or surface reference", HANDLE_REFERENCE, texture_free, NULL},
    };

    return &classes[kind - HANDLE_TEXTURE];
}

uint64_t texture_linear_size(const struct texture_desc *desc)
{
    const size_t rows_before = desc->source == SOURCE_PITCHED ? max_u64(desc->height, 1) - 1 : 0;

    return rows_before * desc->pitch + desc->width * desc->format->block_bytes;
}

/* Measured: the size is not compared with the pitch or the allocation. A kernel's use of it is. */
static enum status linear_check(const struct texture_desc *desc)
{
    struct region *region;

    TRY(region_find_linear(desc->address, &region));
    if (desc->source == SOURCE_LINEAR
            ? desc->width > LARGEST_1D_LINEAR
            : desc->width > LARGEST_2D_WIDTH || desc->height > LARGEST_2D_HEIGHT)
        return fail(STATUS_INVALID_VALUE, "a texture cannot be %zux%zu texels", desc->width,
                    desc->height);
    if (desc->source == SOURCE_PITCHED &&
        (desc->pitch % TEXTURE_PITCH_ALIGNMENT != 0 || desc->pitch > LARGEST_PITCH))
        return fail(STATUS_INVALID_VALUE, "the pitch, %zu, must be a multiple of %d, up to %d",
                    desc->pitch, TEXTURE_PITCH_ALIGNMENT, LARGEST_PITCH);
    if (desc->address % TEXTURE_ALIGNMENT != 0)
        return fail(STATUS_INVALID_VALUE, "a texture's address must be a multiple of %d",
                    TEXTURE_ALIGNMENT);
    return STATUS_OK;
}

enum status texture_check_source(const struct texture_desc *desc)
{
    struct region *array;

    if (desc->source == SOURCE_NONE)
        return STATUS_OK;
    if (desc->source == SOURCE_LINEAR || desc->source == SOURCE_PITCHED)
        return linear_check(desc);
    TRY(array_find(desc->address, desc->source == SOURCE_ARRAY ? REGION_ARRAY : REGION_MIPMAP,
                   &array));

    /* Measured: this code comes even when both contexts are on one device. */
    if (array->object.context != context_current() &&
        !context_has_peer(context_current(), array->object.context))
        return fail(STATUS_PEER_NOT_ENABLED, "the array belongs to another context");

    const uint32_t levels = array->kind == REGION_MIPMAP ? array->resource->desc.levels : 1;
    if (desc->format && desc->format->block_bytes != array->shape.format->block_bytes)
        return fail(STATUS_INVALID_VALUE, "%s cannot be viewed as %s", array->shape.format->name,
                    desc->format->name);
    if (desc->has_view &&
        (desc->first_level > desc->last_level || desc->last_level >= levels ||
         desc->first_layer > desc->last_layer || desc->last_layer >= array->layer_count))
        return fail(STATUS_INVALID_VALUE, "the view leaves the array's %u levels and %u layers",
                    levels, array->layer_count);
    return STATUS_OK;
}

const struct format *texture_format(const struct texture_desc *desc)
{
    const struct region *region = desc->format ? NULL : region_near(desc->address);

    return region ? region->shape.format : desc->format;
}

bool texture_reads_normalized(const struct texture_desc *desc)
{
    const struct format *format = texture_format(desc);

    return desc->sampler.normalized_read && format && format->type != FORMAT_FLOAT &&
           format->channels[0].bits < 32;
}

enum status texture_check_sampler(const struct texture_desc *desc)
{
    const struct format *format = texture_format(desc);

    if (desc->sampler.linear_filter && !texture_reads_normalized(desc) &&
        format->type != FORMAT_FLOAT && desc->source != SOURCE_LINEAR)
        return fail(STATUS_INVALID_FILTER, "integers can be filtered only when read as normalised");
    if (desc->sampler.normalized_read && !texture_reads_normalized(desc))
        return fail(STATUS_INVALID_NORMALIZATION,
                    "only 8- and 16-bit integers can be read as normalised, not %s", format->name);
    return STATUS_OK;
}

enum status texture_create(enum handle_kind kind, const struct texture_desc *desc, uint64_t *key)
{
    TRY(texture_check_source(desc));

    struct texture_object *texture =
        object_create(sizeof *texture, class_from_kind(kind), context_current());
    if (!texture)
        return STATUS_OUT_OF_MEMORY;
    texture->desc = *desc;
    context_adopt(&texture->object);
    *key = texture->object.handle.key;
    return STATUS_OK;
}

enum status texture_find(enum handle_kind kind, uint64_t key, struct texture_object **found)
{
    *found = object_find(key, class_from_kind(kind));
    if (*found)
        return STATUS_OK;
    return kind == HANDLE_REFERENCE ? STATUS_INVALID_HANDLE : STATUS_INVALID_VALUE;
}

enum status texture_destroy(enum handle_kind kind, uint64_t key)
{
    struct texture_object *texture;

    /* Programs destroy an object straight after the launch that uses it. */
    queue_run(&context_current()->everything);
    TRY(texture_find(kind, key, &texture));
    /* Measured: a module's reference is accepted too. It is not listed, and its module frees it. */
    if (texture->object.prev)
        texture_free(&texture->object);
    return STATUS_OK;
}

struct texture_object *reference_create(void)
{
    struct texture_object *reference =
        object_create(sizeof *reference, class_from_kind(HANDLE_REFERENCE), context_current());

    if (reference) {
        reference->linear_format = format_from_channels(FORMAT_FLOAT, 32, 1);
        reference->desc.sampler.normalized_read = true;
        for (size_t axis = 0; axis < 3; axis++)
            reference->desc.sampler.address_modes[axis] = TEXTURE_CLAMP;
    }
    return reference;
}

enum status reference_create_alone(uint64_t *key)
{
    struct texture_object *reference = reference_create();

    if (!reference)
        return STATUS_OUT_OF_MEMORY;
    context_adopt(&reference->object);
    *key = reference->object.handle.key;
    return STATUS_OK;
}

static void array_describe(const struct texture_desc *desc, const struct region *array,
                           uint8_t *bytes, struct texture_image *image)
{
    const struct resource *resource = array->resource;
    const struct subresource *first = &resource->subresources[array->index];
    const size_t layer_pitch = array->layer_count > 1 ? array_slice_pitch(array) : 0;
    const uint32_t first_level = desc->has_view ? desc->first_level : 0;

    image->dimensions = (uint8_t)resource->desc.kind;
    image->is_cube = array->shape.flags & ARRAY_CUBE;
    image->is_layered = array->shape.flags & ARRAY_LAYERED;
    image->layer_count = array->layer_count;
    image->level_count = array->kind == REGION_MIPMAP ? resource->desc.levels : 1;
    if (desc->has_view) {
        image->level_count = desc->last_level - first_level + 1;
        if (image->is_layered) {
            /* Measured: a view of cubes starts at a face, but its length counts cubes. */
            const uint32_t faces = image->is_cube ? 6 : 1;
            const uint32_t room = (array->layer_count - desc->first_layer) / faces;

            image->layer_count =
                faces * (uint32_t)min_u64(desc->last_layer - desc->first_layer + 1, room);
            image->level_count *= room > 0;
            bytes += desc->first_layer * layer_pitch;
        }
    }
    image->level_count = (uint32_t)min_u64(image->level_count, TEXTURE_MAX_LEVELS);
    for (uint32_t level = 0; level < image->level_count; level++) {
        const struct subresource *part = first + first_level + level;

        image->levels[level] = (struct texture_level){bytes + (part->offset - first->offset),
                                                      part->width,
                                                      part->height,
                                                      part->depth,
                                                      part->pitch,
                                                      part->slice_pitch,
                                                      layer_pitch};
    }
}

void texture_describe(const struct texture_desc *desc, const struct region *region, uint8_t *bytes,
                      struct texture *texture)
{
    const struct format *format = desc->format ? desc->format : region->shape.format;
    const enum format_type type = array_channel_type(format);
    struct texture_image *image = &texture->image;

    *texture = (struct texture){.sampler = desc->sampler};
    texture->sampler.normalized_read = texture_reads_normalized(desc);
    image->kind = type == FORMAT_SINT ? TEXTURE_CHANNEL_SIGNED : TEXTURE_CHANNEL_UNSIGNED;
    if (type == FORMAT_FLOAT)
        image->kind = TEXTURE_CHANNEL_FLOAT;
    image->channel_count = (uint8_t)format->channel_count;
    image->channel_bytes = format->channels[0].bits / 8;
    if (!region_is_linear(region)) {
        array_describe(desc, region, bytes, image);
        return;
    }
    image->is_linear = desc->source == SOURCE_LINEAR;
    image->dimensions = image->is_linear ? 1 : 2;
    image->layer_count = 1;
    image->level_count = image->is_linear || (desc->width > 0 && desc->height > 0);
    image->levels[0] = (struct texture_level){
        .bytes = bytes + (desc->address - region->address),
        .width = (uint32_t)desc->width,
        .height = image->is_linear ? 1 : (uint32_t)desc->height,
        .depth = 1,
        .pitch = desc->pitch,
    };
}
