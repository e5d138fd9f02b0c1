/* Locking. `resource` is a buffer, a surface, a texture or a level of one. */
#pragma once

#include "d3d9/resources.h"

HRESULT lock9_rect(struct resource9 *resource, uint32_t index, D3DLOCKED_RECT *locked,
                   const RECT *rect, DWORD flags);
HRESULT lock9_box(struct resource9 *resource, uint32_t index, D3DLOCKED_BOX *locked,
                  const D3DBOX *region, DWORD flags);
/* A size of 0 is the rest of the buffer. */
HRESULT lock9_bytes(struct resource9 *buffer, UINT offset, UINT size, void **data, DWORD flags);
HRESULT lock9_release(struct resource9 *resource, uint32_t index);
