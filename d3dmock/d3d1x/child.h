/* What all the objects that a device makes have in common. */
#pragma once

#include "com/private_data.h"
#include "d3d1x/device.h"

/* A child with only a private reference, the caller's. NULL when memory runs out. */
void *child_create(const struct com_class *class, struct device *device);
/* The face of `child` that matches the face of `self` now being called, with a new reference. */
void *child_share(const struct com_object *self, struct com_object *child);
/* The child behind a caller's pointer. It must belong to `device`. */
enum status child_find(const struct device *device, const void *pointer,
                       const struct com_class *class, const char *role, struct com_object **child);

/* Every Create method starts by clearing its output and checking the device. */
enum status creation_begin(const struct com_object *self, object_out output);
/* Gives away `child`, which is NULL on failure. With no output, it was a test: S_FALSE. */
HRESULT creation_end(const struct com_object *self, enum status status, struct com_object *child,
                     object_out output);

void child_GetDevice(struct com_object *self, object_out device);
#define CHILD_SLOTS COM_PRIVATE_DATA_SLOTS, .GetDevice = child_GetDevice

/* Direct3D 10 takes a released view, sampler or predicate out of the pipeline. */
void child_unbind_in_10(struct com_object *self);

/* Copies a description out for a GetDesc that has no result. */
void desc_give(void *output, const void *desc, size_t size);
