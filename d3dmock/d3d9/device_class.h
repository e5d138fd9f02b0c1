/* IDirect3DDevice9 and IDirect3DDevice9Ex: the table of slots, creation and destruction. */
#pragma once

#include "d3d9/result.h"

HRESULT device9_create(struct com_object *factory, bool is_ex,
                       const D3DDEVICE_CREATION_PARAMETERS *creation,
                       D3DPRESENT_PARAMETERS *parameters, IDirect3DDevice9 **created);
