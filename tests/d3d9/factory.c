/* Adapters, modes, format checks and device creation. */
#include "rig.h"

TestSuite(factory, .init = rig_open, .fini = rig_close);

Test(factory, adapters_and_modes)
{
    const UINT adapters = CALL(factory, GetAdapterCount);
    const UINT modes = CALL(factory, GetAdapterModeCount, 0, D3DFMT_X8R8G8B8);
    D3DADAPTER_IDENTIFIER9 identifier;
    D3DDISPLAYMODE desktop, mode;
    bool lists_desktop = false;

    OK(CALL(factory, GetAdapterIdentifier, 0, 0, &identifier));
    cr_expect_str_eq(identifier.DeviceName, "\\\\.\\DISPLAY1");
    EXPECT_INVALID(CALL(factory, GetAdapterIdentifier, adapters, 0, &identifier));
    cr_expect_not_null(CALL(factory, GetAdapterMonitor, 0));
    cr_expect_null(CALL(factory, GetAdapterMonitor, adapters));

    OK(CALL(factory, GetAdapterDisplayMode, 0, &desktop));
    cr_expect_eq(desktop.Width, (UINT)GetSystemMetrics(SM_CXSCREEN));
    cr_expect_eq(desktop.Format, D3DFMT_X8R8G8B8);
    for (UINT i = 0; i < modes; i++) {
        OK(CALL(factory, EnumAdapterModes, 0, D3DFMT_X8R8G8B8, i, &mode));
        lists_desktop |= mode.Width == desktop.Width && mode.Height == desktop.Height;
    }
    cr_expect(lists_desktop);
    EXPECT_INVALID(CALL(factory, EnumAdapterModes, 0, D3DFMT_X8R8G8B8, modes, &mode));
    cr_expect_eq(CALL(factory, GetAdapterModeCount, 0, D3DFMT_A8R8G8B8), 0);
    OK(CALL(device, GetDisplayMode, 0, &mode));
    cr_expect(mode.Width == desktop.Width && mode.Format == desktop.Format);
}

Test(factory, format_checks)
{
    static const struct {
        DWORD usage;
        D3DRESOURCETYPE type;
        D3DFORMAT format;
        HRESULT expected;
    } rows[] = {
        {0, D3DRTYPE_TEXTURE, D3DFMT_A32B32G32R32F, D3D_OK},
        {0, D3DRTYPE_CUBETEXTURE, D3DFMT_DXT5, D3D_OK},
        {0, D3DRTYPE_TEXTURE, 12345, D3DERR_NOTAVAILABLE},
        {D3DUSAGE_RENDERTARGET, D3DRTYPE_SURFACE, D3DFMT_R32F, D3D_OK},
        {D3DUSAGE_RENDERTARGET, D3DRTYPE_TEXTURE, D3DFMT_DXT1, D3DERR_NOTAVAILABLE},
        {D3DUSAGE_DEPTHSTENCIL, D3DRTYPE_SURFACE, D3DFMT_D24S8, D3D_OK},
        {D3DUSAGE_DEPTHSTENCIL, D3DRTYPE_SURFACE, D3DFMT_A8R8G8B8, D3DERR_NOTAVAILABLE},
        {D3DUSAGE_AUTOGENMIPMAP, D3DRTYPE_TEXTURE, D3DFMT_A8R8G8B8, D3D_OK},
        {D3DUSAGE_AUTOGENMIPMAP, D3DRTYPE_TEXTURE, D3DFMT_DXT1, D3DOK_NOAUTOGEN},
    };

    for (size_t i = 0; i < COUNT(rows); i++)
        cr_expect_eq(CALL(factory, CheckDeviceFormat, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8,
                          rows[i].usage, rows[i].type, rows[i].format),
                     rows[i].expected, "row %zu", i);
    OK(CALL(factory, CheckDeviceType, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8, D3DFMT_A8R8G8B8, FALSE));
    EXPECT_RESULT(
        CALL(factory, CheckDeviceType, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8, D3DFMT_R5G6B5, FALSE),
        D3DERR_NOTAVAILABLE);
    OK(CALL(factory, CheckDepthStencilMatch, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8, D3DFMT_A8R8G8B8,
            D3DFMT_D24S8));
    OK(CALL(factory, CheckDeviceFormatConversion, 0, D3DDEVTYPE_HAL, D3DFMT_R5G6B5,
            D3DFMT_X8R8G8B8));
}

static HRESULT multisampling_check(D3DFORMAT format, D3DMULTISAMPLE_TYPE type, DWORD *levels)
{
    return CALL(factory, CheckDeviceMultiSampleType, 0, D3DDEVTYPE_HAL, format, TRUE, type, levels);
}

Test(factory, multisampling)
{
    const D3DFORMAT format = D3DFMT_X8R8G8B8;
    IDirect3DSurface9 *target;
    DWORD levels = 0;

    EXPECT_INVALID(multisampling_check(D3DFMT_UNKNOWN, D3DMULTISAMPLE_NONE, NULL));
    EXPECT_INVALID(multisampling_check(format, 17, NULL));
    EXPECT_RESULT(multisampling_check(D3DFMT_DXT5, 4, NULL), D3DERR_NOTAVAILABLE);
    EXPECT_RESULT(multisampling_check(format, 15, &levels), D3DERR_NOTAVAILABLE);
    cr_expect_eq(levels, 1);
    EXPECT_INVALID(CALL(device, CreateRenderTarget, 8, 8, format, 15, 0, FALSE, &target, NULL));

    OK(multisampling_check(format, 4, &levels));
    EXPECT_INVALID(CALL(device, CreateRenderTarget, 8, 8, format, 4, levels, FALSE, &target, NULL));
    OK(CALL(device, CreateRenderTarget, 8, 8, format, 4, levels - 1, FALSE, &target, NULL));
    release(target);
}

Test(factory, a_device_describes_itself)
{
    D3DDEVICE_CREATION_PARAMETERS creation;
    D3DCAPS9 caps;
    IDirect3D9 *parent;

    OK(CALL(device, GetCreationParameters, &creation));
    cr_expect(creation.AdapterOrdinal == 0 && creation.DeviceType == D3DDEVTYPE_HAL);
    cr_expect_eq(creation.hFocusWindow, window);
    cr_expect_eq(creation.BehaviorFlags, D3DCREATE_HARDWARE_VERTEXPROCESSING);
    OK(CALL(device, GetDeviceCaps, &caps));
    cr_expect(caps.DevCaps & D3DDEVCAPS_HWTRANSFORMANDLIGHT);
    cr_expect_not(caps.TextureCaps & D3DPTEXTURECAPS_POW2);
    cr_expect_eq(caps.PixelShaderVersion, D3DPS_VERSION(3, 0));
    cr_expect_eq(caps.NumSimultaneousRTs, 4);
    OK(CALL(device, GetDirect3D, &parent));
    cr_expect_eq(parent, factory);
    cr_expect_eq(release(parent), 2);
}

Test(factory, only_a_mixed_device_switches_its_vertex_processing)
{
    IDirect3DDevice9 *mixed = rig_another_device(D3DCREATE_MIXED_VERTEXPROCESSING);

    cr_expect_not(CALL(mixed, GetSoftwareVertexProcessing));
    OK(CALL(mixed, SetSoftwareVertexProcessing, TRUE));
    cr_expect(CALL(mixed, GetSoftwareVertexProcessing));
    if (!WINE_DIFFERS("any device may switch its vertex processing"))
        EXPECT_INVALID(CALL(device, SetSoftwareVertexProcessing, TRUE));
    release(mixed);
}

Test(factory, a_device_refuses_the_target_of_another)
{
    IDirect3DDevice9 *other = rig_another_device(D3DCREATE_HARDWARE_VERTEXPROCESSING);
    IDirect3DSurface9 *target = target_make(8, 8, D3DFMT_A8R8G8B8);

    EXPECT_INVALID(CALL(other, SetRenderTarget, 0, target));
    release(target);
    cr_expect_eq(release(other), 0);
}

Test(factory, video_memory_is_counted)
{
    const UINT before = CALL(device, GetAvailableTextureMem);
    IDirect3DTexture9 *texture = texture_make(2048, 1, D3DUSAGE_RENDERTARGET, D3DPOOL_DEFAULT);

    cr_expect_eq(before - CALL(device, GetAvailableTextureMem), 16 << 20);
    release(texture);
    cr_expect_eq(CALL(device, GetAvailableTextureMem), before);
}
