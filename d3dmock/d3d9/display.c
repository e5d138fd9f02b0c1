#include "d3d9/display.h"

#include "d3d9/formats.h"
#include "win32/screen.h"

D3DDISPLAYMODE display9_desktop_mode(void)
{
    return display9_mode_at(D3DFMT_X8R8G8B8, SCREEN_SIZE_COUNT - 1);
}

UINT display9_mode_count(D3DFORMAT format)
{
    return format == D3DFMT_X8R8G8B8 || format == D3DFMT_R5G6B5 ? SCREEN_SIZE_COUNT : 0;
}

D3DDISPLAYMODE display9_mode_at(D3DFORMAT format, UINT index)
{
    return (D3DDISPLAYMODE){screen_sizes[index].width, screen_sizes[index].height,
                            SCREEN_REFRESH_RATE, format};
}

D3DFORMAT display9_format_for(D3DFORMAT back_buffer)
{
    switch (back_buffer) {
    case D3DFMT_A8R8G8B8:
    case D3DFMT_X8R8G8B8:
        return D3DFMT_X8R8G8B8;
    case D3DFMT_A1R5G5B5:
    case D3DFMT_X1R5G5B5:
        return D3DFMT_X1R5G5B5;
    case D3DFMT_R5G6B5:
    case D3DFMT_A2R10G10B10:
        return back_buffer;
    default:
        return D3DFMT_UNKNOWN;
    }
}

HRESULT display9_find_mode(const D3DPRESENT_PARAMETERS *parameters, D3DDISPLAYMODE *mode)
{
    const D3DFORMAT format = display9_format_for(parameters->BackBufferFormat);
    const UINT rate = parameters->FullScreen_RefreshRateInHz;

    for (UINT i = 0; i < display9_mode_count(format); i++) {
        *mode = display9_mode_at(format, i);
        if (mode->Width == parameters->BackBufferWidth &&
            mode->Height == parameters->BackBufferHeight &&
            (rate == 0 || rate == SCREEN_REFRESH_RATE))
            return D3D_OK;
    }
    return INVALID_CALL("the display has no full-screen mode of %ux%u at %u Hz for %s",
                        parameters->BackBufferWidth, parameters->BackBufferHeight,
                        rate ? rate : SCREEN_REFRESH_RATE,
                        format9_name(parameters->BackBufferFormat));
}

HRESULT display9_check_ex(const D3DPRESENT_PARAMETERS *parameters, const D3DDISPLAYMODEEX *mode)
{
    TRY_RESULT(result9_given(parameters, "the presentation parameters"));
    if (!parameters->Windowed == !mode)
        return INVALID_CALL("a display mode must be given for full screen, and only then");
    if (mode && (mode->Width != parameters->BackBufferWidth ||
                 mode->Height != parameters->BackBufferHeight))
        return INVALID_CALL("the mode is %ux%u, but the back buffer is %ux%u", mode->Width,
                            mode->Height, parameters->BackBufferWidth,
                            parameters->BackBufferHeight);
    return D3D_OK;
}

HRESULT display9_give_ex(D3DDISPLAYMODE mode, D3DDISPLAYMODEEX *output,
                         D3DDISPLAYROTATION *rotation)
{
    if (output && output->Size != sizeof *output)
        return INVALID_CALL("the mode's Size is %u, not %zu", output->Size, sizeof *output);
    if (output)
        *output =
            (D3DDISPLAYMODEEX){sizeof *output,   mode.Width,  mode.Height,
                               mode.RefreshRate, mode.Format, D3DSCANLINEORDERING_PROGRESSIVE};
    if (rotation)
        *rotation = D3DDISPLAYROTATION_IDENTITY;
    return D3D_OK;
}
