/* The methods that move bytes into a resource. */
#pragma once

#include "d3d1x/device.h"

EITHER_ALIKE(box, BOX);

void context_CopyResource(struct com_object *self, object_in to, object_in from);
void context_CopySubresourceRegion(struct com_object *self, object_in to, UINT to_index, UINT x,
                                   UINT y, UINT z, object_in from, UINT from_index, box_in box);
void context_CopySubresourceRegion1(struct com_object *self, object_in to, UINT to_index, UINT x,
                                    UINT y, UINT z, object_in from, UINT from_index, box_in box,
                                    UINT flags);
void context_UpdateSubresource(struct com_object *self, object_in to, UINT index, box_in box,
                               const void *data, UINT pitch, UINT slice_pitch);
void context_UpdateSubresource1(struct com_object *self, object_in to, UINT index, box_in box,
                                const void *data, UINT pitch, UINT slice_pitch, UINT flags);
void context_ResolveSubresource(struct com_object *self, object_in to, UINT to_index,
                                object_in from, UINT from_index, DXGI_FORMAT code);
void context_GenerateMips(struct com_object *self, object_in view);
void context_CopyStructureCount(struct com_object *self, object_in to, UINT offset, object_in view);
