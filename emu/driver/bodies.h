/* The bodies of the driver's calls. The runtime uses them too, wherever it means the same. */
#pragma once

#include "driver/entry.h"

#include <cudaD3D10.h>
#include <cudaD3D11.h>
#include <cudaD3D9.h>

#define WITHOUT_ALIASES
#define ROW(symbol, name, body, since, traits, ...) enum status body(CALL_PARAMETERS(__VA_ARGS__));
#include "driver/rows.def"
