/* The state of a device, which its Direct3D 10 and Direct3D 11 faces share. */
#pragma once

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

/* `self` is a device, its context or any of its children. */
static inline struct device *device_of(const struct com_object *self)
{
    return CONTAINER_OF(self->graphics.device, struct device, dxgi.object.graphics);
}

static inline bool called_as_10(const struct com_object *self)
{
    return self->called_as == GRAPHICS_D3D10;
}

/* Whether this thread is between ID3D10Multithread's Enter and Leave. */
bool device_is_entered(const struct device *device);
/* Waits while another one is. */
void device_await_turn(const struct device *device);
/* Starts any use of the immediate context. */
struct device *context_enter(const struct com_object *self);
/* Fails with STATUS_NO_DEVICE once the device has been removed. */
enum status device_check(const struct device *device);

HRESULT result_from_status(enum status status);
/* For a method with no result. Direct3D drops a bad call in silence; this warns, and gives false.
 */
bool conclude(enum status status);
