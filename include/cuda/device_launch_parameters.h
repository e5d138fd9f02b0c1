/* threadIdx, blockIdx, blockDim, gridDim and warpSize. */
#ifndef __DEVICE_LAUNCH_PARAMETERS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__

#include "vector_types.h"

#ifdef __CUDA__
#include "cuemu_device/common.h"

/* They are variables and not macros, because programs use the same names for their own. */
#define CUEMU_AXIS(special, axis)                            \
    __declspec(property(get = __read_##axis)) unsigned axis; \
    CUEMU_DEVICE unsigned __read_##axis()                    \
    {                                                        \
        return __nvvm_read_ptx_sreg_##special##_##axis();    \
    }

#define CUEMU_BUILT_IN(name, special)                  \
    struct __cuemu_##name {                            \
        CUEMU_AXIS(special, x)                         \
        CUEMU_AXIS(special, y)                         \
        CUEMU_AXIS(special, z)                         \
        __device__ CUEMU_INLINE operator uint3() const \
        {                                              \
            return uint3{x, y, z};                     \
        }                                              \
        __device__ CUEMU_INLINE operator dim3() const  \
        {                                              \
            return dim3(x, y, z);                      \
        }                                              \
    };                                                 \
    static constexpr __cuemu_##name name = {};

CUEMU_BUILT_IN(threadIdx, tid)
CUEMU_BUILT_IN(blockIdx, ctaid)
CUEMU_BUILT_IN(blockDim, ntid)
CUEMU_BUILT_IN(gridDim, nctaid)
static constexpr int warpSize = 32;

#undef CUEMU_AXIS
#undef CUEMU_BUILT_IN

#else
/* Host files include this header so that editors know the names. */
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;
#endif

#endif
