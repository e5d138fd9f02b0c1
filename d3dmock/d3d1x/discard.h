/* The methods by which a program gives up a resource's contents. */
#pragma once

#include "d3d1x/device.h"

void context_DiscardResource(struct com_object *self, ID3D11Resource *resource);
void context_DiscardView(struct com_object *self, ID3D11View *view);
void context_DiscardView1(struct com_object *self, ID3D11View *view, const RECT *rectangles,
                          UINT count);
