/* Which buffers and textures Direct3D agrees to create. */
#pragma once

#include "d3d1x/device.h"
#include "d3d1x/traits.h"

/* Also fills in a level count of zero. */
enum status traits_check(const struct device *device, struct traits *traits, bool has_data);
