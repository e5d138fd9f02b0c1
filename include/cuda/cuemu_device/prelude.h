/* Everything that a .cu file has without including it. Part of cuda_runtime.h. */
#pragma once

#if __cplusplus < 201103L
#error "cuemu's device headers need -std=c++11 or later"
#endif

#include "../device_launch_parameters.h"

#include "atomics.h"
#include "float_intrinsics.h"
#include "integer_intrinsics.h"
#include "packed_intrinsics.h"
#include "surfaces.h"
#include "textures.h"
#include "warps.h"

/* These come before the C++ library, whose using-declarations then put them in std as well. */
#include "c_library.h"
#include "math_standard.h"

/* nvcc includes these, and programs rely on it. */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>

#include "math_extras.h"

/* The other half of a <<<>>> launch; clang finds it by name. */
extern "C" unsigned
    __cuemu_push_call_configuration(dim3, dim3, size_t,
                                    cudaStream_t) asm("__cudaPushCallConfiguration");

static inline unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes = 0,
                                                   cudaStream_t stream = 0)
{
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
    if (!stream)
        stream = cudaStreamPerThread;
#endif
    return __cuemu_push_call_configuration(grid, block, sharedBytes, stream);
}
