/* Short names for the types that registers hold, and helpers for their bits. */
#pragma once

#include "base/float_bits.h"

#include <string.h>

/* Copies of instrumented code take minutes to compile, and test nothing more. */
#ifdef SANITIZED
#define ALWAYS_INLINE static inline
#define UNROLLED
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")
#endif

typedef uint32_t u32;
typedef int32_t s32;
typedef uint64_t u64;
typedef int64_t s64;
typedef float f32;
typedef double f64;

#define F32_SIGN 0x80000000U
#define F32_INFINITY 0x7f800000U
#define F32_NAN 0x7fffffffU /* the only NaN that single-precision arithmetic gives */
#define F32_ONE 0x3f800000U
#define F64_SIGN 0x8000000000000000U
#define F64_INFINITY 0x7ff0000000000000U
#define F64_QUIET 0x0008000000000000U
#define F64_NAN 0xfff8000000000000U
#define F64_ONE 0x3ff0000000000000U

ALWAYS_INLINE u64 low_bits(unsigned count)
{
    return count >= 64 ? UINT64_MAX : ((u64)1 << count) - 1;
}

ALWAYS_INLINE s64 sign_extend(u64 bits, unsigned count)
{
    return (s64)(bits << (64 - count)) >> (64 - count);
}

ALWAYS_INLINE unsigned lowest_bit(u32 bits)
{
    return (unsigned)__builtin_ctz(bits);
}

ALWAYS_INLINE unsigned bit_count(u32 bits)
{
    return (unsigned)__builtin_popcount(bits);
}
