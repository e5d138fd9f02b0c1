#include "rig/direct3d.h"

unsigned com_release(void *object)
{
    IUnknown *unknown = object;

    return unknown ? unknown->lpVtbl->Release(unknown) : 0;
}

unsigned com_references(void *object)
{
    IUnknown *unknown = object;

    unknown->lpVtbl->AddRef(unknown);
    return com_release(unknown);
}

struct device device_open(unsigned version, unsigned adapter, unsigned traits)
{
    static const struct direct3d *const apis[] = {&direct3d9, &direct3d10, &direct3d11};
    struct device device = {.api = apis[version - 9]};

    device.api->open(&device, adapter, traits);
    return device;
}

void device_close(struct device *device)
{
    com_release(device->swap_chain);
    if (device->context != device->com)
        com_release(device->context);
    com_release(device->com);
    com_release(device->adapter);
    *device = (struct device){0};
}
