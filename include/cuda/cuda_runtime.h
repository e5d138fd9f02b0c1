/* The runtime API with its C++ overloads and, in a .cu file, everything that device code calls. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "channel_descriptor.h"
#include "cuda_runtime_api.h"
#include "driver_functions.h"
#include "vector_functions.h"

#ifdef __cplusplus
extern "C++" {
#include "cuemu_cxx/overloads.h"
#include "cuemu_cxx/references.h"
}
#endif

#ifdef __CUDA__
#include "cuemu_device/prelude.h"
#endif

#endif
