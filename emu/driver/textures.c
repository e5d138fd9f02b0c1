/* Texture and surface objects. */
#include "driver/textures.h"

#include "driver/arrays.h"
#include "driver/bodies.h"

enum status sampler_set_flags(struct texture_sampler *sampler, unsigned flags)
{
    TRY(flags_check(flags, TEXTURE_FLAGS));
    sampler->normalized_read = !(flags & CU_TRSF_READ_AS_INTEGER);
    sampler->normalized_coordinates = flags & CU_TRSF_NORMALIZED_COORDINATES;
    sampler->srgb = flags & CU_TRSF_SRGB;
    sampler->exact_trilinear = flags & CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION;
    sampler->seamless_cube = flags & CU_TRSF_SEAMLESS_CUBEMAP;
    return STATUS_OK;
}

unsigned sampler_flags(const struct texture_sampler *sampler)
{
    return (sampler->normalized_read ? 0u : CU_TRSF_READ_AS_INTEGER) |
           (sampler->normalized_coordinates ? CU_TRSF_NORMALIZED_COORDINATES : 0u) |
           (sampler->srgb ? CU_TRSF_SRGB : 0u) |
           (sampler->exact_trilinear ? CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION : 0u) |
           (sampler->seamless_cube ? CU_TRSF_SEAMLESS_CUBEMAP : 0u);
}

enum status sampler_from_driver(const CUDA_TEXTURE_DESC *sampling, struct texture_sampler *sampler)
{
    TRY(choice_check("filter mode", sampling->filterMode, CU_TR_FILTER_MODE_LINEAR));
    TRY(choice_check("mipmap filter mode", sampling->mipmapFilterMode, CU_TR_FILTER_MODE_LINEAR));
    *sampler = (struct texture_sampler){
        .linear_filter = sampling->filterMode == CU_TR_FILTER_MODE_LINEAR,
        .linear_mip_filter = sampling->mipmapFilterMode == CU_TR_FILTER_MODE_LINEAR,
        .level_bias = sampling->mipmapLevelBias,
        .min_level = sampling->minMipmapLevelClamp,
        .max_level = sampling->maxMipmapLevelClamp,
        .max_anisotropy = sampling->maxAnisotropy,
    };
    for (size_t axis = 0; axis < ARRAY_SIZE(sampler->address_modes); axis++) {
        TRY(choice_check("address mode", sampling->addressMode[axis], CU_TR_ADDRESS_MODE_BORDER));
        sampler->address_modes[axis] = (enum texture_address_mode)sampling->addressMode[axis];
    }
    memcpy(sampler->border, sampling->borderColor, sizeof sampler->border);
    return sampler_set_flags(sampler, sampling->flags);
}

static enum status memory_from_driver(const CUDA_RESOURCE_DESC *resource, struct texture_desc *desc)
{
    switch (resource->resType) {
    case CU_RESOURCE_TYPE_ARRAY:
        *desc = (struct texture_desc){.source = SOURCE_ARRAY,
                                      .address = HANDLE_KEY(resource->res.array.hArray)};
        return STATUS_OK;
    case CU_RESOURCE_TYPE_MIPMAPPED_ARRAY:
        *desc = (struct texture_desc){.source = SOURCE_MIPMAP,
                                      .address = HANDLE_KEY(resource->res.mipmap.hMipmappedArray)};
        return STATUS_OK;
    case CU_RESOURCE_TYPE_LINEAR:
        *desc =
            (struct texture_desc){.source = SOURCE_LINEAR, .address = resource->res.linear.devPtr};
        TRY(format_from_driver(resource->res.linear.format, resource->res.linear.numChannels,
                               &desc->format));
        desc->width = resource->res.linear.sizeInBytes / desc->format->block_bytes;
        return STATUS_OK;
    case CU_RESOURCE_TYPE_PITCH2D:
        *desc = (struct texture_desc){.source = SOURCE_PITCHED,
                                      .address = resource->res.pitch2D.devPtr,
                                      .width = resource->res.pitch2D.width,
                                      .height = resource->res.pitch2D.height,
                                      .pitch = resource->res.pitch2D.pitchInBytes};
        return format_from_driver(resource->res.pitch2D.format, resource->res.pitch2D.numChannels,
                                  &desc->format);
    }
    return fail(STATUS_INVALID_VALUE, "%u is not a resource type", resource->resType);
}

static enum status view_apply(const CUDA_RESOURCE_VIEW_DESC *view, struct texture_desc *desc)
{
    if (desc->source != SOURCE_ARRAY && desc->source != SOURCE_MIPMAP)
        return fail(STATUS_INVALID_VALUE, "only an array can have a view");

    const struct array_shape *shape = &region_near(desc->address)->shape;
    TRY(format_from_view(view->format, &desc->format));
    if (view->width != shape->width || view->height != shape->height || view->depth != shape->depth)
        return fail(STATUS_INVALID_VALUE, "the view is %zux%zux%zu, but the array is %zux%zux%zu",
                    view->width, view->height, view->depth, shape->width, shape->height,
                    shape->depth);
    desc->has_view = true;
    desc->first_level = view->firstMipmapLevel;
    desc->last_level = view->lastMipmapLevel;
    desc->first_layer = view->firstLayer;
    desc->last_layer = view->lastLayer;
    return texture_check_source(desc);
}

enum status source_from_driver(const CUDA_RESOURCE_DESC *resource,
                               const CUDA_RESOURCE_VIEW_DESC *view, struct texture_desc *desc)
{
    REQUIRE(resource);
    TRY(memory_from_driver(resource, desc));
    TRY(texture_check_source(desc));
    return view ? view_apply(view, desc) : STATUS_OK;
}

enum status impl_cuTexObjectCreate(CUtexObject *object, const CUDA_RESOURCE_DESC *resource,
                                   const CUDA_TEXTURE_DESC *sampling,
                                   const CUDA_RESOURCE_VIEW_DESC *view)
{
    struct texture_desc desc;
    uint64_t key;

    REQUIRE(object);
    REQUIRE(sampling);
    TRY(source_from_driver(resource, view, &desc));
    TRY(sampler_from_driver(sampling, &desc.sampler));
    TRY(texture_create(HANDLE_TEXTURE, &desc, &key));
    *object = key;
    return STATUS_OK;
}

enum status impl_cuSurfObjectCreate(CUsurfObject *object, const CUDA_RESOURCE_DESC *resource)
{
    struct texture_desc desc;
    uint64_t key;

    REQUIRE(object);
    TRY(source_from_driver(resource, NULL, &desc));
    if (desc.source != SOURCE_ARRAY)
        return fail(STATUS_INVALID_VALUE, "a surface needs an array, not resource type %u",
                    resource->resType);
    TRY(texture_create(HANDLE_SURFACE, &desc, &key));
    *object = key;
    return STATUS_OK;
}

/* Measured: destroying what is not an object succeeds. A dead one is still reported. */
static enum status object_destroy(enum handle_kind kind, uint64_t key)
{
    texture_destroy(kind, key);
    return STATUS_OK;
}

enum status impl_cuTexObjectDestroy(CUtexObject object)
{
    return object_destroy(HANDLE_TEXTURE, object);
}

enum status impl_cuSurfObjectDestroy(CUsurfObject object)
{
    return object_destroy(HANDLE_SURFACE, object);
}

static enum status resource_describe(CUDA_RESOURCE_DESC *resource, enum handle_kind kind,
                                     uint64_t key)
{
    struct texture_object *texture;

    REQUIRE(resource);
    TRY(texture_find(kind, key, &texture));

    const struct texture_desc *desc = &texture->desc;
    memset(resource, 0, sizeof *resource);
    if (desc->source == SOURCE_ARRAY) {
        resource->resType = CU_RESOURCE_TYPE_ARRAY;
        resource->res.array.hArray = HANDLE_POINTER(desc->address);
    } else if (desc->source == SOURCE_MIPMAP) {
        resource->resType = CU_RESOURCE_TYPE_MIPMAPPED_ARRAY;
        resource->res.mipmap.hMipmappedArray = HANDLE_POINTER(desc->address);
    } else if (desc->source == SOURCE_LINEAR) {
        resource->resType = CU_RESOURCE_TYPE_LINEAR;
        resource->res.linear = (__typeof__(resource->res.linear)){
            desc->address, driver_format_code(desc->format), desc->format->channel_count,
            texture_linear_size(desc)};
    } else {
        resource->resType = CU_RESOURCE_TYPE_PITCH2D;
        resource->res.pitch2D =
            (__typeof__(resource->res.pitch2D)){desc->address,
                                                driver_format_code(desc->format),
                                                desc->format->channel_count,
                                                desc->width,
                                                desc->height,
                                                desc->pitch};
    }
    return STATUS_OK;
}

enum status impl_cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUtexObject object)
{
    return resource_describe(resource, HANDLE_TEXTURE, object);
}

enum status impl_cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUsurfObject object)
{
    return resource_describe(resource, HANDLE_SURFACE, object);
}

enum status impl_cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC *sampling, CUtexObject object)
{
    struct texture_object *texture;

    REQUIRE(sampling);
    TRY(texture_find(HANDLE_TEXTURE, object, &texture));

    const struct texture_sampler *sampler = &texture->desc.sampler;
    *sampling = (CUDA_TEXTURE_DESC){
        .filterMode = (CUfilter_mode)sampler->linear_filter,
        .flags = sampler_flags(sampler),
        .maxAnisotropy = sampler->max_anisotropy,
        .mipmapFilterMode = (CUfilter_mode)sampler->linear_mip_filter,
        .mipmapLevelBias = sampler->level_bias,
        .minMipmapLevelClamp = sampler->min_level,
        .maxMipmapLevelClamp = sampler->max_level,
    };
    memcpy(sampling->addressMode, sampler->address_modes, sizeof sampling->addressMode);
    memcpy(sampling->borderColor, sampler->border, sizeof sampling->borderColor);
    return STATUS_OK;
}

enum status impl_cuTexObjectGetResourceViewDesc(CUDA_RESOURCE_VIEW_DESC *view, CUtexObject object)
{
    struct texture_object *texture;

    REQUIRE(view);
    TRY(texture_find(HANDLE_TEXTURE, object, &texture));

    const struct texture_desc *desc = &texture->desc;
    const struct region *array = desc->has_view ? region_near(desc->address) : NULL;
    *view = (CUDA_RESOURCE_VIEW_DESC){0};
    if (array)
        *view = (CUDA_RESOURCE_VIEW_DESC){view_format_code(desc->format),
                                          array->shape.width,
                                          array->shape.height,
                                          array->shape.depth,
                                          desc->first_level,
                                          desc->last_level,
                                          desc->first_layer,
                                          desc->last_layer,
                                          {0}};
    return STATUS_OK;
}
