#include "d3d1x/multithread.h"

#include "base/lock.h"

/* Without protection there is no lock to take. */
static void multithread_Enter(struct com_object *self)
{
    struct device *device = device_of(self);

    if (!self->graphics.device->is_thread_safe)
        return;
    device_await_turn(device);
    device->entrant = pthread_self();
    device->entry_depth++;
}

static void multithread_Leave(struct com_object *self)
{
    struct device *device = device_of(self);

    if (device_is_entered(device)) {
        device->entry_depth--;
        lock_notify();
    } else if (self->graphics.device->is_thread_safe) {
        conclude(fail(STATUS_NOT_PERMITTED, "this thread has not called Enter"));
    }
}

static BOOL multithread_GetMultithreadProtected(struct com_object *self)
{
    return self->graphics.device->is_thread_safe;
}

static BOOL multithread_SetMultithreadProtected(struct com_object *self, BOOL protects)
{
    const BOOL previous = multithread_GetMultithreadProtected(self);

    self->graphics.device->is_thread_safe = protects;
    return previous;
}

#define MULTITHREAD_SLOTS                                           \
    .Enter = multithread_Enter, .Leave = multithread_Leave,         \
    .SetMultithreadProtected = multithread_SetMultithreadProtected, \
    .GetMultithreadProtected = multithread_GetMultithreadProtected

const struct ID3D10Multithread_methods multithread10_methods = {MULTITHREAD_SLOTS};
const struct ID3D11Multithread_methods multithread11_methods = {MULTITHREAD_SLOTS};
