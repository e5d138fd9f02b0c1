/* What is bound to a device. Each kind of binding is a bank of slots, and all are alike. */
#pragma once

#include "com/com.h"

enum stage { STAGE_VS, STAGE_HS, STAGE_DS, STAGE_GS, STAGE_PS, STAGE_CS, STAGE_COUNT };

enum bank {
    BANK_TARGETS,
    BANK_DEPTH,
    BANK_PIXEL_UNORDERED,
    BANK_COMPUTE_UNORDERED,
    BANK_STREAM_OUTPUT,
    BANK_OUTPUT_COUNT,
    BANK_LAYOUT = BANK_OUTPUT_COUNT,
    BANK_VERTICES,
    BANK_INDICES,
    BANK_RASTERIZER,
    BANK_BLEND,
    BANK_DEPTH_STATE,
    BANK_PREDICATE,
    /* Add a stage to each of these. */
    BANK_SHADER,
    BANK_CONSTANTS = BANK_SHADER + STAGE_COUNT,
    BANK_VIEWS = BANK_CONSTANTS + STAGE_COUNT,
    BANK_SAMPLERS = BANK_VIEWS + STAGE_COUNT,
    BANK_COUNT = BANK_SAMPLERS + STAGE_COUNT,
};

enum { MOST_VIEWPORTS = D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE };

struct binding {
    struct com_object *object;
    UINT offset; /* in bytes, or for a constant buffer in constants */
    UINT extent; /* a vertex stride, an index format, or a count of constants */
};

struct pipeline {
    struct slots {
        UINT used; /* the rest are empty, and not allocated */
        struct binding *at;
    } banks[BANK_COUNT];
    D3D11_PRIMITIVE_TOPOLOGY topology;
    FLOAT blend_factor[4];
    UINT sample_mask, stencil_reference;
    BOOL predicate_value;
    UINT viewport_count, scissor_count;
    D3D11_VIEWPORT viewports[MOST_VIEWPORTS];
    RECT scissors[MOST_VIEWPORTS];
};

/* An empty binding for any slot that is not in use. */
struct binding pipeline_binding(const struct pipeline *pipeline, enum bank bank, UINT slot);
void binding_clear(struct binding *binding);
/* Takes the object out of every slot. */
void pipeline_unbind(struct pipeline *pipeline, const struct com_object *object);
/* Drops and frees everything, and sets the defaults. */
void pipeline_reset(struct pipeline *pipeline);
