/* texture<> and surface<>, which CUDA 12 removed, and the calls that bind them. */
#pragma once

/* clang registers a variable of such a type with the runtime, and gives kernels its handle. */
#ifdef __CUDA__
#define CUEMU_REFERENCE(kind) __attribute__((device_builtin_##kind##_type))
#else
#define CUEMU_REFERENCE(kind)
#endif

template <class Texel, int shape = cudaTextureType1D,
          cudaTextureReadMode mode = cudaReadModeElementType>
struct CUEMU_REFERENCE(texture) texture : textureReference {
    __host__ texture(int isNormalized = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                     cudaTextureAddressMode addressing = cudaAddressModeClamp,
                     cudaChannelFormatDesc channels = cudaCreateChannelDesc<Texel>())
        : textureReference()
    {
        normalized = isNormalized;
        filterMode = filter;
        addressMode[0] = addressMode[1] = addressMode[2] = addressing;
        channelDesc = channels;
    }
};

template <class Texel, int shape = cudaSurfaceType1D>
struct CUEMU_REFERENCE(surface) surface : surfaceReference {
    __host__ surface(cudaChannelFormatDesc channels = cudaCreateChannelDesc<Texel>())
    {
        channelDesc = channels;
    }
};

#undef CUEMU_REFERENCE

inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &reference,
                                   const void *pointer, const cudaChannelFormatDesc &channels,
                                   size_t size = UINT_MAX)
{
    return cudaBindTexture(offset, &reference, pointer, &channels, size);
}

inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &reference,
                                   const void *pointer, size_t size = UINT_MAX)
{
    return cudaBindTexture(offset, reference, pointer, reference.channelDesc, size);
}

inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &reference,
                                     const void *pointer, const cudaChannelFormatDesc &channels,
                                     size_t width, size_t height, size_t pitch)
{
    return cudaBindTexture2D(offset, &reference, pointer, &channels, width, height, pitch);
}

inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &reference,
                                     const void *pointer, size_t width, size_t height, size_t pitch)
{
    return cudaBindTexture2D(offset, reference, pointer, reference.channelDesc, width, height,
                             pitch);
}

inline cudaError_t cudaBindTextureToArray(const textureReference &reference,
                                          cudaArray_const_t array,
                                          const cudaChannelFormatDesc &channels)
{
    return cudaBindTextureToArray(&reference, array, &channels);
}

inline cudaError_t cudaBindTextureToArray(const textureReference &reference,
                                          cudaArray_const_t array)
{
    cudaChannelFormatDesc channels;
    const cudaError_t error = cudaGetChannelDesc(&channels, array);

    return error == cudaSuccess ? cudaBindTextureToArray(reference, array, channels) : error;
}

inline cudaError_t cudaBindTextureToMipmappedArray(const textureReference &reference,
                                                   cudaMipmappedArray_const_t mipmap,
                                                   const cudaChannelFormatDesc &channels)
{
    return cudaBindTextureToMipmappedArray(&reference, mipmap, &channels);
}

inline cudaError_t cudaBindTextureToMipmappedArray(const textureReference &reference,
                                                   cudaMipmappedArray_const_t mipmap)
{
    cudaChannelFormatDesc channels;
    cudaArray_t level;
    cudaError_t error = cudaGetMipmappedArrayLevel(&level, mipmap, 0);

    if (error == cudaSuccess)
        error = cudaGetChannelDesc(&channels, level);
    return error == cudaSuccess ? cudaBindTextureToMipmappedArray(reference, mipmap, channels)
                                : error;
}

inline cudaError_t cudaUnbindTexture(const textureReference &reference)
{
    return cudaUnbindTexture(&reference);
}

inline cudaError_t cudaGetTextureAlignmentOffset(size_t *offset, const textureReference &reference)
{
    return cudaGetTextureAlignmentOffset(offset, &reference);
}

inline cudaError_t cudaBindSurfaceToArray(const surfaceReference &reference,
                                          cudaArray_const_t array,
                                          const cudaChannelFormatDesc &channels)
{
    return cudaBindSurfaceToArray(&reference, array, &channels);
}

inline cudaError_t cudaBindSurfaceToArray(const surfaceReference &reference,
                                          cudaArray_const_t array)
{
    cudaChannelFormatDesc channels;
    const cudaError_t error = cudaGetChannelDesc(&channels, array);

    return error == cudaSuccess ? cudaBindSurfaceToArray(reference, array, channels) : error;
}
