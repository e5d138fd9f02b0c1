/* Shaders, whose code is never read, and input layouts. */
#pragma once

#include "d3d1x/child.h"

EITHER_ALIKE(input_elements, INPUT_ELEMENT_DESC);

/* What a layout reads of each vertex in one buffer. `end` is 0 for a slot that it leaves alone. */
struct slot_use {
    UINT begin, end;
    bool is_per_instance;
    UINT step_rate;
};

struct input_layout {
    struct com_object object;
    struct slot_use slots[D3D11_IA_VERTEX_INPUT_RESOURCE_SLOT_COUNT];
};

extern const struct com_class input_layout_class;
extern const struct com_class *const shader_classes[STAGE_COUNT];

HRESULT shader_create(struct com_object *self, enum stage stage, const void *code, SIZE_T size,
                      const ID3D11ClassLinkage *linkage, object_out shader);
HRESULT device_CreateInputLayout(struct com_object *self, input_elements_in elements, UINT count,
                                 const void *code, SIZE_T size, object_out layout);
