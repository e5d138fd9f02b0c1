/* Reset and swap chains of a plain Direct3D 9 device. */
#include "rig.h"

TestSuite(reset, .init = rig_open, .fini = rig_close);

static void blocker_expect(void *object)
{
    EXPECT_INVALID(rig_reset_device());
    EXPECT_RESULT(CALL(device, TestCooperativeLevel), D3DERR_DEVICENOTRESET);
    release(object);
    EXPECT_RESULT(CALL(device, TestCooperativeLevel), D3DERR_DEVICENOTRESET);
    OK(rig_reset_device());
    OK(CALL(device, TestCooperativeLevel));
}

Test(reset, is_blocked_by_the_default_pool)
{
    blocker_expect(plain_make(8, 8, D3DFMT_R5G6B5, D3DPOOL_DEFAULT));
    blocker_expect(level_from(texture_make(8, 0, 0, D3DPOOL_DEFAULT), 1));
    blocker_expect(volume_make(8, 1, 0, D3DPOOL_DEFAULT));
    blocker_expect(vertices_make(16, 0, D3DPOOL_DEFAULT));
    blocker_expect(back_buffer_get());
}

Test(reset, is_blocked_by_state_blocks_and_extra_swap_chains)
{
    D3DPRESENT_PARAMETERS parameters = rig_parameters();
    IDirect3DStateBlock9 *block;
    IDirect3DSwapChain9 *chain;

    if (WINE_DIFFERS("state blocks and extra swap chains do not block Reset"))
        return;
    OK(CALL(device, CreateStateBlock, D3DSBT_ALL, &block));
    blocker_expect(block);
    OK(CALL(device, CreateAdditionalSwapChain, &parameters, &chain));
    blocker_expect(chain);
}

Test(reset, keeps_the_other_pools_and_shaders)
{
    IDirect3DSurface9 *managed = level_from(texture_make(8, 1, 0, D3DPOOL_MANAGED), 0);
    IDirect3DVertexShader9 *shader;
    D3DLOCKED_RECT locked;

    pattern_write(managed, 1);
    OK(CALL(device, CreateVertexShader, vertex_code, &shader));
    for (D3DPOOL pool = D3DPOOL_SYSTEMMEM; pool <= D3DPOOL_SCRATCH; pool++) {
        IDirect3DSurface9 *surface = plain_make(8, 8, D3DFMT_R5G6B5, pool);

        OK(CALL(surface, LockRect, &locked, NULL, 0));
        OK(rig_reset_device());
        OK(CALL(surface, UnlockRect));
        release(surface);
    }
    cr_expect_eq(pixel_at(managed, 2, 3), pattern_at(1, 2, 3));
    release(managed);
    release(shader);
}

Test(reset, unbinds_released_targets_and_restores_defaults)
{
    IDirect3DBaseTexture9 *texture = (void *)texture_make(8, 1, 0, D3DPOOL_DEFAULT);
    IDirect3DSurface9 *surface;
    DWORD lighting;

    for (DWORD i = 0; i < 2; i++) {
        surface = target_make(8, 8, D3DFMT_A8R8G8B8);
        OK(CALL(device, SetRenderTarget, i, surface));
        release(surface);
    }
    OK(CALL(device, SetTexture, 0, texture));
    release(texture);
    OK(CALL(device, SetRenderState, D3DRS_LIGHTING, FALSE));
    OK(CALL(device, BeginScene));
    OK(rig_reset_device());

    OK(CALL(device, GetRenderTarget, 0, &surface));
    cr_expect_eq(surface, back_buffer_get());
    release(surface);
    release(surface);
    EXPECT_RESULT(CALL(device, GetRenderTarget, 1, &surface), D3DERR_NOTFOUND);
    OK(CALL(device, GetTexture, 0, &texture));
    cr_expect_null(texture);
    OK(CALL(device, GetRenderState, D3DRS_LIGHTING, &lighting));
    cr_expect_eq(lighting, TRUE);
    if (!WINE_DIFFERS("a scene lasts through Reset"))
        EXPECT_INVALID(CALL(device, EndScene));
}

Test(reset, completes_the_parameters)
{
    D3DPRESENT_PARAMETERS parameters = {.SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
    IDirect3DSwapChain9 *chain;
    IDirect3DSurface9 *depth;
    D3DVIEWPORT9 viewport;

    OK(CALL(device, Reset, &parameters));
    cr_expect(parameters.BackBufferWidth == 200 && parameters.BackBufferHeight == 100);
    cr_expect(parameters.BackBufferFormat == D3DFMT_X8R8G8B8 && parameters.BackBufferCount == 1);
    cr_expect_null(parameters.hDeviceWindow);
    OK(CALL(device, GetViewport, &viewport));
    cr_expect(viewport.Width == 200 && viewport.Height == 100);
    EXPECT_RESULT(CALL(device, GetDepthStencilSurface, &depth), D3DERR_NOTFOUND);
    OK(CALL(device, GetSwapChain, 0, &chain));
    OK(CALL(chain, GetPresentParameters, &parameters));
    cr_expect_eq(parameters.hDeviceWindow, window);
    release(chain);
}

Test(reset, full_screen_needs_a_real_mode)
{
    static const UINT widths[] = {0, 801};

    for (size_t i = 0; i < COUNT(widths); i++) {
        D3DPRESENT_PARAMETERS parameters = rig_parameters();

        parameters.Windowed = FALSE;
        parameters.BackBufferWidth = parameters.BackBufferHeight = widths[i];
        EXPECT_INVALID(CALL(device, Reset, &parameters));
        EXPECT_RESULT(CALL(device, TestCooperativeLevel), D3DERR_DEVICENOTRESET);
    }
}

Test(reset, swap_effects_and_buffer_counts)
{
    static const struct {
        D3DSWAPEFFECT effect;
        UINT count, interval;
        HRESULT expected;
    } rows[] = {
        {0, 1, 0, D3DERR_INVALIDCALL},
        {D3DSWAPEFFECT_FLIPEX, 1, 0, D3DERR_INVALIDCALL},
        {D3DSWAPEFFECT_COPY, 2, 0, D3DERR_INVALIDCALL},
        {D3DSWAPEFFECT_DISCARD, 4, 0, D3DERR_INVALIDCALL},
        {D3DSWAPEFFECT_DISCARD, 1, 3, D3DERR_INVALIDCALL},
        {D3DSWAPEFFECT_COPY, 0, D3DPRESENT_INTERVAL_IMMEDIATE, D3D_OK},
        {D3DSWAPEFFECT_FLIP, 3, D3DPRESENT_INTERVAL_ONE, D3D_OK},
    };

    for (size_t i = 0; i < COUNT(rows); i++) {
        D3DPRESENT_PARAMETERS parameters = rig_parameters();

        parameters.SwapEffect = rows[i].effect;
        parameters.BackBufferCount = rows[i].count;
        parameters.PresentationInterval = rows[i].interval;
        cr_expect_eq(CALL(device, Reset, &parameters), rows[i].expected, "row %zu", i);
    }
}

Test(reset, extra_swap_chains)
{
    D3DPRESENT_PARAMETERS parameters = rig_parameters();
    IDirect3DSwapChain9 *chain, *missing;
    IDirect3DSurface9 *surface, *untouched = NULL;

    parameters.BackBufferCount = 2;
    OK(CALL(device, CreateAdditionalSwapChain, &parameters, &chain));
    cr_expect_eq(CALL(device, GetNumberOfSwapChains), 1);
    EXPECT_INVALID(CALL(device, GetSwapChain, 1, &missing));
    cr_expect_null(missing);
    OK(CALL(chain, GetBackBuffer, 1, D3DBACKBUFFER_TYPE_LEFT, &surface));
    untouched = surface;
    EXPECT_INVALID(CALL(chain, GetBackBuffer, 2, D3DBACKBUFFER_TYPE_MONO, &untouched));
    cr_expect_eq(untouched, surface);
    OK(CALL(chain, Present, NULL, NULL, NULL, NULL, 0));
    release(chain);
    OK(CALL(device, ColorFill, surface, NULL, RED));
    cr_expect_eq(pixel_at(surface, 1, 1), RED, "a back buffer outlives its swap chain");
    release(surface);
    parameters.Windowed = FALSE;
    EXPECT_INVALID(CALL(device, CreateAdditionalSwapChain, &parameters, &chain));
}

Test(reset, flipping_passes_the_pixels_along)
{
    D3DPRESENT_PARAMETERS parameters = rig_parameters();
    IDirect3DSurface9 *first, *second;

    parameters.SwapEffect = D3DSWAPEFFECT_FLIP;
    parameters.BackBufferCount = 2;
    release(device);
    OK(CALL(factory, CreateDevice, 0, D3DDEVTYPE_HAL, window, D3DCREATE_HARDWARE_VERTEXPROCESSING,
            &parameters, &device));
    first = back_buffer_get();
    OK(CALL(device, GetBackBuffer, 0, 1, D3DBACKBUFFER_TYPE_MONO, &second));
    OK(CALL(device, ColorFill, first, NULL, RED));
    OK(CALL(device, ColorFill, second, NULL, GREEN));
    OK(CALL(device, Present, NULL, NULL, NULL, NULL));
    cr_expect_eq(pixel_at(first, 0, 0), GREEN);
    OK(CALL(device, Present, NULL, NULL, NULL, NULL));
    if (!WINE_DIFFERS("the front buffer takes no part in a flip"))
        cr_expect_eq(pixel_at(second, 0, 0), RED);
    release(first);
    release(second);
}
