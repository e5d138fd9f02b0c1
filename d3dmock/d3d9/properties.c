/* What a device says about itself, and its settings that are no part of the state. */
#include "d3d9/device_methods.h"

enum { MOST_FRAME_LATENCY = 30, MOST_THREAD_PRIORITY = 7, MEGABYTE = 1 << 20 };

HRESULT device9_GetDirect3D(struct com_object *self, IDirect3D9 **factory)
{
    return GIVE(factory, COM_SHARE(IDirect3D9, self->parent));
}

HRESULT device9_GetDeviceCaps(struct com_object *self, D3DCAPS9 *caps)
{
    const struct device9 *device = device9_use(self);

    return GIVE(caps, caps9_describe(device->creation.AdapterOrdinal, device->creation.DeviceType,
                                     device->is_ex));
}

HRESULT device9_GetCreationParameters(struct com_object *self,
                                      D3DDEVICE_CREATION_PARAMETERS *creation)
{
    return GIVE(creation, device9_use(self)->creation);
}

/* Direct3D 9Ex virtualises video memory, and its figure does not fall as resources are made. */
UINT device9_GetAvailableTextureMem(struct com_object *self)
{
    const uint64_t countable = min_u64(adapter_total_bytes(), UINT32_MAX);
    const uint64_t used = device9_use(self)->is_ex ? 0 : self->graphics.adapter->used_bytes;

    return (UINT)((countable - min_u64(used, countable)) / MEGABYTE * MEGABYTE);
}

/* Nothing is ever evicted. */
HRESULT device9_CheckResourceResidency(struct com_object *self, IDirect3DResource9 **resources,
                                       UINT32 count)
{
    struct device9 *device = device9_use(self);

    if (count > 0)
        TRY_RESULT(result9_given(resources, "the array of resources"));
    for (UINT32 i = 0; i < count; i++) {
        if (!device9_find_child(device, resources[i], &IID_IDirect3DResource9, "a resource"))
            return D3DERR_INVALIDCALL;
    }
    return device9_check_health(device);
}

HRESULT device9_SetGPUThreadPriority(struct com_object *self, INT priority)
{
    if (priority < -MOST_THREAD_PRIORITY || priority > MOST_THREAD_PRIORITY)
        return INVALID_CALL("the priority is %d, outside -%d to %d", priority, MOST_THREAD_PRIORITY,
                            MOST_THREAD_PRIORITY);
    device9_use(self)->thread_priority = priority;
    return D3D_OK;
}

HRESULT device9_GetGPUThreadPriority(struct com_object *self, INT *priority)
{
    return GIVE(priority, device9_use(self)->thread_priority);
}

HRESULT device9_SetMaximumFrameLatency(struct com_object *self, UINT latency)
{
    TRY_RESULT(result9_in_range(latency, MOST_FRAME_LATENCY + 1, "frame latency"));
    device9_use(self)->frame_latency = latency ? latency : USUAL_FRAME_LATENCY;
    return D3D_OK;
}

HRESULT device9_GetMaximumFrameLatency(struct com_object *self, UINT *latency)
{
    return GIVE(latency, device9_use(self)->frame_latency);
}

HRESULT device9_SetSoftwareVertexProcessing(struct com_object *self, BOOL is_software)
{
    struct device9 *device = device9_use(self);

    if (!(device->creation.BehaviorFlags & D3DCREATE_MIXED_VERTEXPROCESSING) &&
        !is_software != !device->uses_software_vertices)
        return INVALID_CALL("only a device made with D3DCREATE_MIXED_VERTEXPROCESSING can switch");
    device->uses_software_vertices = is_software != FALSE;
    return D3D_OK;
}

BOOL device9_GetSoftwareVertexProcessing(struct com_object *self)
{
    return device9_use(self)->uses_software_vertices;
}
