/* The classes of buffers and textures. */
#pragma once

#include "d3d1x/resource.h"

EITHER(buffer_desc, BUFFER_DESC); /* Direct3D 11 adds a last member */
EITHER_ALIKE(texture1d_desc, TEXTURE1D_DESC);
EITHER_ALIKE(texture2d_desc, TEXTURE2D_DESC);
EITHER_ALIKE(texture3d_desc, TEXTURE3D_DESC);

extern const struct com_class buffer_class;

/* A new object over `contents`, which it retains. The caller has its only, private, reference. */
enum status resource1x_wrap(struct device *device, const struct traits *traits,
                            struct resource *contents, struct com_object **created);
