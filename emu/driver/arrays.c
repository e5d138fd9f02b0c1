/* Arrays and mipmapped arrays. */
#include "driver/arrays.h"

#include "driver/bodies.h"
#include "gpu/array.h"

/* In the order of the view formats, where each comes with 1, 2 and 4 channels. */
static const struct element {
    CUarray_format code;
    enum format_type type;
    unsigned bits;
} elements[] = {
    {CU_AD_FORMAT_UNSIGNED_INT8, FORMAT_UINT, 8},   {CU_AD_FORMAT_SIGNED_INT8, FORMAT_SINT, 8},
    {CU_AD_FORMAT_UNSIGNED_INT16, FORMAT_UINT, 16}, {CU_AD_FORMAT_SIGNED_INT16, FORMAT_SINT, 16},
    {CU_AD_FORMAT_UNSIGNED_INT32, FORMAT_UINT, 32}, {CU_AD_FORMAT_SIGNED_INT32, FORMAT_SINT, 32},
    {CU_AD_FORMAT_HALF, FORMAT_FLOAT, 16},          {CU_AD_FORMAT_FLOAT, FORMAT_FLOAT, 32},
};

enum status format_from_driver(CUarray_format code, unsigned channels, const struct format **format)
{
    if (channels != 1 && channels != 2 && channels != 4)
        return fail(STATUS_INVALID_VALUE, "a texel has 1, 2 or 4 channels, not %u", channels);
    for (size_t i = 0; i < ARRAY_SIZE(elements); i++) {
        if (elements[i].code == code) {
            *format = format_from_channels(elements[i].type, elements[i].bits, channels);
            return STATUS_OK;
        }
    }
    return fail(STATUS_INVALID_VALUE, "%#x is not a format of integers or floats", code);
}

static unsigned element_index(const struct format *format)
{
    unsigned index = 0;

    while (index < ARRAY_SIZE(elements) - 1 &&
           (elements[index].type != array_channel_type(format) ||
            elements[index].bits != format->channels[0].bits))
        index++;
    return index;
}

CUarray_format driver_format_code(const struct format *format)
{
    return elements[element_index(format)].code;
}

enum status format_from_view(unsigned code, const struct format **format)
{
    *format = NULL;
    if (code == CU_RES_VIEW_FORMAT_NONE)
        return STATUS_OK;
    TRY(choice_check("view format", code, CU_RES_VIEW_FORMAT_UNSIGNED_BC7));
    if (code >= CU_RES_VIEW_FORMAT_UNSIGNED_BC1)
        return fail(STATUS_NOT_SUPPORTED, "block-compressed views are not provided");
    return format_from_driver(elements[(code - 1) / 3].code, 1u << (code - 1) % 3, format);
}

unsigned view_format_code(const struct format *format)
{
    return format ? 1 + 3 * element_index(format) + format->channel_count / 2 : 0;
}

static enum status shape_from_description(const CUDA_ARRAY3D_DESCRIPTOR *description,
                                          struct array_shape *shape)
{
    REQUIRE(description);
    *shape = (struct array_shape){NULL, description->Width, description->Height, description->Depth,
                                  description->Flags};
    return format_from_driver(description->Format, description->NumChannels, &shape->format);
}

enum status impl_cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *description)
{
    struct array_shape shape;
    uint64_t handle;

    REQUIRE(array);
    TRY(shape_from_description(description, &shape));
    TRY(array_create(&shape, &handle));
    *array = HANDLE_POINTER(handle);
    return STATUS_OK;
}

enum status impl_cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *description)
{
    REQUIRE(description);
    return impl_cuArray3DCreate(
        array, &(CUDA_ARRAY3D_DESCRIPTOR){description->Width, description->Height, 0,
                                          description->Format, description->NumChannels, 0});
}

enum status impl_cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *description, CUarray array)
{
    struct region *region;

    REQUIRE(description);
    TRY(array_find(HANDLE_KEY(array), REGION_ARRAY, &region));

    const struct array_shape *shape = &region->shape;
    *description = (CUDA_ARRAY3D_DESCRIPTOR){shape->width,
                                             shape->height,
                                             shape->depth,
                                             driver_format_code(shape->format),
                                             shape->format->channel_count,
                                             shape->flags};
    return STATUS_OK;
}

enum status impl_cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *description, CUarray array)
{
    CUDA_ARRAY3D_DESCRIPTOR full;

    REQUIRE(description);
    TRY(impl_cuArray3DGetDescriptor(&full, array));
    *description = (CUDA_ARRAY_DESCRIPTOR){full.Width, full.Height, full.Format, full.NumChannels};
    return STATUS_OK;
}

enum status impl_cuArrayDestroy(CUarray array)
{
    return array_destroy(HANDLE_KEY(array), REGION_ARRAY);
}

enum status impl_cuMipmappedArrayCreate(CUmipmappedArray *mipmap,
                                        const CUDA_ARRAY3D_DESCRIPTOR *description, unsigned levels)
{
    struct array_shape shape;
    uint64_t handle;

    REQUIRE(mipmap);
    TRY(shape_from_description(description, &shape));
    TRY(mipmap_create(&shape, levels, &handle));
    *mipmap = HANDLE_POINTER(handle);
    return STATUS_OK;
}

enum status impl_cuMipmappedArrayGetLevel(CUarray *array, CUmipmappedArray mipmap, unsigned level)
{
    uint64_t handle;

    REQUIRE(array);
    TRY(mipmap_level(HANDLE_KEY(mipmap), level, &handle));
    *array = HANDLE_POINTER(handle);
    return STATUS_OK;
}

enum status impl_cuMipmappedArrayDestroy(CUmipmappedArray mipmap)
{
    return array_destroy(HANDLE_KEY(mipmap), REGION_MIPMAP);
}
