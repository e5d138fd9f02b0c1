/* Texture and surface references. */
#include "driver/textures.h"
#include "gpu/limits.h"
#include "runtime/arrays.h"
#include "runtime/bodies.h"
#include "runtime/program.h"

static enum status checked_bind(struct texture_object *reference, struct texture_desc desc)
{
    desc.sampler = reference->desc.sampler;
    TRY(texture_check_source(&desc));
    TRY(texture_check_sampler(&desc));
    return reference_bind(reference, desc);
}

enum status impl_cudaBindTexture(size_t *offset, const struct textureReference *reference,
                                 const void *pointer, const struct cudaChannelFormatDesc *channels,
                                 size_t size)
{
    struct texture_object *found;

    TRY(program_reference(reference, PTX_SYMBOL_TEXTURE, &found));

    struct texture_desc desc = {.source = SOURCE_LINEAR, .sampler = found->desc.sampler};
    TRY(format_from_description(channels, &desc.format));
    TRY(texture_check_sampler(&desc));
    return reference_bind_linear(found, HANDLE_KEY(pointer), size, desc.format, offset);
}

/* The texture starts at the aligned address before the pointer, and is that much wider. */
enum status impl_cudaBindTexture2D(size_t *offset, const struct textureReference *reference,
                                   const void *pointer,
                                   const struct cudaChannelFormatDesc *channels, size_t width,
                                   size_t height, size_t pitch)
{
    const size_t skipped = offset ? HANDLE_KEY(pointer) % TEXTURE_ALIGNMENT : 0;
    struct texture_desc desc = {.source = SOURCE_PITCHED,
                                .address = HANDLE_KEY(pointer) - skipped,
                                .height = height,
                                .pitch = pitch};
    struct texture_object *found;

    TRY(program_reference(reference, PTX_SYMBOL_TEXTURE, &found));
    TRY(format_from_description(channels, &desc.format));
    desc.width = min_u64(width, UINT32_MAX) + skipped / desc.format->block_bytes;
    TRY(checked_bind(found, desc));
    found->linear_offset = skipped;
    if (offset)
        *offset = skipped;
    return STATUS_OK;
}

/* An array brings its own format, so the channels are only checked. */
static enum status array_bind(const struct textureReference *reference, enum texture_source source,
                              const void *array, const struct cudaChannelFormatDesc *channels)
{
    struct texture_object *found;
    const struct format *format;

    TRY(program_reference(reference, PTX_SYMBOL_TEXTURE, &found));
    TRY(format_from_description(channels, &format));
    return checked_bind(found,
                        (struct texture_desc){.source = source, .address = HANDLE_KEY(array)});
}

enum status impl_cudaBindTextureToArray(const struct textureReference *reference,
                                        cudaArray_const_t array,
                                        const struct cudaChannelFormatDesc *channels)
{
    return array_bind(reference, SOURCE_ARRAY, array, channels);
}

enum status impl_cudaBindTextureToMipmappedArray(const struct textureReference *reference,
                                                 cudaMipmappedArray_const_t mipmap,
                                                 const struct cudaChannelFormatDesc *channels)
{
    return array_bind(reference, SOURCE_MIPMAP, mipmap, channels);
}

enum status impl_cudaUnbindTexture(const struct textureReference *reference)
{
    struct texture_object *found;

    TRY(program_reference(reference, PTX_SYMBOL_TEXTURE, &found));
    return reference_bind(found, (struct texture_desc){.source = SOURCE_NONE});
}

enum status impl_cudaGetTextureAlignmentOffset(size_t *offset,
                                               const struct textureReference *reference)
{
    struct texture_object *found;

    REQUIRE(offset);
    TRY(program_reference(reference, PTX_SYMBOL_TEXTURE, &found));
    if (found->desc.source == SOURCE_NONE)
        return fail(STATUS_TEXTURE_NOT_BOUND, "the texture reference is not bound");
    *offset = found->linear_offset;
    return STATUS_OK;
}

enum status impl_cudaGetTextureReference(const struct textureReference **reference,
                                         const void *symbol)
{
    struct texture_object *found;

    REQUIRE(reference);
    TRY(program_reference(symbol, PTX_SYMBOL_TEXTURE, &found));
    *reference = symbol;
    return STATUS_OK;
}

enum status impl_cudaBindSurfaceToArray(const struct surfaceReference *reference,
                                        cudaArray_const_t array,
                                        const struct cudaChannelFormatDesc *channels UNUSED)
{
    struct texture_object *found;

    TRY(program_reference(reference, PTX_SYMBOL_SURFACE, &found));
    return impl_cuSurfRefSetArray(HANDLE_POINTER(found->object.handle.key), (CUarray)array, 0);
}

enum status impl_cudaGetSurfaceReference(const struct surfaceReference **reference,
                                         const void *symbol)
{
    struct texture_object *found;

    REQUIRE(reference);
    TRY(program_reference(symbol, PTX_SYMBOL_SURFACE, &found));
    *reference = symbol;
    return STATUS_OK;
}
