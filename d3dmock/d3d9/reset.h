/* Giving a device its implicit surfaces and first state, at creation and again at Reset. */
#pragma once

#include "d3d9/device.h"

/* Completes `parameters` for the caller, as Reset does. */
HRESULT device9_start(struct device9 *device, D3DPRESENT_PARAMETERS *parameters);
/* Drops the targets, everything that the state holds, and any state block being recorded. */
void device9_unbind_all(struct device9 *device);
