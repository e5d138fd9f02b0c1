#include "d3d1x/device.h"

#include "base/lock.h"
#include "report/finding.h"
#include "resource/host.h"

bool device_is_entered(const struct device *device)
{
    return device->entry_depth > 0 && pthread_equal(device->entrant, pthread_self());
}

void device_await_turn(const struct device *device)
{
    while (device->entry_depth > 0 && !device_is_entered(device) && !host_is_replaying())
        lock_wait(NULL);
}

struct device *context_enter(const struct com_object *self)
{
    struct device *device = device_of(self);

    device_await_turn(device);
    graphics_use_context(&device->dxgi.object.graphics);
    return device;
}

enum status device_check(const struct device *device)
{
    return FAILED(dxgi_device_check(&device->dxgi)) ? STATUS_NO_DEVICE : STATUS_OK;
}

HRESULT result_from_status(enum status status)
{
    switch (status) {
    case STATUS_OK:
        return S_OK;
    case STATUS_OUT_OF_MEMORY:
        return E_OUTOFMEMORY;
    case STATUS_NO_DEVICE:
        return DXGI_ERROR_DEVICE_REMOVED;
    default:
        return E_INVALIDARG;
    }
}

bool conclude(enum status status)
{
    if (status == STATUS_OK)
        return true;
    com_note_refusal();
    /* Neither a removed device nor a predicate is the caller's mistake. */
    if (status != STATUS_NO_DEVICE && status != STATUS_NOT_READY)
        finding_report(FINDING_D3D_CALL_DROPPED, NULL, "%s is dropped: %s", site_current_call(),
                       reason_get());
    return false;
}
