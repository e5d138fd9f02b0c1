/* The device's methods that concern the screen. Most pass to its one implicit swap chain. */
#include "d3d9/device_methods.h"
#include "d3d9/swap_chain.h"

static struct com_object *implicit_chain(struct com_object *device)
{
    return &device9_use(device)->swap_chain->object;
}

static HRESULT chain_index_check(UINT index)
{
    return result9_in_range(index, 1, "implicit swap chain");
}

HRESULT device9_CreateAdditionalSwapChain(struct com_object *self,
                                          D3DPRESENT_PARAMETERS *parameters,
                                          IDirect3DSwapChain9 **created)
{
    struct device9 *device = device9_use(self);
    struct back_buffers9 buffers;

    TRY_RESULT(GIVE(created, NULL));
    TRY_RESULT(result9_given(parameters, "the presentation parameters"));
    if (!parameters->Windowed || !device->swap_chain->buffers.parameters.Windowed)
        return INVALID_CALL("both the device and its extra swap chains must be windowed");
    TRY_RESULT(back_buffers9_create(device, parameters, &buffers));

    struct swap_chain9 *chain = com_create(&swap_chain9_class, self);
    if (!chain) {
        back_buffers9_drop(&buffers);
        return E_OUTOFMEMORY;
    }
    swap_chain9_adopt(chain, &buffers, parameters);
    return GIVE(created, COM_POINTER(IDirect3DSwapChain9, &chain->object));
}

UINT device9_GetNumberOfSwapChains(UNUSED struct com_object *self)
{
    return 1;
}

HRESULT device9_GetSwapChain(struct com_object *self, UINT index, IDirect3DSwapChain9 **chain)
{
    TRY_RESULT(GIVE(chain, NULL));
    TRY_RESULT(chain_index_check(index));
    return GIVE(chain, COM_SHARE(IDirect3DSwapChain9, implicit_chain(self)));
}

HRESULT device9_GetBackBuffer(struct com_object *self, UINT chain, UINT index,
                              D3DBACKBUFFER_TYPE type, IDirect3DSurface9 **surface)
{
    TRY_RESULT(GIVE(surface, NULL));
    TRY_RESULT(chain_index_check(chain));
    return swap_chain9_methods.GetBackBuffer(implicit_chain(self), index, type, surface);
}

HRESULT device9_GetFrontBufferData(struct com_object *self, UINT chain, IDirect3DSurface9 *surface)
{
    TRY_RESULT(chain_index_check(chain));
    return swap_chain9_methods.GetFrontBufferData(implicit_chain(self), surface);
}

HRESULT device9_GetRasterStatus(struct com_object *self, UINT chain, D3DRASTER_STATUS *status)
{
    TRY_RESULT(chain_index_check(chain));
    return swap_chain9_methods.GetRasterStatus(implicit_chain(self), status);
}

HRESULT device9_GetDisplayMode(struct com_object *self, UINT chain, D3DDISPLAYMODE *mode)
{
    TRY_RESULT(chain_index_check(chain));
    return swap_chain9_methods.GetDisplayMode(implicit_chain(self), mode);
}

HRESULT device9_GetDisplayModeEx(struct com_object *self, UINT chain, D3DDISPLAYMODEEX *mode,
                                 D3DDISPLAYROTATION *rotation)
{
    TRY_RESULT(chain_index_check(chain));
    return swap_chain9_methods.GetDisplayModeEx(implicit_chain(self), mode, rotation);
}

HRESULT device9_PresentEx(struct com_object *self, const RECT *source, const RECT *target,
                          HWND window, const RGNDATA *dirty, DWORD flags)
{
    return swap_chain9_methods.Present(implicit_chain(self), source, target, window, dirty, flags);
}

HRESULT device9_Present(struct com_object *self, const RECT *source, const RECT *target,
                        HWND window, const RGNDATA *dirty)
{
    return device9_PresentEx(self, source, target, window, dirty, 0);
}

HRESULT device9_WaitForVBlank(struct com_object *self, UINT chain)
{
    TRY_RESULT(chain_index_check(chain));
    device9_use(self)->swap_chain->scan_line = 0;
    return D3D_OK;
}

/* A windowed device keeps the setting for a later Reset to full screen. */
HRESULT device9_SetDialogBoxMode(struct com_object *self, BOOL allows_dialogs)
{
    struct device9 *device = device9_use(self);
    const D3DPRESENT_PARAMETERS *parameters = &device->swap_chain->buffers.parameters;

    if (device->is_in_scene)
        return INVALID_CALL("it cannot be called inside a scene");
    if (allows_dialogs)
        TRY_RESULT(back_buffers9_check_dialogs(parameters));
    device->allows_dialogs = allows_dialogs;
    return D3D_OK;
}

static bool gamma_call_is_valid(UINT chain, const D3DGAMMARAMP *ramp)
{
    if (SUCCEEDED(chain_index_check(chain)) && SUCCEEDED(result9_given(ramp, "the ramp")))
        return true;
    com_note_refusal();
    return false;
}

void device9_SetGammaRamp(struct com_object *self, UINT chain, UNUSED DWORD flags,
                          const D3DGAMMARAMP *ramp)
{
    if (gamma_call_is_valid(chain, ramp))
        device9_use(self)->gamma = *ramp;
}

void device9_GetGammaRamp(struct com_object *self, UINT chain, D3DGAMMARAMP *ramp)
{
    if (gamma_call_is_valid(chain, ramp))
        *ramp = device9_use(self)->gamma;
}

HRESULT device9_SetCursorProperties(struct com_object *self, UNUSED UINT x, UNUSED UINT y,
                                    IDirect3DSurface9 *pointer)
{
    struct device9 *device = device9_use(self);
    struct resource9 *bitmap;

    TRY_RESULT(surface9_find(device, pointer, "the cursor", &bitmap));

    const D3DSURFACE_DESC desc = surface9_describe(bitmap, resource9_ref(bitmap).index);
    if (desc.Format != D3DFMT_A8R8G8B8 || __builtin_popcount(desc.Width) != 1 ||
        __builtin_popcount(desc.Height) != 1)
        return INVALID_CALL("the cursor, %s, must be D3DFMT_A8R8G8B8 with sides that are powers "
                            "of two",
                            RESOURCE9_TEXT(bitmap));
    device->has_cursor = TRUE;
    return D3D_OK;
}

BOOL device9_ShowCursor(struct com_object *self, BOOL shows)
{
    struct device9 *device = device9_use(self);
    const BOOL showed = device->shows_cursor;

    device->shows_cursor = shows && device->has_cursor;
    return showed;
}
