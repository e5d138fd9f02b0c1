/* What the screen shows, and the modes that it is put in. */
#include "rig.h"

#include <cuemu/cuemu.h>

TestSuite(screen, .init = rig_open, .fini = rig_close);
TestSuite(screen_ex, .init = rig_open_ex, .fini = rig_close);

#define BLACK 0xff000000u

static D3DPRESENT_PARAMETERS full_screen_parameters(void)
{
    D3DPRESENT_PARAMETERS parameters = rig_parameters();

    parameters.Windowed = FALSE;
    parameters.BackBufferWidth = 800;
    parameters.BackBufferHeight = 600;
    return parameters;
}

Test(screen, the_screen_shows_the_last_present)
{
    IDirect3DSurface9 *screen = plain_make(1920, 1080, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);
    IDirect3DSurface9 *small = plain_make(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);

    OK(CALL(device, Clear, 0, NULL, D3DCLEAR_TARGET, GREEN, 0, 0));
    OK(CALL(device, Present, NULL, NULL, NULL, NULL));
    OK(CALL(device, Clear, 0, NULL, D3DCLEAR_TARGET, RED, 0, 0));
    OK(CALL(device, GetFrontBufferData, 0, screen));
    cr_expect(pixel_at(screen, 199, 99) == GREEN && pixel_at(screen, 200, 99) == BLACK);
    EXPECT_INVALID(CALL(device, GetFrontBufferData, 0, small));
    release(screen);
    release(small);
}

Test(screen, a_multisampled_back_buffer_is_resolved_for_the_screen)
{
    IDirect3DSurface9 *screen = plain_make(1920, 1080, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);
    D3DPRESENT_PARAMETERS parameters = rig_parameters();

    parameters.MultiSampleType = D3DMULTISAMPLE_8_SAMPLES;
    OK(CALL(device, Reset, &parameters));
    OK(CALL(device, Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, BLUE, 1, 0));
    OK(CALL(device, Present, NULL, &(RECT){10, 10, 20, 20}, NULL, NULL));
    OK(CALL(device, GetFrontBufferData, 0, screen));
    cr_expect(pixel_at(screen, 19, 19) == BLUE && pixel_at(screen, 9, 19) == BLACK);
    release(screen);
}

Test(screen, full_screen_changes_the_devices_mode)
{
    D3DPRESENT_PARAMETERS parameters = full_screen_parameters();
    D3DGAMMARAMP ramp = {.green = {[9] = 77}};
    D3DDISPLAYMODE mode;

    OK(CALL(device, Reset, &parameters));
    OK(CALL(device, GetDisplayMode, 0, &mode));
    cr_expect(mode.Width == 800 && mode.Format == D3DFMT_X8R8G8B8);
    CALL(device, SetGammaRamp, 0, 0, &ramp);
    ramp.green[9] = 0;
    CALL(device, GetGammaRamp, 0, &ramp);
    cr_expect_eq(ramp.green[9], 77);
}

static IDirect3DSurface9 *screen_after_present_at(int x, int y)
{
    IDirect3DSurface9 *screen = plain_make(1920, 1080, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);

    cr_assert(SetWindowPos(window, NULL, x, y, 0, 0, SWP_NOSIZE));
    OK(CALL(device, Clear, 0, NULL, D3DCLEAR_TARGET, GREEN, 0, 0));
    OK(CALL(device, Clear, 1, &(D3DRECT){0, 0, RIG_WIDTH / 2, RIG_HEIGHT}, D3DCLEAR_TARGET, RED, 0,
            0));
    OK(CALL(device, Present, NULL, NULL, NULL, NULL));
    OK(CALL(device, GetFrontBufferData, 0, screen));
    return screen;
}

Test(screen, a_window_is_shown_where_it_is)
{
    IDirect3DSurface9 *screen = screen_after_present_at(300, 400);

    cr_expect(pixel_at(screen, 300, 400) == RED && pixel_at(screen, 499, 499) == GREEN);
    cr_expect(pixel_at(screen, 299, 400) == BLACK && pixel_at(screen, 0, 0) == BLACK);
    release(screen);
}

Test(screen, the_edge_cuts_a_window_and_does_not_squeeze_it)
{
    IDirect3DSurface9 *left = screen_after_present_at(-100, 0);
    IDirect3DSurface9 *right = screen_after_present_at(1820, 0);

    cr_expect(pixel_at(left, 0, 0) == GREEN && pixel_at(left, 100, 0) == BLACK);
    cr_expect_eq(pixel_at(right, 1919, 0), RED);
    release(left);
    release(right);
}

Test(screen, the_adapter_is_in_the_mode_of_its_full_screen_device)
{
    D3DPRESENT_PARAMETERS parameters = full_screen_parameters();
    D3DDISPLAYMODE mode;

    OK(CALL(device, Reset, &parameters));
    OK(CALL(factory, GetAdapterDisplayMode, 0, &mode));
    cr_expect_eq(mode.Width, 800);
    OK(rig_reset_device());
    OK(CALL(factory, GetAdapterDisplayMode, 0, &mode));
    cr_expect_eq(mode.Width, 1920);
}

Test(screen, dialog_boxes_restrict_a_full_screen_back_buffer)
{
    D3DPRESENT_PARAMETERS plain = full_screen_parameters(), for_gdi = plain;

    for_gdi.BackBufferFormat = D3DFMT_X8R8G8B8;
    for_gdi.Flags = D3DPRESENTFLAG_LOCKABLE_BACKBUFFER;
    OK(CALL(device, SetDialogBoxMode, TRUE));
    EXPECT_INVALID(CALL(device, Reset, &plain));
    EXPECT_REASON("dialog boxes");
    OK(CALL(device, Reset, &for_gdi));
    OK(CALL(device, SetDialogBoxMode, FALSE));
    OK(CALL(device, Reset, &plain));
    EXPECT_INVALID(CALL(device, SetDialogBoxMode, TRUE));
    OK(CALL(device, BeginScene));
    EXPECT_INVALID(CALL(device, SetDialogBoxMode, FALSE));
}

Test(screen_ex, creation_needs_a_mode_for_full_screen_and_only_then)
{
    const DWORD flags = D3DCREATE_HARDWARE_VERTEXPROCESSING;
    IDirect3D9Ex *maker = (IDirect3D9Ex *)factory;
    D3DPRESENT_PARAMETERS full = full_screen_parameters(), windowed = rig_parameters();
    D3DDISPLAYMODEEX mode = {sizeof mode, 800, 600, 0, D3DFMT_X8R8G8B8};
    IDirect3DDevice9Ex *made;

    EXPECT_INVALID(
        CALL(maker, CreateDeviceEx, 0, D3DDEVTYPE_HAL, window, flags, &windowed, &mode, &made));
    EXPECT_INVALID(
        CALL(maker, CreateDeviceEx, 0, D3DDEVTYPE_HAL, window, flags, &full, NULL, &made));
    OK(CALL(maker, CreateDeviceEx, 0, D3DDEVTYPE_HAL, window, flags, &full, &mode, &made));
    release(made);
}

Test(screen_ex, a_wait_ends_in_the_vertical_blank)
{
    D3DRASTER_STATUS status;

    for (int i = 0; i < 2; i++)
        OK(CALL(device, GetRasterStatus, 0, &status));
    cr_expect_not(status.InVBlank);
    OK(CALL(device_ex, WaitForVBlank, 0));
    OK(CALL(device, GetRasterStatus, 0, &status));
    cr_expect(status.InVBlank);
    EXPECT_INVALID(CALL(device_ex, WaitForVBlank, 1));
}

Test(screen_ex, statistics_say_when_the_last_present_was)
{
    IDirect3DSwapChain9Ex *chain;
    D3DPRESENTSTATS statistics;
    LARGE_INTEGER before, after;

    OK(CALL(device, GetSwapChain, 0, (IDirect3DSwapChain9 **)&chain));
    QueryPerformanceCounter(&before);
    OK(CALL(device, Present, NULL, NULL, NULL, NULL));
    QueryPerformanceCounter(&after);
    OK(CALL(chain, GetPresentStats, &statistics));
    cr_expect_eq(statistics.PresentCount, 1);
    cr_expect_geq(statistics.SyncQPCTime.QuadPart, before.QuadPart);
    cr_expect_leq(statistics.SyncQPCTime.QuadPart, after.QuadPart);
    release(chain);
}
