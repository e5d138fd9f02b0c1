/* Where Direct3D 9Ex differs. */
#include "rig.h"

TestSuite(ex, .init = rig_open_ex, .fini = rig_close);

Test(ex, plain_create_device_gives_an_ex_device)
{
    IDirect3DSwapChain9 *chain;

    OK(CALL(device, GetSwapChain, 0, &chain));
    cr_expect(offers(factory, &IID_IDirect3D9Ex) && offers(factory, &IID_IDirect3D9));
    cr_expect(offers(device, &IID_IDirect3DDevice9Ex) && offers(device, &IID_IDirect3DDevice9));
    cr_expect(offers(chain, &IID_IDirect3DSwapChain9Ex));
    release(chain);
}

Test(ex, adapters_and_modes)
{
    IDirect3D9Ex *factory_ex = (IDirect3D9Ex *)factory;
    const D3DDISPLAYMODEFILTER filter = {sizeof filter, D3DFMT_X8R8G8B8};
    D3DPRESENT_PARAMETERS parameters = rig_parameters();
    D3DDISPLAYMODEEX mode = {0};
    D3DDISPLAYROTATION rotation;
    IDirect3DDevice9Ex *second;
    LUID luid = {0};

    OK(CALL(factory_ex, GetAdapterLUID, 0, &luid));
    cr_expect(luid.LowPart || luid.HighPart);
    EXPECT_INVALID(CALL(factory_ex, GetAdapterDisplayModeEx, 0, &mode, NULL));
    mode.Size = sizeof mode;
    OK(CALL(factory_ex, EnumAdapterModesEx, 0, &filter, 0, &mode));
    cr_expect_eq(mode.Format, D3DFMT_X8R8G8B8);
    OK(CALL(factory_ex, CreateDeviceEx, 0, D3DDEVTYPE_HAL, window,
            D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, NULL, &second));
    OK(CALL(second, GetDisplayModeEx, 0, &mode, &rotation));
    cr_expect_eq(mode.Width, (UINT)GetSystemMetrics(SM_CXSCREEN));
    cr_expect_eq(rotation, D3DDISPLAYROTATION_IDENTITY);
    OK(CALL(second, PresentEx, NULL, NULL, NULL, NULL, 0));
    release(second);
}

Test(ex, reset_keeps_resources_and_state)
{
    IDirect3DVertexBuffer9 *buffer = vertices_make(16, 0, D3DPOOL_DEFAULT), *bound;
    IDirect3DSurface9 *target = target_make(8, 8, D3DFMT_A8R8G8B8), *old = back_buffer_get();
    D3DVIEWPORT9 viewport = {1, 1, 2, 2, 0.25f, 0.5f};
    UINT offset, stride;
    DWORD lighting;

    pattern_write(target, 1);
    OK(CALL(device, SetRenderTarget, 1, target));
    OK(CALL(device, SetStreamSource, 0, buffer, 0, 16));
    release(buffer);
    OK(CALL(device, SetRenderState, D3DRS_LIGHTING, FALSE));
    OK(CALL(device, SetViewport, &viewport));
    OK(rig_reset_device());

    cr_expect_eq(pixel_at(target, 1, 2), pattern_at(1, 1, 2));
    cr_expect_eq(release(target) + release(old), 0);
    EXPECT_RESULT(CALL(device, GetRenderTarget, 1, &target), D3DERR_NOTFOUND);
    OK(CALL(device, GetStreamSource, 0, &bound, &offset, &stride));
    cr_expect(bound == buffer && release(bound) == 0);
    OK(CALL(device, GetRenderState, D3DRS_LIGHTING, &lighting));
    cr_expect_eq(lighting, FALSE);
    OK(CALL(device, GetViewport, &viewport));
    cr_expect(viewport.X == 0 && viewport.Width == RIG_WIDTH && viewport.MinZ == 0.25f);
}

Test(ex, a_failed_reset_does_not_lose_the_device)
{
    D3DPRESENT_PARAMETERS parameters = rig_parameters();
    D3DDISPLAYMODEEX mode = {sizeof mode, RIG_WIDTH, RIG_HEIGHT};

    EXPECT_INVALID(CALL(device_ex, ResetEx, &parameters, &mode));
    parameters.BackBufferCount = 31;
    EXPECT_INVALID(CALL(device_ex, ResetEx, &parameters, NULL));
    OK(CALL(device, TestCooperativeLevel));
    parameters.BackBufferCount = 4;
    parameters.SwapEffect = D3DSWAPEFFECT_FLIPEX;
    OK(CALL(device_ex, ResetEx, &parameters, NULL));
}

Test(ex, there_is_no_managed_pool_and_no_memory_count)
{
    const UINT before = CALL(device, GetAvailableTextureMem);
    IDirect3DTexture9 *texture = texture_make(2048, 1, D3DUSAGE_RENDERTARGET, D3DPOOL_DEFAULT);

    cr_expect_eq(CALL(device, GetAvailableTextureMem), before);
    release(texture);
    EXPECT_INVALID(
        CALL(device, CreateTexture, 8, 8, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture, NULL));
}

Test(ex, a_depth_surface_takes_only_extra_usages)
{
    IDirect3DSurface9 *surface;
    D3DSURFACE_DESC desc;

    EXPECT_INVALID(CALL(device_ex, CreateDepthStencilSurfaceEx, 8, 8, D3DFMT_D24S8, 0, 0, TRUE,
                        &surface, NULL, D3DUSAGE_DEPTHSTENCIL));
    OK(CALL(device_ex, CreateDepthStencilSurfaceEx, 8, 8, D3DFMT_D24S8, 0, 0, TRUE, &surface, NULL,
            D3DUSAGE_RESTRICTED_CONTENT));
    OK(CALL(surface, GetDesc, &desc));
    cr_expect_eq(desc.Usage, D3DUSAGE_DEPTHSTENCIL | D3DUSAGE_RESTRICTED_CONTENT);
    release(surface);
}

Test(ex, frame_latency)
{
    UINT latency;

    OK(CALL(device_ex, GetMaximumFrameLatency, &latency));
    cr_expect_eq(latency, 3);
    OK(CALL(device_ex, SetMaximumFrameLatency, 30));
    EXPECT_INVALID(CALL(device_ex, SetMaximumFrameLatency, 31));
    OK(CALL(device_ex, GetMaximumFrameLatency, &latency));
    cr_expect_eq(latency, 30);
}

Test(ex, a_texture_can_live_in_the_programs_memory)
{
    uint8_t pixels[5 * 5];
    HANDLE memory = pixels;
    IDirect3DTexture9 *texture;
    D3DLOCKED_RECT locked;

    EXPECT_INVALID(
        CALL(device, CreateTexture, 5, 5, 0, 0, D3DFMT_L8, D3DPOOL_SYSTEMMEM, &texture, &memory));
    EXPECT_INVALID(
        CALL(device, CreateTexture, 5, 5, 1, 0, D3DFMT_L8, D3DPOOL_SCRATCH, &texture, &memory));
    OK(CALL(device, CreateTexture, 5, 5, 1, 0, D3DFMT_L8, D3DPOOL_SYSTEMMEM, &texture, &memory));
    OK(CALL(texture, LockRect, 0, &locked, NULL, 0));
    cr_expect(locked.pBits == pixels && locked.Pitch == 5);
    OK(CALL(texture, UnlockRect, 0));
    release(texture);
}

static HRESULT shared_target(IDirect3DDevice9 *owner, UINT size, IDirect3DSurface9 **surface,
                             HANDLE *handle)
{
    return CALL(owner, CreateRenderTarget, size, size, D3DFMT_A8R8G8B8, 0, 0, FALSE, surface,
                handle);
}

Test(ex, a_shared_handle_opens_the_same_pixels)
{
    IDirect3DSurface9 *here, *there;
    HANDLE handle = NULL;

    if (WINE_DIFFERS("resources cannot be shared"))
        return;

    IDirect3DDevice9 *other = rig_another_device(D3DCREATE_HARDWARE_VERTEXPROCESSING);
    OK(shared_target(other, 8, &there, &handle));
    EXPECT_INVALID(shared_target(device, 9, &here, &handle));
    OK(shared_target(device, 8, &here, &handle));
    OK(CALL(other, ColorFill, there, NULL, BLUE));
    cr_expect_eq(release(there) + release(other), 0);
    cr_expect_eq(pixel_at(here, 7, 7), BLUE);
    release(here);
    EXPECT_INVALID(shared_target(device, 8, &here, &handle));
}
