/* Draws and dispatches. They read what is bound and mark what they would write, but run nothing. */
#pragma once

#include "d3d1x/device.h"

void context_Draw(struct com_object *self, UINT count, UINT first);
void context_DrawInstanced(struct com_object *self, UINT count, UINT instances, UINT first,
                           UINT first_instance);
void context_DrawIndexed(struct com_object *self, UINT count, UINT first, INT base);
void context_DrawIndexedInstanced(struct com_object *self, UINT count, UINT instances, UINT first,
                                  INT base, UINT first_instance);
void context_DrawAuto(struct com_object *self);
void context_DrawInstancedIndirect(struct com_object *self, ID3D11Buffer *arguments, UINT offset);
void context_DrawIndexedInstancedIndirect(struct com_object *self, ID3D11Buffer *arguments,
                                          UINT offset);
void context_Dispatch(struct com_object *self, UINT x, UINT y, UINT z);
void context_DispatchIndirect(struct com_object *self, ID3D11Buffer *arguments, UINT offset);
