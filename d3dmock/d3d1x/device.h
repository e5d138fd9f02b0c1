/* A device, which has both a Direct3D 10 and a Direct3D 11 face, and what its children share. */
#pragma once

#include "com/private_data.h"
#include "d3d1x/either.h"
#include "d3d1x/pipeline.h"
#include "dxgi/answer.h"
#include "dxgi/device.h"
#include "generated/d3d1x.h"

#include <pthread.h>

/* Fails the calling function as an invalid argument, with the reason that follows. */
#define REQUIRE(condition, ...)                             \
    do {                                                    \
        if (!(condition))                                   \
            return fail(STATUS_INVALID_VALUE, __VA_ARGS__); \
    } while (0)

/* Running totals of what has been drawn, for queries. */
struct tally {
    uint64_t draws, vertices;
};

struct device {
    struct dxgi_device dxgi;
    enum graphics_api api; /* of the function that created it */
    D3D_FEATURE_LEVEL level;
    UINT flags, exception_mode, text_filter_size[2];
    struct com_object *context;
    struct pipeline pipeline;
    struct tally tally;
    struct state *states;
    pthread_t entrant; /* between ID3D10Multithread's Enter and Leave */
    unsigned entry_depth;
};

extern const struct com_class device_class, context_class;

/* `self` is a device, its context or any of its children. */
static inline struct device *device_of(const struct com_object *self)
{
    return CONTAINER_OF(self->graphics.device, struct device, dxgi.object.graphics);
}

static inline bool called_as_10(const struct com_object *self)
{
    return self->called_as == GRAPHICS_D3D10;
}

/* Starts any use of the immediate context. */
struct device *context_enter(const struct com_object *self);
/* Fails with STATUS_NO_DEVICE once the device has been removed. */
enum status device_check(const struct device *device);

HRESULT result_from_status(enum status status);
/* Ends a method that has no result. Direct3D drops a bad call in silence; this keeps the reason. */
void conclude(enum status status);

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
