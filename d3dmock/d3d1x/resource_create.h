/* The methods that create buffers and textures. */
#pragma once

#include "d3d1x/resource_faces.h"

EITHER_ALIKE(initial_data, SUBRESOURCE_DATA);

dxgi_surface_maker resource1x_create_surface;

HRESULT device_CreateBuffer(struct com_object *self, buffer_desc_in desc, initial_data_in data,
                            object_out buffer);
HRESULT device_CreateTexture1D(struct com_object *self, texture1d_desc_in desc,
                               initial_data_in data, object_out texture);
HRESULT device_CreateTexture2D(struct com_object *self, texture2d_desc_in desc,
                               initial_data_in data, object_out texture);
HRESULT device_CreateTexture3D(struct com_object *self, texture3d_desc_in desc,
                               initial_data_in data, object_out texture);
