/* What is bound to a device. Every kind of binding is a bank of slots, and all are handled alike.
 */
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

/* A call that sets `count` slots from `first`. Any of the arrays may be NULL. */
struct slot_request {
    enum bank bank;
    UINT first, count;
    void *const *pointers;
    const UINT *offsets, *extents;
    bool clears_the_rest;
};

struct device;

/*
 * A bad slot or pointer changes nothing. An object that cannot go in its slot leaves it empty, as
 * in Direct3D, with the reason noted. Binding an output takes its resource out of all other slots.
 */
enum status pipeline_bind(struct device *device, const struct slot_request *request);
/* An empty binding for any slot that is not in use. */
struct binding pipeline_binding(const struct pipeline *pipeline, enum bank bank, UINT slot);
UINT bank_slot_count(enum bank bank);

void pipeline_unbind(struct pipeline *pipeline, const struct com_object *object);
void pipeline_unbind_target(struct pipeline *pipeline, const struct com_object *texture);
/* Drops and frees everything, and sets the defaults. */
void pipeline_reset(struct pipeline *pipeline);

/* The resource that a bound buffer or view stands for. NULL for anything else. */
struct resource1x *binding_resource(const struct binding *binding);
