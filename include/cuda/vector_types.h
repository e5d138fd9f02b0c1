/* char1 to double4, and dim3. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "host_defines.h"

/* FAMILY(prefix of the vector names, element type) */
#define CUEMU_NARROW_VECTORS(FAMILY) \
    FAMILY(char, signed char)        \
    FAMILY(uchar, unsigned char)     \
    FAMILY(short, short)             \
    FAMILY(ushort, unsigned short)   \
    FAMILY(int, int)                 \
    FAMILY(uint, unsigned int)       \
    FAMILY(float, float)

#define CUEMU_WIDE_VECTORS(FAMILY)        \
    FAMILY(long, long)                    \
    FAMILY(ulong, unsigned long)          \
    FAMILY(longlong, long long)           \
    FAMILY(ulonglong, unsigned long long) \
    FAMILY(double, double)

#define CUEMU_VECTOR(name, element, alignment, ...) \
    typedef struct __align__(alignment) name        \
    {                                               \
        element __VA_ARGS__;                        \
    }                                               \
    name;

/* Pairs and quadruples are aligned to their size, up to 16 bytes. */
#define CUEMU_VECTOR_FAMILY(prefix, element)                    \
    CUEMU_VECTOR(prefix##1, element, sizeof(element), x)        \
    CUEMU_VECTOR(prefix##2, element, 2 * sizeof(element), x, y) \
    CUEMU_VECTOR(prefix##3, element, sizeof(element), x, y, z)  \
    CUEMU_VECTOR(prefix##4, element, sizeof(element) < 4 ? 4 * sizeof(element) : 16, x, y, z, w)

#define CUEMU_ALIGNED_QUADRUPLES(prefix, element)        \
    CUEMU_VECTOR(prefix##4_16a, element, 16, x, y, z, w) \
    CUEMU_VECTOR(prefix##4_32a, element, 32, x, y, z, w)

CUEMU_NARROW_VECTORS(CUEMU_VECTOR_FAMILY)
CUEMU_WIDE_VECTORS(CUEMU_VECTOR_FAMILY)
CUEMU_WIDE_VECTORS(CUEMU_ALIGNED_QUADRUPLES)

#undef CUEMU_VECTOR
#undef CUEMU_VECTOR_FAMILY
#undef CUEMU_ALIGNED_QUADRUPLES

#if defined(__cplusplus) && __cplusplus >= 201103L
#define CUEMU_CONSTEXPR constexpr
#else
#define CUEMU_CONSTEXPR
#endif

typedef struct dim3 {
    unsigned int x, y, z;
#ifdef __cplusplus
    __host__ __device__ CUEMU_CONSTEXPR dim3(unsigned int width = 1, unsigned int height = 1,
                                             unsigned int depth = 1)
        : x(width), y(height), z(depth)
    {
    }

    __host__ __device__ CUEMU_CONSTEXPR dim3(uint3 size) : x(size.x), y(size.y), z(size.z)
    {
    }

#if __cplusplus >= 201103L
    __host__ __device__ constexpr operator uint3() const
    {
        return uint3{x, y, z};
    }
#else
    __host__ __device__ operator uint3() const
    {
        const uint3 size = {x, y, z};
        return size;
    }
#endif
#endif
} dim3;

#endif
