/* Map and Unmap, as Direct3D 10, Direct3D 11 and DXGI each spell them. */
#pragma once

#include "d3d1x/device.h"

HRESULT context_Map(struct com_object *self, ID3D11Resource *pointer, UINT index, D3D11_MAP type,
                    UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped);
void context_Unmap(struct com_object *self, ID3D11Resource *pointer, UINT index);

HRESULT buffer_Map(struct com_object *self, D3D10_MAP type, UINT flags, void **data);
HRESULT texture1d_Map(struct com_object *self, UINT index, D3D10_MAP type, UINT flags, void **data);
HRESULT texture2d_Map(struct com_object *self, UINT index, D3D10_MAP type, UINT flags,
                      D3D10_MAPPED_TEXTURE2D *mapped);
HRESULT texture3d_Map(struct com_object *self, UINT index, D3D10_MAP type, UINT flags,
                      D3D10_MAPPED_TEXTURE3D *mapped);
void buffer_Unmap(struct com_object *self);
void texture_Unmap(struct com_object *self, UINT index);

HRESULT surface_Map(struct com_object *self, DXGI_MAPPED_RECT *mapped, UINT flags);
HRESULT surface_Unmap(struct com_object *self);
