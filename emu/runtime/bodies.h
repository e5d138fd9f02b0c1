/* The bodies of the runtime's calls. */
#pragma once

#include "driver/bodies.h"

#include <cuda_d3d10_interop.h>
#include <cuda_d3d11_interop.h>
#include <cuda_d3d9_interop.h>
#include <cuda_profiler_api.h>

#define WITHOUT_ALIASES
#define ROW(symbol, name, body, traits, ...) enum status body(CALL_PARAMETERS(__VA_ARGS__));
#include "runtime/rows.def"
