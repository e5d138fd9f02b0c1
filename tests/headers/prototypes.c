/* Declares our functions again after NVIDIA's, so that a different signature fails to compile. */
#include <cuda.h>
#include <cuda_runtime_api.h>

#undef __cuda_cuda_h__
#undef __CUDA_RUNTIME_API_H__
#undef cuCtxCreate
#define __BUILTIN_TYPES_H__
#define CUEMU_HOST_DRIVER_API_TYPES_H
#define CUEMU_HOST_DRIVER_NAMES_H
#define CUEMU_HOST_RUNTIME_REMOVED_H
#define CUEMU_DEFAULT(value)
#define CUEMU_V2(name) name
#define CUEMU_V3(name) name
typedef size_t cuemu_size_t;

#include "../../include/cuda/cuda.h"
#include "../../include/cuda/cuda_runtime_api.h"

/* The interop headers must work beside NVIDIA's too. This leaves Direct3D's own headers out. */
#define CUEMU_LIBRARY_BUILD
#include <cudaD3D10.h>
#include <cudaD3D11.h>
#include <cudaD3D9.h>
#include <cuda_d3d10_interop.h>
#include <cuda_d3d11_interop.h>
#include <cuda_d3d9_interop.h>
