/* The life of a device, and what it says about itself. */
#include "d3d9/device.h"

#include "d3d9/declaration.h"
#include "d3d9/palette.h"
#include "d3d9/reset.h"
#include "d3d9/swap_chain.h"

enum {
    VERTEX_PROCESSING = D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_MIXED_VERTEXPROCESSING |
                        D3DCREATE_SOFTWARE_VERTEXPROCESSING,
    USUAL_FRAME_LATENCY = 3,
    MOST_FRAME_LATENCY = 30,
    MOST_THREAD_PRIORITY = 7,
    MEGABYTE = 1 << 20,
};

void *device9_find_child(struct device9 *device, const void *pointer, const IID *iid,
                         const char *role)
{
    struct com_object *child = com_from_interface(pointer, iid, role);

    if (!child || device9_of(child) == device)
        return child;
    reason_set("%s, %s, belongs to another device", role,
               SUBJECT(graphics_subject(&child->graphics)));
    return NULL;
}

HRESULT device9_find_optional(struct device9 *device, const void *pointer, const IID *iid,
                              const char *role, struct com_object **child)
{
    *child = pointer ? device9_find_child(device, pointer, iid, role) : NULL;
    return pointer && !*child ? D3DERR_INVALIDCALL : D3D_OK;
}

HRESULT device9_check_health(const struct device9 *device)
{
    if (device->object.graphics.is_dead)
        return INVALID_CALL("the device was released too often, and is gone");
    if (device->object.graphics.health == DEVICE_WELL)
        return D3D_OK;
    if (device->is_ex)
        return com_fail(D3DERR_DEVICEREMOVED, "the device was removed; create a new one");
    return com_fail(D3DERR_DEVICELOST, "the device is lost; call TestCooperativeLevel until it "
                                       "gives D3DERR_DEVICENOTRESET, then Reset");
}

HRESULT child9_GetDevice(struct com_object *self, IDirect3DDevice9 **device)
{
    REQUIRE(GIVE(device, NULL));
    if (self->parent->graphics.is_dead)
        return device9_check_health(device9_of(self));
    return GIVE(device, COM_SHARE(IDirect3DDevice9, self->parent));
}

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
        REQUIRE(result9_given(resources, "the array of resources"));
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
    REQUIRE(result9_in_range(latency, MOST_FRAME_LATENCY + 1, "frame latency"));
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

static bool device_offers(struct com_object *self, const IID *iid)
{
    return ((struct device9 *)self)->is_ex || !IsEqualGUID(iid, &IID_IDirect3DDevice9Ex);
}

static void device_destroy(struct com_object *self)
{
    struct device9 *device = (struct device9 *)self;

    device9_unbind_all(device);
    com_drop(device->automatic_depth);
    com_drop((struct com_object *)device->swap_chain);
    declarations9_drop(device->fvf_declarations);
    palettes9_free(device->palettes);
}

static const struct IDirect3DDevice9Ex_methods device_methods = {
    .inert = {.EvictManagedResources = true,
              .SetCursorPosition = true,
              .SetDialogBoxMode = true,
              .WaitForVBlank = true},
#define METHOD(name) .name = device9_##name,
#include "d3d9/device_methods.def"
#undef METHOD
};

COM_CLASS(device9_class) = {
    .name = "Direct3D 9 device",
    .size = sizeof(struct device9),
    .faces = {COM_FACE(IDirect3DDevice9Ex, &device_methods)},
    .offers = device_offers,
    .destroy = device_destroy,
};

static HRESULT behavior_check(DWORD flags)
{
    if (__builtin_popcount(flags & VERTEX_PROCESSING) != 1)
        return INVALID_CALL("the flags, %#x, must choose exactly one of hardware, mixed and "
                            "software vertex processing",
                            flags);
    if ((flags & D3DCREATE_PUREDEVICE) && !(flags & D3DCREATE_HARDWARE_VERTEXPROCESSING))
        return INVALID_CALL("D3DCREATE_PUREDEVICE needs D3DCREATE_HARDWARE_VERTEXPROCESSING");
    return D3D_OK;
}

/* CUDA's programming guide sets both conditions. */
static const char *cuda_objection(const D3DDEVICE_CREATION_PARAMETERS *creation)
{
    if (creation->DeviceType != D3DDEVTYPE_HAL)
        return "its type is not D3DDEVTYPE_HAL";
    if (!(creation->BehaviorFlags & D3DCREATE_HARDWARE_VERTEXPROCESSING))
        return "it was created without D3DCREATE_HARDWARE_VERTEXPROCESSING";
    return NULL;
}

HRESULT device9_create(struct com_object *factory, bool is_ex,
                       const D3DDEVICE_CREATION_PARAMETERS *creation,
                       D3DPRESENT_PARAMETERS *parameters, IDirect3DDevice9 **created)
{
    const DWORD flags = creation->BehaviorFlags;

    REQUIRE(behavior_check(flags));

    struct device9 *device = com_create(&device9_class, factory);
    if (!device)
        return E_OUTOFMEMORY;
    device->object.graphics.role = ROLE_DEVICE;
    device->object.graphics.adapter = adapter_at(creation->AdapterOrdinal);
    device->object.graphics.ineligibility = cuda_objection(creation);
    device->object.graphics.is_thread_safe = flags & D3DCREATE_MULTITHREADED;
    device->is_ex = is_ex;
    device->creation = *creation;
    device->uses_software_vertices = (flags & D3DCREATE_SOFTWARE_VERTEXPROCESSING) != 0;
    device->frame_latency = USUAL_FRAME_LATENCY;
    for (size_t i = 0; i < ARRAY_SIZE(device->gamma.red); i++)
        device->gamma.red[i] = device->gamma.green[i] = device->gamma.blue[i] = (WORD)(i * 257);

    const HRESULT result = device9_start(device, parameters);
    if (FAILED(result))
        com_Release(&device->object);
    else
        *created = COM_POINTER(IDirect3DDevice9, &device->object);
    return result;
}
