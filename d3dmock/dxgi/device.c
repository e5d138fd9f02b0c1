#include "dxgi/device.h"

#include "com/private_data.h"
#include "dxgi/answer.h"

enum { USUAL_FRAME_LATENCY = 3, MOST_FRAME_LATENCY = 16, MOST_THREAD_PRIORITY = 7 };

const struct com_class dxgi_device_class = {.name = "Direct3D 10 or 11 device"};

HRESULT dxgi_device_check(const struct dxgi_device *device)
{
    REQUIRE_OR(DXGI_ERROR_DEVICE_REMOVED, device->object.graphics.health == DEVICE_WELL,
               "the device has been removed");
    return S_OK;
}

static HRESULT device_GetAdapter(struct com_object *self, IDXGIAdapter **adapter)
{
    return ANSWER(adapter, COM_SHARE(IDXGIAdapter, self->parent));
}

static HRESULT device_CreateSurface(struct com_object *self, const DXGI_SURFACE_DESC *desc,
                                    UINT count, DXGI_USAGE usage,
                                    const DXGI_SHARED_RESOURCE *shared, IDXGISurface **surfaces)
{
    struct dxgi_device *device = (struct dxgi_device *)self;

    REQUIRE_OR(E_INVALIDARG, desc && surfaces, "the description or the output pointer is NULL");
    REQUIRE_OR(E_INVALIDARG, !shared, "open a shared resource with OpenSharedResource");
    for (UINT i = 0; i < count; i++) {
        struct com_object *texture;
        const HRESULT result = device->renderer->create_surface(
            device, self, desc, usage & ~(UINT)DXGI_USAGE_BACK_BUFFER, &texture);

        if (FAILED(result)) {
            while (i-- > 0) {
                com_Release(com_from_pointer(surfaces[i], NULL, "a surface"));
                surfaces[i] = NULL;
            }
            return result;
        }
        surfaces[i] = COM_SHARE(IDXGISurface, texture);
        com_drop(texture);
    }
    return S_OK;
}

static HRESULT device_QueryResourceResidency(struct com_object *self UNUSED,
                                             IUnknown *const *resources, DXGI_RESIDENCY *residency,
                                             UINT count)
{
    REQUIRE_OR(E_INVALIDARG, resources && residency, "an array is NULL");
    for (UINT i = 0; i < count; i++) {
        if (!com_from_pointer(resources[i], NULL, "a resource"))
            return E_INVALIDARG;
        residency[i] = DXGI_RESIDENCY_FULLY_RESIDENT;
    }
    return S_OK;
}

static HRESULT device_SetGPUThreadPriority(struct com_object *self, INT priority)
{
    REQUIRE_OR(E_INVALIDARG, priority >= -MOST_THREAD_PRIORITY && priority <= MOST_THREAD_PRIORITY,
               "the priority is %d, not from -7 to 7", priority);
    ((struct dxgi_device *)self)->thread_priority = priority;
    return S_OK;
}

static HRESULT device_GetGPUThreadPriority(struct com_object *self, INT *priority)
{
    return ANSWER_OR(E_POINTER, priority, ((struct dxgi_device *)self)->thread_priority);
}

static HRESULT device_SetMaximumFrameLatency(struct com_object *self, UINT latency)
{
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, latency <= MOST_FRAME_LATENCY,
               "the latency is %u frames, but the most is %d", latency, MOST_FRAME_LATENCY);
    ((struct dxgi_device *)self)->frame_latency = latency;
    return S_OK;
}

static HRESULT device_GetMaximumFrameLatency(struct com_object *self, UINT *latency)
{
    const UINT chosen = ((struct dxgi_device *)self)->frame_latency;

    return ANSWER_OR(DXGI_ERROR_INVALID_CALL, latency, chosen ? chosen : USUAL_FRAME_LATENCY);
}

const struct IDXGIDevice2_methods dxgi_device_methods = {
    DXGI_OBJECT_SLOTS,
    .GetAdapter = device_GetAdapter,
    .CreateSurface = device_CreateSurface,
    .QueryResourceResidency = device_QueryResourceResidency,
    .SetGPUThreadPriority = device_SetGPUThreadPriority,
    .GetGPUThreadPriority = device_GetGPUThreadPriority,
    .SetMaximumFrameLatency = device_SetMaximumFrameLatency,
    .GetMaximumFrameLatency = device_GetMaximumFrameLatency,
};
