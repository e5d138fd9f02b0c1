#include "d3d9/reset.h"

#include "d3d9/defaults.h"
#include "d3d9/device_methods.h"
#include "d3d9/display.h"
#include "d3d9/swap_chain.h"
#include "d3d9/targets.h"
#include "resource/access.h"

static void targets_unbind(struct device9 *device)
{
    for (size_t i = 0; i < RENDER_TARGET_COUNT; i++)
        com_assign(&device->targets[i], NULL);
    com_assign(&device->depth, NULL);
}

void device9_unbind_all(struct device9 *device)
{
    targets_unbind(device);
    state9_clear(&device->state);
    com_drop((struct com_object *)device->recording);
    device->recording = NULL;
}

static HRESULT automatic_depth_create(struct device9 *device, const D3DPRESENT_PARAMETERS *complete,
                                      struct com_object **depth)
{
    struct recipe9 recipe = recipe9_from_presentation(complete);

    if (!complete->EnableAutoDepthStencil)
        return D3D_OK;
    recipe.usage = D3DUSAGE_DEPTHSTENCIL;
    recipe.format = complete->AutoDepthStencilFormat;
    recipe.is_lockable = surface9_depth_is_lockable(recipe.format);
    return resource9_create(device, &surface9_class, &recipe, NULL, depth);
}

/* Direct3D 9Ex keeps its state across Reset, even the viewport's depth range. */
static void state_restart(struct device9 *device, bool keeps_state)
{
    D3DVIEWPORT9 *viewport = &device->state.values.viewport;

    if (keeps_state) {
        targets_unbind(device);
    } else {
        device9_unbind_all(device);
        values9_set_defaults(&device->state.values, device->automatic_depth != NULL);
        device->clip_status = (D3DCLIPSTATUS9){.ClipIntersection = UINT32_MAX};
        device->is_in_scene = false;
    }

    const D3DVIEWPORT9 before = *viewport;
    device9_bind_target(device, 0, device->swap_chain->buffers.back[0]);
    com_assign(&device->depth, device->automatic_depth);
    viewport->MinZ = before.MinZ;
    viewport->MaxZ = before.MaxZ;
}

static HRESULT surfaces_replace(struct device9 *device, D3DPRESENT_PARAMETERS *parameters,
                                bool keeps_state)
{
    struct back_buffers9 buffers;
    struct com_object *depth = NULL;

    TRY_RESULT(back_buffers9_create(device, parameters, &buffers));

    const HRESULT result = automatic_depth_create(device, &buffers.parameters, &depth);
    if (FAILED(result)) {
        back_buffers9_drop(&buffers);
        return result;
    }
    swap_chain9_adopt(device->swap_chain, &buffers, parameters);
    com_drop(device->automatic_depth);
    device->automatic_depth = depth;
    state_restart(device, keeps_state);
    return D3D_OK;
}

HRESULT device9_start(struct device9 *device, D3DPRESENT_PARAMETERS *parameters)
{
    device->swap_chain = com_create_held(&swap_chain9_class, &device->object);
    return device->swap_chain ? surfaces_replace(device, parameters, false) : E_OUTOFMEMORY;
}

/* Microsoft's page on Reset names state blocks and extra swap chains, besides the default pool. */
static bool object_blocks_reset(const struct device9 *device, struct com_object *object)
{
    if (device9_of(object) != device || com_count(object) == 0)
        return false;
    if (object->graphics.role == ROLE_RESOURCE)
        return ((struct resource9 *)object)->recipe.pool == D3DPOOL_DEFAULT;
    return com_pointer(object, &IID_IDirect3DStateBlock9) ||
           (object->class == &swap_chain9_class && object != &device->swap_chain->object);
}

static HRESULT blockers_check(const struct device9 *device)
{
    struct graphics_object *first = NULL;
    unsigned count = 0;

    for (struct graphics_object *each = graphics_objects(); each; each = each->next) {
        if (!object_blocks_reset(device, com_from_graphics(each)))
            continue;
        if (each->role == ROLE_RESOURCE)
            resource_explain_blocking(each->resource);
        if (count++ == 0)
            first = each;
    }
    if (!first)
        return D3D_OK;
    return INVALID_CALL(
        "%s is still referenced%s; default-pool resources, back buffers, extra swap "
        "chains and state blocks must be released before Reset, and %u remain",
        SUBJECT(graphics_subject(first)),
        first->resource && first->resource->registration_count > 0 ? " and registered with CUDA"
                                                                   : "",
        count);
}

HRESULT device9_Reset(struct com_object *self, D3DPRESENT_PARAMETERS *parameters)
{
    struct device9 *device = device9_use(self);

    if (self->graphics.health == DEVICE_LOST)
        return device9_check_health(device);
    if (device->is_ex)
        return surfaces_replace(device, parameters, true);

    self->graphics.health = DEVICE_NOT_RESET;
    TRY_RESULT(blockers_check(device));
    TRY_RESULT(surfaces_replace(device, parameters, false));
    self->graphics.health = DEVICE_WELL;
    return D3D_OK;
}

HRESULT device9_ResetEx(struct com_object *self, D3DPRESENT_PARAMETERS *parameters,
                        D3DDISPLAYMODEEX *mode)
{
    TRY_RESULT(display9_check_ex(parameters, mode));
    return device9_Reset(self, parameters);
}

/* Whatever took the device has given it back by the second time that the program asks. */
HRESULT device9_TestCooperativeLevel(struct com_object *self)
{
    const struct device9 *device = device9_use(self);

    if (device->is_ex)
        return D3D_OK;
    if (self->graphics.health == DEVICE_NOT_RESET)
        return com_fail(D3DERR_DEVICENOTRESET, "the device is lost, and ready for Reset");

    const HRESULT result = device9_check_health(device);
    if (FAILED(result))
        self->graphics.health = DEVICE_NOT_RESET;
    return result;
}

HRESULT device9_CheckDeviceState(struct com_object *self, UNUSED HWND window)
{
    return device9_check_health(device9_use(self));
}
