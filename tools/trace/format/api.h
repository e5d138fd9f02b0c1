/* Every declaration that the schema describes. It compiles on Linux and under MinGW. */
#pragma once

#include <windows.h>

#include <d3d10_1.h>
#include <d3d11_4.h>
#include <d3d9.h>
#include <d3dcompiler.h>
#include <dxgi1_6.h>
#include <dxgidebug.h>

/* First, so that the handles that both APIs share go by the runtime's names. */
#include <cuda_runtime_api.h>

#include <cuda.h>
#include <cudaD3D10.h>
#include <cudaD3D11.h>
#include <cudaD3D9.h>
#include <cuda_d3d10_interop.h>
#include <cuda_d3d11_interop.h>
#include <cuda_d3d9_interop.h>
#include <cuemu/cuemu.h>

/* What the built-in calls take. */
typedef const struct trace_content *trace_content_t;
typedef struct trace_module *trace_module_t;
typedef struct trace_stand_in *trace_stand_in_t;
