/* Arrays and mipmapped arrays. */
#include "runtime/arrays.h"

#include "gpu/array.h"
#include "runtime/bodies.h"

static const enum format_type types[] = {
    [cudaChannelFormatKindSigned] = FORMAT_SINT,
    [cudaChannelFormatKindUnsigned] = FORMAT_UINT,
    [cudaChannelFormatKindFloat] = FORMAT_FLOAT,
};

struct cudaChannelFormatDesc description_from_format(const struct format *format)
{
    const int bits = format->channels[0].bits;
    const int second = format->channel_count >= 2 ? bits : 0,
              rest = format->channel_count == 4 ? bits : 0;
    enum cudaChannelFormatKind kind = cudaChannelFormatKindSigned;

    while (types[kind] != array_channel_type(format))
        kind++;
    return (struct cudaChannelFormatDesc){bits, second, rest, rest, kind};
}

enum status format_from_description(const struct cudaChannelFormatDesc *channels,
                                    const struct format **format)
{
    REQUIRE(channels);

    const uint32_t count = channels->w ? 4 : channels->y ? 2 : 1;
    *format = channels->f < ARRAY_SIZE(types)
                  ? format_from_channels(types[channels->f], (uint32_t)channels->x, count)
                  : NULL;
    if (*format) {
        const struct cudaChannelFormatDesc proper = description_from_format(*format);

        if (memcmp(&proper, channels, sizeof proper) == 0)
            return STATUS_OK;
    }
    return fail(STATUS_INVALID_CHANNELS,
                "channels of %d, %d, %d and %d bits of kind %u are not 1, 2 or 4 alike, of 8-, 16- "
                "or 32-bit integers or 16- or 32-bit floats",
                channels->x, channels->y, channels->z, channels->w, channels->f);
}

enum status impl_cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *channels,
                                   struct cudaExtent extent, unsigned flags)
{
    struct array_shape shape = {NULL, extent.width, extent.height, extent.depth, flags};
    uint64_t handle;

    REQUIRE(array);
    TRY(array_check_outline(&shape));
    TRY(format_from_description(channels, &shape.format));
    TRY(array_create(&shape, &handle));
    *array = HANDLE_POINTER(handle);
    return STATUS_OK;
}

enum status impl_cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *channels,
                                 size_t width, size_t height, unsigned flags)
{
    return impl_cudaMalloc3DArray(array, channels, (struct cudaExtent){width, height, 0}, flags);
}

enum status impl_cudaFreeArray(cudaArray_t array)
{
    return array ? array_destroy(HANDLE_KEY(array), REGION_ARRAY) : STATUS_OK;
}

enum status impl_cudaArrayGetInfo(struct cudaChannelFormatDesc *channels, struct cudaExtent *extent,
                                  unsigned *flags, cudaArray_t array)
{
    struct region *region;

    TRY(array_find(HANDLE_KEY(array), REGION_ARRAY, &region));
    if (channels)
        *channels = description_from_format(region->shape.format);
    if (extent)
        *extent =
            (struct cudaExtent){region->shape.width, region->shape.height, region->shape.depth};
    if (flags)
        *flags = region->shape.flags;
    return STATUS_OK;
}

enum status impl_cudaGetChannelDesc(struct cudaChannelFormatDesc *channels, cudaArray_const_t array)
{
    REQUIRE(channels);
    return impl_cudaArrayGetInfo(channels, NULL, NULL, (cudaArray_t)array);
}

enum status impl_cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap,
                                          const struct cudaChannelFormatDesc *channels,
                                          struct cudaExtent extent, unsigned levels, unsigned flags)
{
    struct array_shape shape = {NULL, extent.width, extent.height, extent.depth, flags};
    uint64_t handle;

    REQUIRE(mipmap);
    TRY(array_check_outline(&shape));
    TRY(format_from_description(channels, &shape.format));
    TRY(mipmap_create(&shape, levels, &handle));
    *mipmap = HANDLE_POINTER(handle);
    return STATUS_OK;
}

enum status impl_cudaGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap,
                                            unsigned level)
{
    uint64_t handle;

    REQUIRE(array);
    TRY(mipmap_level(HANDLE_KEY(mipmap), level, &handle));
    *array = HANDLE_POINTER(handle);
    return STATUS_OK;
}

enum status impl_cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap)
{
    return mipmap ? array_destroy(HANDLE_KEY(mipmap), REGION_MIPMAP) : STATUS_OK;
}
