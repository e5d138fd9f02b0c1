/* Half-precision numbers. Host code has the types, conversions and arithmetic too. */
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__

#include "vector_functions.h"

typedef struct __align__(2) __half_raw
{
    unsigned short x;
}
__half_raw;

typedef struct __align__(4) __half2_raw
{
    unsigned short x, y;
}
__half2_raw;

#ifdef __cplusplus
extern "C++" {
#include "cuemu_cxx/half.h"
#include "cuemu_cxx/half_pair.h"
#ifdef __CUDA__
#include "cuemu_device/half_calls.h"
#endif
}
#endif

#endif
