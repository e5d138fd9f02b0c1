#include "d3d9/back_buffers.h"

#include "d3d9/display.h"
#include "d3d9/formats.h"
#include "win32/window.h"

static HRESULT swapping_check(const D3DPRESENT_PARAMETERS *parameters, bool is_ex)
{
    const D3DSWAPEFFECT effect = parameters->SwapEffect;
    const UINT interval = parameters->PresentationInterval;
    UINT most = is_ex ? D3DPRESENT_BACK_BUFFERS_MAX_EX : D3DPRESENT_BACK_BUFFERS_MAX;

    if (effect == 0 || effect > (is_ex ? D3DSWAPEFFECT_FLIPEX : D3DSWAPEFFECT_COPY))
        return INVALID_CALL("%u is not a swap effect of Direct3D 9%s", effect, is_ex ? "Ex" : "");
    if (effect == D3DSWAPEFFECT_COPY)
        most = 1;
    if (parameters->BackBufferCount > most)
        return INVALID_CALL("%u back buffers were asked for, but this swap effect allows %u",
                            parameters->BackBufferCount, most);
    if (parameters->MultiSampleType != D3DMULTISAMPLE_NONE && effect != D3DSWAPEFFECT_DISCARD)
        return INVALID_CALL("a multisampled back buffer needs D3DSWAPEFFECT_DISCARD");
    if (interval != D3DPRESENT_INTERVAL_IMMEDIATE &&
        (interval > D3DPRESENT_INTERVAL_FOUR || (interval & (interval - 1)) != 0))
        return INVALID_CALL("%#x is not a presentation interval", interval);
    return D3D_OK;
}

static HRESULT windowed_complete(D3DPRESENT_PARAMETERS *parameters, D3DFORMAT desktop)
{
    UINT width, height;

    if (parameters->BackBufferFormat == D3DFMT_UNKNOWN)
        parameters->BackBufferFormat = desktop;
    if (display9_format_for(parameters->BackBufferFormat) == D3DFMT_UNKNOWN)
        return INVALID_CALL("a back buffer cannot be in %s",
                            format9_name(parameters->BackBufferFormat));
    if (parameters->BackBufferWidth > 0 && parameters->BackBufferHeight > 0)
        return D3D_OK;
    if (!window_client_size(parameters->hDeviceWindow, &width, &height))
        return INVALID_CALL("a back buffer size of 0 means the window's, but %p is not a window",
                            (void *)parameters->hDeviceWindow);
    if (parameters->BackBufferWidth == 0)
        parameters->BackBufferWidth = (UINT)max_u64(width, 1);
    if (parameters->BackBufferHeight == 0)
        parameters->BackBufferHeight = (UINT)max_u64(height, 1);
    return D3D_OK;
}

HRESULT back_buffers9_check_dialogs(const D3DPRESENT_PARAMETERS *parameters)
{
    const D3DFORMAT format = parameters->BackBufferFormat;

    if (parameters->Windowed || ((format == D3DFMT_X8R8G8B8 || format == D3DFMT_R5G6B5) &&
                                 parameters->SwapEffect == D3DSWAPEFFECT_DISCARD &&
                                 (parameters->Flags & D3DPRESENTFLAG_LOCKABLE_BACKBUFFER)))
        return D3D_OK;
    return INVALID_CALL("dialog boxes in full screen need D3DSWAPEFFECT_DISCARD and a lockable "
                        "back buffer in D3DFMT_X8R8G8B8 or D3DFMT_R5G6B5");
}

struct recipe9 recipe9_from_presentation(const D3DPRESENT_PARAMETERS *complete)
{
    struct recipe9 recipe = surface9_recipe(
        complete->BackBufferWidth, complete->BackBufferHeight, complete->BackBufferFormat,
        D3DUSAGE_RENDERTARGET, complete->MultiSampleType, complete->MultiSampleQuality);

    recipe.is_lockable = complete->Flags & D3DPRESENTFLAG_LOCKABLE_BACKBUFFER;
    recipe.is_implicit = true;
    return recipe;
}

HRESULT back_buffers9_create(struct device9 *device, const D3DPRESENT_PARAMETERS *asked,
                             struct back_buffers9 *buffers)
{
    D3DPRESENT_PARAMETERS *parameters = &buffers->parameters;

    TRY_RESULT(result9_given(asked, "the presentation parameters"));
    TRY_RESULT(swapping_check(asked, device->is_ex));
    if (device->allows_dialogs)
        TRY_RESULT(back_buffers9_check_dialogs(asked));
    *buffers = (struct back_buffers9){.parameters = *asked, .mode = display9_desktop_mode()};
    if (!parameters->hDeviceWindow)
        parameters->hDeviceWindow = device->creation.hFocusWindow;
    if (parameters->BackBufferCount == 0)
        parameters->BackBufferCount = 1;
    TRY_RESULT(parameters->Windowed ? windowed_complete(parameters, buffers->mode.Format)
                                    : display9_find_mode(parameters, &buffers->mode));

    const struct recipe9 recipe = recipe9_from_presentation(parameters);
    HRESULT result = D3D_OK;
    for (UINT i = 0; i < parameters->BackBufferCount && SUCCEEDED(result); i++)
        result = resource9_create(device, &surface9_class, &recipe, NULL, &buffers->back[i]);
    if (FAILED(result))
        back_buffers9_drop(buffers);
    return result;
}

void back_buffers9_drop(struct back_buffers9 *buffers)
{
    for (size_t i = 0; i < ARRAY_SIZE(buffers->back) && buffers->back[i]; i++) {
        ((struct resource9 *)buffers->back[i])->swap_chain = NULL;
        com_drop(buffers->back[i]);
        buffers->back[i] = NULL;
    }
}
