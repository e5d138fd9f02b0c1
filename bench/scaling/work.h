/* Pieces of work that come in a usual size, and in one ten times as large. */
#pragma once

#define COBJMACROS
#include "timing.h"

#include <cuda.h>
#include <cuda_d3d11_interop.h>
#include <cuda_d3d9_interop.h>
#include <cuemu/cuemu.h>
#include <d3d11.h>
#include <d3d9.h>

struct size {
    unsigned count, width, height;
};

/* `run` does the work once, between start_clock and stop_clock, and verifies it. */
struct work {
    const char *name;
    void (*run)(struct size size);
};

extern const struct work counted_work[], image_work[]; /* each ends with an empty row */

extern IDirect3DDevice9 *device9;
extern ID3D11Device *device11;
extern ID3D11DeviceContext *context11;

void start_clock(void);
void stop_clock(void);

#define VERIFY(condition) \
    ((condition) ? (void)0 : give_up("%s is false: %s", #condition, cuemu_last_reason()))
