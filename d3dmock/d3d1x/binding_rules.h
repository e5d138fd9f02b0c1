/* What may go in which slot, and what a binding pushes out of the others. */
#pragma once

#include "d3d1x/resource.h"

/* A call that sets `count` slots from `first`. Any of the arrays may be NULL. */
struct slot_request {
    enum bank bank;
    UINT first, count;
    void *const *pointers;
    const UINT *offsets, *extents;
    bool clears_the_rest;
};

/*
 * A bad slot or pointer changes nothing. An object that cannot go in its slot leaves it empty, as
 * in Direct3D, and is reported. Binding an output takes its resource out of all other slots.
 */
enum status pipeline_bind(struct device *device, const struct slot_request *request);
UINT bank_slot_count(enum bank bank);

/* Empties the slots of the first `bank_count` banks that hold `resource`, or a view of it. */
void pipeline_unbind_resource(struct pipeline *pipeline, enum bank bank_count,
                              const struct resource1x *resource);

/* The resource that a bound buffer or view stands for. NULL for anything else. */
struct resource1x *binding_resource(const struct binding *binding);
