/* The methods that fill a view with one value. */
#pragma once

#include "d3d1x/device.h"

void context_ClearRenderTargetView(struct com_object *self, object_in view, const FLOAT color[4]);
void context_ClearDepthStencilView(struct com_object *self, object_in view, UINT flags, FLOAT depth,
                                   UINT8 stencil);
void context_ClearUnorderedAccessViewFloat(struct com_object *self, object_in view,
                                           const FLOAT values[4]);
void context_ClearUnorderedAccessViewUint(struct com_object *self, object_in view,
                                          const UINT values[4]);
void context_ClearView(struct com_object *self, object_in view, const FLOAT color[4],
                       const RECT *rectangles, UINT count);
