/* What the runtime and driver headers both declare. */
#ifndef CUEMU_HOST_COMMON_TYPES_H
#define CUEMU_HOST_COMMON_TYPES_H

#include <stddef.h>
#include <stdint.h>

#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
    char bytes[16];
} CUuuid;

/* VIEW(runtime suffix, driver suffix, number) */
#define CUEMU_VIEW_CHANNELS(VIEW, runtime, kind, bits, first) \
    VIEW(runtime##1, kind##_1X##bits, first)                  \
    VIEW(runtime##2, kind##_2X##bits, first + 1)              \
    VIEW(runtime##4, kind##_4X##bits, first + 2)

#define CUEMU_VIEW_FORMATS(VIEW)                          \
    CUEMU_VIEW_CHANNELS(VIEW, UnsignedChar, UINT, 8, 1)   \
    CUEMU_VIEW_CHANNELS(VIEW, SignedChar, SINT, 8, 4)     \
    CUEMU_VIEW_CHANNELS(VIEW, UnsignedShort, UINT, 16, 7) \
    CUEMU_VIEW_CHANNELS(VIEW, SignedShort, SINT, 16, 10)  \
    CUEMU_VIEW_CHANNELS(VIEW, UnsignedInt, UINT, 32, 13)  \
    CUEMU_VIEW_CHANNELS(VIEW, SignedInt, SINT, 32, 16)    \
    CUEMU_VIEW_CHANNELS(VIEW, Half, FLOAT, 16, 19)        \
    CUEMU_VIEW_CHANNELS(VIEW, Float, FLOAT, 32, 22)       \
    VIEW(UnsignedBlockCompressed1, UNSIGNED_BC1, 25)      \
    VIEW(UnsignedBlockCompressed2, UNSIGNED_BC2, 26)      \
    VIEW(UnsignedBlockCompressed3, UNSIGNED_BC3, 27)      \
    VIEW(UnsignedBlockCompressed4, UNSIGNED_BC4, 28)      \
    VIEW(SignedBlockCompressed4, SIGNED_BC4, 29)          \
    VIEW(UnsignedBlockCompressed5, UNSIGNED_BC5, 30)      \
    VIEW(SignedBlockCompressed5, SIGNED_BC5, 31)          \
    VIEW(UnsignedBlockCompressed6H, UNSIGNED_BC6H, 32)    \
    VIEW(SignedBlockCompressed6H, SIGNED_BC6H, 33)        \
    VIEW(UnsignedBlockCompressed7, UNSIGNED_BC7, 34)

#endif
