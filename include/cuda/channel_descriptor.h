/* cudaCreateChannelDesc<T>(), and the descriptions of half-precision channels. */
#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus
extern "C++" {

namespace __cuemu
{

/* What a texel type is made of. `quadruple` has four of the same channel. */
template <class Texel> struct texel {
    static const int count = 0, bits = 0;
    static const cudaChannelFormatKind kind = cudaChannelFormatKindNone;
};

#define CUEMU_TEXEL(type, prefix, channel_count, channel_kind)                         \
    template <> struct texel<type> {                                                   \
        typedef prefix##4 quadruple;                                                   \
        static const int count = channel_count, bits = 8 * sizeof(prefix##1);          \
        static const cudaChannelFormatKind kind = cudaChannelFormatKind##channel_kind; \
    };

#define CUEMU_TEXELS(scalar, prefix, kind)  \
    CUEMU_TEXEL(scalar, prefix, 1, kind)    \
    CUEMU_TEXEL(prefix##1, prefix, 1, kind) \
    CUEMU_TEXEL(prefix##2, prefix, 2, kind) \
    CUEMU_TEXEL(prefix##4, prefix, 4, kind)

CUEMU_TEXELS(signed char, char, Signed)
CUEMU_TEXELS(unsigned char, uchar, Unsigned)
CUEMU_TEXELS(short, short, Signed)
CUEMU_TEXELS(unsigned short, ushort, Unsigned)
CUEMU_TEXELS(int, int, Signed)
CUEMU_TEXELS(unsigned int, uint, Unsigned)
CUEMU_TEXELS(float, float, Float)
#ifdef __CHAR_UNSIGNED__
CUEMU_TEXEL(char, uchar, 1, Unsigned)
#else
CUEMU_TEXEL(char, char, 1, Signed)
#endif

#undef CUEMU_TEXEL
#undef CUEMU_TEXELS

inline cudaChannelFormatDesc channels_describe(int count, int bits, cudaChannelFormatKind kind)
{
    const cudaChannelFormatDesc channels = {bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                            count > 3 ? bits : 0, kind};
    return channels;
}

} // namespace __cuemu

/* A type that no array can hold gives a description with no channels. */
template <class Texel> inline cudaChannelFormatDesc cudaCreateChannelDesc()
{
    typedef __cuemu::texel<Texel> texel;
    return __cuemu::channels_describe(texel::count, texel::bits, texel::kind);
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf()
{
    return __cuemu::channels_describe(1, 16, cudaChannelFormatKindFloat);
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf1()
{
    return cudaCreateChannelDescHalf();
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf2()
{
    return __cuemu::channels_describe(2, 16, cudaChannelFormatKindFloat);
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf4()
{
    return __cuemu::channels_describe(4, 16, cudaChannelFormatKindFloat);
}
}
#endif

#endif
