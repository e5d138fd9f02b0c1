/* Surfaces, which stand alone or are levels of a texture, and volumes, which are always levels. */
#pragma once

#include "d3d9/resources.h"

extern const struct com_class surface9_class, volume9_class;

/* One subresource of a surface, a volume or a texture, as GetDesc gives it. */
D3DSURFACE_DESC surface9_describe(const struct resource9 *resource, uint32_t index);
D3DVOLUME_DESC volume9_describe(const struct resource9 *resource, uint32_t index);

struct recipe9 surface9_recipe(UINT width, UINT height, D3DFORMAT format, DWORD usage,
                               D3DMULTISAMPLE_TYPE multisampling, DWORD quality);
bool surface9_depth_is_lockable(D3DFORMAT format);
/* Whether CreateOffscreenPlainSurface made it. */
bool surface9_is_plain(const struct resource9 *surface);

HRESULT surface9_find(struct device9 *device, IDirect3DSurface9 *pointer, const char *role,
                      struct resource9 **surface);
