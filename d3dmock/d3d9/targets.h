/* Render targets and the depth buffer. */
#pragma once

#include "d3d9/device.h"

/* Binding target 0 also opens the viewport and the scissor rectangle to all of it. */
void device9_bind_target(struct device9 *device, DWORD index, struct com_object *surface);
