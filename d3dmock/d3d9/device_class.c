#include "d3d9/device_class.h"

#include "d3d9/declaration.h"
#include "d3d9/device_methods.h"
#include "d3d9/palette.h"
#include "d3d9/reset.h"

enum {
    VERTEX_PROCESSING = D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_MIXED_VERTEXPROCESSING |
                        D3DCREATE_SOFTWARE_VERTEXPROCESSING,
};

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
    .inert = {.EvictManagedResources = true, .SetCursorPosition = true},
#define METHOD(name) .name = device9_##name,
#include "d3d9/device_methods.def"
#undef METHOD
};

COM_STATIC_CLASS(device9_class) = {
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

    TRY_RESULT(behavior_check(flags));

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
