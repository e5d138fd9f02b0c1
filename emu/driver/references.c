/* Texture and surface references. */
#include "driver/arrays.h"
#include "driver/bodies.h"
#include "driver/textures.h"
#include "gpu/array.h"
#include "gpu/limits.h"

static enum status reference_find(const void *handle, struct texture_object **found)
{
    return texture_find(HANDLE_REFERENCE, HANDLE_KEY(handle), found);
}

static enum status sampler_find(CUtexref handle, struct texture_sampler **sampler)
{
    struct texture_object *found;

    TRY(reference_find(handle, &found));
    *sampler = &found->desc.sampler;
    return STATUS_OK;
}

enum status reference_bind(struct texture_object *reference, struct texture_desc desc)
{
    TRY(texture_check_source(&desc));
    desc.sampler = reference->desc.sampler;
    reference->desc = desc;
    reference->linear_offset = 0;
    return STATUS_OK;
}

enum status reference_bind_linear(struct texture_object *reference, uint64_t pointer, size_t size,
                                  const struct format *format, size_t *offset)
{
    const size_t skipped = pointer % TEXTURE_ALIGNMENT;
    struct texture_desc desc = {.source = pointer ? SOURCE_LINEAR : SOURCE_NONE,
                                .address = pointer - skipped,
                                .format = format};
    struct region *region;

    if (skipped && !offset)
        return fail(
            STATUS_INVALID_VALUE,
            "the pointer is %zu bytes past a multiple of %d, so the offset output cannot be NULL",
            skipped, TEXTURE_ALIGNMENT);
    /* Programs pass UINT_MAX for "all of it". */
    if (pointer) {
        TRY(region_find_linear(pointer, &region));
        size = min_u64(size, region->address + region->size - pointer) + skipped;
        desc.width = min_u64(size / format->block_bytes, LARGEST_1D_LINEAR);
    }
    TRY(reference_bind(reference, desc));
    reference->linear_size = size;
    reference->linear_offset = skipped;
    if (offset)
        *offset = skipped;
    return STATUS_OK;
}

static enum status array_bind(const void *handle, enum texture_source source, const void *array,
                              unsigned flags)
{
    struct texture_object *found;

    TRY(reference_find(handle, &found));
    TRY(flags_check(flags, CU_TRSA_OVERRIDE_FORMAT));
    return reference_bind(found,
                          (struct texture_desc){.source = source, .address = HANDLE_KEY(array)});
}

static enum status bound_address(const void *handle, unsigned sources, const void *output,
                                 uint64_t *address)
{
    struct texture_object *found;

    REQUIRE(output);
    TRY(reference_find(handle, &found));
    if (!(sources >> found->desc.source & 1))
        return fail(STATUS_INVALID_VALUE, "the reference is not bound to that kind of memory");
    *address = found->desc.address;
    return STATUS_OK;
}

enum status impl_cuTexRefCreate(CUtexref *reference)
{
    uint64_t key;

    REQUIRE(reference);
    TRY(reference_create_alone(&key));
    *reference = HANDLE_POINTER(key);
    return STATUS_OK;
}

enum status impl_cuTexRefDestroy(CUtexref reference)
{
    return texture_destroy(HANDLE_REFERENCE, HANDLE_KEY(reference));
}

enum status impl_cuTexRefSetArray(CUtexref reference, CUarray array, unsigned flags)
{
    return array_bind(reference, SOURCE_ARRAY, array, flags);
}

enum status impl_cuTexRefGetArray(CUarray *array, CUtexref reference)
{
    uint64_t handle = 0;

    TRY(bound_address(reference, 1 << SOURCE_ARRAY, array, &handle));
    *array = HANDLE_POINTER(handle);
    return STATUS_OK;
}

enum status impl_cuTexRefSetMipmappedArray(CUtexref reference, CUmipmappedArray mipmap,
                                           unsigned flags)
{
    return array_bind(reference, SOURCE_MIPMAP, mipmap, flags);
}

enum status impl_cuTexRefGetMipmappedArray(CUmipmappedArray *mipmap, CUtexref reference)
{
    uint64_t handle = 0;

    TRY(bound_address(reference, 1 << SOURCE_MIPMAP, mipmap, &handle));
    *mipmap = HANDLE_POINTER(handle);
    return STATUS_OK;
}

enum status impl_cuTexRefSetAddress(size_t *offset, CUtexref reference, CUdeviceptr pointer,
                                    size_t size)
{
    struct texture_object *found;

    TRY(reference_find(reference, &found));
    return reference_bind_linear(found, pointer, size, found->linear_format, offset);
}

enum status impl_cuTexRefSetAddress2D(CUtexref reference, const CUDA_ARRAY_DESCRIPTOR *description,
                                      CUdeviceptr pointer, size_t pitch)
{
    struct texture_desc desc = {.source = SOURCE_PITCHED, .address = pointer, .pitch = pitch};
    struct texture_object *found;

    TRY(reference_find(reference, &found));
    REQUIRE(description);
    TRY(format_from_driver(description->Format, description->NumChannels, &desc.format));
    desc.width = description->Width;
    desc.height = description->Height;
    return reference_bind(found, desc);
}

enum status impl_cuTexRefGetAddress(CUdeviceptr *pointer, CUtexref reference)
{
    uint64_t address = 0;

    TRY(bound_address(reference, 1 << SOURCE_LINEAR | 1 << SOURCE_PITCHED, pointer, &address));
    *pointer = address;
    return STATUS_OK;
}

/* An array and a 2D binding bring their own format. A 1D binding may be given one afterwards. */
enum status impl_cuTexRefSetFormat(CUtexref reference, CUarray_format format, int channels)
{
    struct texture_object *found;

    TRY(reference_find(reference, &found));
    TRY(format_from_driver(format, (unsigned)channels, &found->linear_format));
    if (found->desc.source == SOURCE_LINEAR) {
        found->desc.format = found->linear_format;
        found->desc.width =
            min_u64(found->linear_size / found->desc.format->block_bytes, LARGEST_1D_LINEAR);
    }
    return STATUS_OK;
}

enum status impl_cuTexRefGetFormat(CUarray_format *format, int *channels, CUtexref reference)
{
    struct texture_object *found;

    TRY(reference_find(reference, &found));

    const struct format *texels = texture_format(&found->desc);
    if (!texels)
        texels = found->linear_format;
    if (format)
        *format = driver_format_code(texels);
    if (channels)
        *channels = (int)texels->channel_count;
    return STATUS_OK;
}

/* Measured: the setters refuse no mode. An unknown one is taken by its low bits. */
enum status impl_cuTexRefSetAddressMode(CUtexref reference, int dimension, CUaddress_mode mode)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    TRY(choice_check("dimension", dimension, 2));
    sampler->address_modes[dimension] = (enum texture_address_mode)(mode & 3);
    return STATUS_OK;
}

enum status impl_cuTexRefGetAddressMode(CUaddress_mode *mode, CUtexref reference, int dimension)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    REQUIRE(mode);
    TRY(choice_check("dimension", dimension, 2));
    *mode = (CUaddress_mode)sampler->address_modes[dimension];
    return STATUS_OK;
}

enum status impl_cuTexRefSetFilterMode(CUtexref reference, CUfilter_mode mode)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    sampler->linear_filter = mode & 1;
    return STATUS_OK;
}

enum status impl_cuTexRefGetFilterMode(CUfilter_mode *mode, CUtexref reference)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    REQUIRE(mode);
    *mode = (CUfilter_mode)sampler->linear_filter;
    return STATUS_OK;
}

enum status impl_cuTexRefSetMipmapFilterMode(CUtexref reference, CUfilter_mode mode)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    sampler->linear_mip_filter = mode & 1;
    return STATUS_OK;
}

enum status impl_cuTexRefGetMipmapFilterMode(CUfilter_mode *mode, CUtexref reference)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    REQUIRE(mode);
    *mode = (CUfilter_mode)sampler->linear_mip_filter;
    return STATUS_OK;
}

enum status impl_cuTexRefSetMipmapLevelBias(CUtexref reference, float bias)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    sampler->level_bias = bias;
    return STATUS_OK;
}

enum status impl_cuTexRefGetMipmapLevelBias(float *bias, CUtexref reference)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    REQUIRE(bias);
    *bias = sampler->level_bias;
    return STATUS_OK;
}

enum status impl_cuTexRefSetMipmapLevelClamp(CUtexref reference, float lowest, float highest)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    sampler->min_level = lowest;
    sampler->max_level = highest;
    return STATUS_OK;
}

enum status impl_cuTexRefGetMipmapLevelClamp(float *lowest, float *highest, CUtexref reference)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    REQUIRE(lowest);
    REQUIRE(highest);
    *lowest = sampler->min_level;
    *highest = sampler->max_level;
    return STATUS_OK;
}

enum status impl_cuTexRefSetMaxAnisotropy(CUtexref reference, unsigned anisotropy)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    sampler->max_anisotropy = anisotropy;
    return STATUS_OK;
}

enum status impl_cuTexRefGetMaxAnisotropy(int *anisotropy, CUtexref reference)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    REQUIRE(anisotropy);
    *anisotropy = (int)sampler->max_anisotropy;
    return STATUS_OK;
}

enum status impl_cuTexRefSetBorderColor(CUtexref reference, float *color)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    REQUIRE(color);
    memcpy(sampler->border, color, sizeof sampler->border);
    return STATUS_OK;
}

enum status impl_cuTexRefGetBorderColor(float *color, CUtexref reference)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    REQUIRE(color);
    memcpy(color, sampler->border, sizeof sampler->border);
    return STATUS_OK;
}

enum status impl_cuTexRefSetFlags(CUtexref reference, unsigned flags)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    return sampler_set_flags(sampler, flags);
}

enum status impl_cuTexRefGetFlags(unsigned *flags, CUtexref reference)
{
    struct texture_sampler *sampler;

    TRY(sampler_find(reference, &sampler));
    REQUIRE(flags);
    *flags = sampler_flags(sampler);
    return STATUS_OK;
}

enum status impl_cuSurfRefSetArray(CUsurfref reference, CUarray array, unsigned flags)
{
    struct region *region;

    TRY(flags_check(flags, 0));
    TRY(array_find(HANDLE_KEY(array), REGION_ARRAY, &region));
    if (!(region->shape.flags & ARRAY_SURFACE))
        return fail(STATUS_INVALID_VALUE,
                    "the array was made or registered without the SurfaceLoadStore flag");
    return array_bind(reference, SOURCE_ARRAY, array, 0);
}

enum status impl_cuSurfRefGetArray(CUarray *array, CUsurfref reference)
{
    return impl_cuTexRefGetArray(array, (CUtexref)reference);
}
