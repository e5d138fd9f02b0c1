/* Texture and surface objects. */
#include "runtime/textures.h"

#include "driver/arrays.h"
#include "driver/textures.h"
#include "runtime/arrays.h"
#include "runtime/bodies.h"

_Static_assert(sizeof(struct cudaResourceViewDesc) == sizeof(CUDA_RESOURCE_VIEW_DESC),
               "both APIs lay a view out alike");

static enum status sampler_from_runtime(const struct cudaTextureDesc *sampling,
                                        struct texture_sampler *sampler)
{
    CUDA_TEXTURE_DESC driver = {
        .filterMode = (CUfilter_mode)sampling->filterMode,
        .maxAnisotropy = sampling->maxAnisotropy,
        .mipmapFilterMode = (CUfilter_mode)sampling->mipmapFilterMode,
        .mipmapLevelBias = sampling->mipmapLevelBias,
        .minMipmapLevelClamp = sampling->minMipmapLevelClamp,
        .maxMipmapLevelClamp = sampling->maxMipmapLevelClamp,
    };

    memcpy(driver.addressMode, sampling->addressMode, sizeof driver.addressMode);
    memcpy(driver.borderColor, sampling->borderColor, sizeof driver.borderColor);
    TRY(sampler_from_driver(&driver, sampler));
    sampler->normalized_read = sampling->readMode == cudaReadModeNormalizedFloat;
    sampler->normalized_coordinates = sampling->normalizedCoords;
    sampler->srgb = sampling->sRGB;
    sampler->exact_trilinear = sampling->disableTrilinearOptimization;
    sampler->seamless_cube = sampling->seamlessCubemap;
    return STATUS_OK;
}

enum status sampler_from_reference(const struct textureReference *reference, bool reads_normalized,
                                   struct texture_sampler *sampler)
{
    const struct cudaTextureDesc sampling = {
        .addressMode = {reference->addressMode[0], reference->addressMode[1],
                        reference->addressMode[2]},
        .filterMode = reference->filterMode,
        .readMode = reads_normalized ? cudaReadModeNormalizedFloat : cudaReadModeElementType,
        .sRGB = reference->sRGB,
        .normalizedCoords = reference->normalized,
        .maxAnisotropy = reference->maxAnisotropy,
        .mipmapFilterMode = reference->mipmapFilterMode,
        .mipmapLevelBias = reference->mipmapLevelBias,
        .minMipmapLevelClamp = reference->minMipmapLevelClamp,
        .maxMipmapLevelClamp = reference->maxMipmapLevelClamp,
        .disableTrilinearOptimization = reference->disableTrilinearOptimization,
    };

    return sampler_from_runtime(&sampling, sampler);
}

static enum status channels_to_driver(const struct cudaChannelFormatDesc *channels,
                                      CUarray_format *code, unsigned *count)
{
    const struct format *format;

    TRY(format_from_description(channels, &format));
    *code = driver_format_code(format);
    *count = format->channel_count;
    return STATUS_OK;
}

static enum status resource_to_driver(const struct cudaResourceDesc *resource,
                                      CUDA_RESOURCE_DESC *driver)
{
    REQUIRE(resource);
    *driver = (CUDA_RESOURCE_DESC){.resType = (CUresourcetype)resource->resType};
    /* Every kind starts with its pointer or handle. */
    driver->res.linear.devPtr = HANDLE_KEY(resource->res.linear.devPtr);
    if (resource->resType == cudaResourceTypeLinear) {
        driver->res.linear.sizeInBytes = resource->res.linear.sizeInBytes;
    } else if (resource->resType == cudaResourceTypePitch2D) {
        driver->res.pitch2D.width = resource->res.pitch2D.width;
        driver->res.pitch2D.height = resource->res.pitch2D.height;
        driver->res.pitch2D.pitchInBytes = resource->res.pitch2D.pitchInBytes;
    } else {
        return STATUS_OK;
    }
    return channels_to_driver(&resource->res.linear.desc, &driver->res.linear.format,
                              &driver->res.linear.numChannels);
}

static enum status resource_describe(struct cudaResourceDesc *resource, enum handle_kind kind,
                                     uint64_t key)
{
    struct texture_object *texture;

    REQUIRE(resource);
    TRY(texture_find(kind, key, &texture));

    const struct texture_desc *desc = &texture->desc;
    memset(resource, 0, sizeof *resource);
    resource->resType = cudaResourceTypeArray + (desc->source - SOURCE_ARRAY);
    resource->res.linear.devPtr = HANDLE_POINTER(desc->address);
    if (desc->source == SOURCE_LINEAR) {
        resource->res.linear.desc = description_from_format(desc->format);
        resource->res.linear.sizeInBytes = texture_linear_size(desc);
    } else if (desc->source == SOURCE_PITCHED) {
        resource->res.pitch2D.desc = description_from_format(desc->format);
        resource->res.pitch2D.width = desc->width;
        resource->res.pitch2D.height = desc->height;
        resource->res.pitch2D.pitchInBytes = desc->pitch;
    }
    return STATUS_OK;
}

enum status impl_cudaCreateTextureObject(cudaTextureObject_t *object,
                                         const struct cudaResourceDesc *resource,
                                         const struct cudaTextureDesc *sampling,
                                         const struct cudaResourceViewDesc *view)
{
    CUDA_RESOURCE_DESC driver;
    CUDA_RESOURCE_VIEW_DESC driver_view;
    struct texture_desc desc;
    uint64_t key;

    REQUIRE(object);
    TRY(resource_to_driver(resource, &driver));
    if (!sampling)
        return fail(STATUS_INVALID_HANDLE, "the texture description is NULL");
    if (view)
        memcpy(&driver_view, view, sizeof driver_view);
    TRY(source_from_driver(&driver, view ? &driver_view : NULL, &desc));
    TRY(sampler_from_runtime(sampling, &desc.sampler));
    TRY(texture_check_sampler(&desc));
    /* Measured: the driver's flag to read as integers is set for integers alone. */
    desc.sampler.normalized_read |= texture_format(&desc)->type == FORMAT_FLOAT;
    TRY(texture_create(HANDLE_TEXTURE, &desc, &key));
    *object = key;
    return STATUS_OK;
}

enum status impl_cudaCreateSurfaceObject(cudaSurfaceObject_t *object,
                                         const struct cudaResourceDesc *resource)
{
    CUDA_RESOURCE_DESC driver;

    TRY(resource_to_driver(resource, &driver));
    return impl_cuSurfObjectCreate(object, &driver);
}

enum status impl_cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *resource,
                                                  cudaTextureObject_t object)
{
    return resource_describe(resource, HANDLE_TEXTURE, object);
}

enum status impl_cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *resource,
                                                  cudaSurfaceObject_t object)
{
    return resource_describe(resource, HANDLE_SURFACE, object);
}

enum status impl_cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *sampling,
                                                 cudaTextureObject_t object)
{
    struct texture_object *texture;

    REQUIRE(sampling);
    TRY(texture_find(HANDLE_TEXTURE, object, &texture));

    const struct texture_sampler *sampler = &texture->desc.sampler;
    *sampling = (struct cudaTextureDesc){
        .filterMode = (enum cudaTextureFilterMode)sampler->linear_filter,
        .readMode = (enum cudaTextureReadMode)texture_reads_normalized(&texture->desc),
        .sRGB = sampler->srgb,
        .normalizedCoords = sampler->normalized_coordinates,
        .maxAnisotropy = sampler->max_anisotropy,
        .mipmapFilterMode = (enum cudaTextureFilterMode)sampler->linear_mip_filter,
        .mipmapLevelBias = sampler->level_bias,
        .minMipmapLevelClamp = sampler->min_level,
        .maxMipmapLevelClamp = sampler->max_level,
        .disableTrilinearOptimization = sampler->exact_trilinear,
        .seamlessCubemap = sampler->seamless_cube,
    };
    memcpy(sampling->addressMode, sampler->address_modes, sizeof sampling->addressMode);
    memcpy(sampling->borderColor, sampler->border, sizeof sampling->borderColor);
    return STATUS_OK;
}

enum status impl_cudaGetTextureObjectResourceViewDesc(struct cudaResourceViewDesc *view,
                                                      cudaTextureObject_t object)
{
    CUDA_RESOURCE_VIEW_DESC driver;

    REQUIRE(view);
    TRY(impl_cuTexObjectGetResourceViewDesc(&driver, object));
    memcpy(view, &driver, sizeof driver);
    return STATUS_OK;
}
