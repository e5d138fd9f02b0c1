/* How a program that cannot be edited comes to its end. */
#define COBJMACROS
#include "recorder.h"

#include <criterion/criterion.h>
#include <cuemu/cuemu.h>
#include <d3d10.h>

Test(closing, the_nth_present_to_a_child_closes_its_top_window, .init = recorder_open)
{
    HWND top = recorder_window();
    DXGI_SWAP_CHAIN_DESC description = {
        .BufferDesc.Format = DXGI_FORMAT_R8G8B8A8_UNORM,
        .SampleDesc.Count = 1,
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
        .BufferCount = 1,
        .OutputWindow = CreateWindowA("static", "", WS_CHILD, 0, 0, 8, 8, top, NULL, NULL, NULL),
        .Windowed = TRUE,
    };
    IDXGISwapChain *swap_chain;
    ID3D10Device *device;

    cr_assert(cuemu_set_options("close_after_presents=2"));
    cr_assert_eq(D3D10CreateDeviceAndSwapChain(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0,
                                               D3D10_SDK_VERSION, &description, &swap_chain,
                                               &device),
                 S_OK);
    IDXGISwapChain_Present(swap_chain, 0, 0);
    messages_pump();
    EXPECT_MESSAGES(WM_NCCREATE, WM_CREATE);

    /* Programs draw several frames between two looks at the queue. */
    for (int i = 0; i < 3; i++)
        IDXGISwapChain_Present(swap_chain, 0, 0);
    messages_pump();
    EXPECT_MESSAGES(WM_CLOSE, WM_DESTROY, WM_NCDESTROY);
    IDXGISwapChain_Release(swap_chain);
    ID3D10Device_Release(device);
}

static LRESULT CALLBACK cleaning_procedure(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    ID3D10Blob *blob;

    if (message == WM_DESTROY)
        PostQuitMessage(D3D10CreateBlob(1, &blob));
    return DefWindowProcA(window, message, wparam, lparam);
}

/* Programs clean up in WM_DESTROY, three Win32 calls deep. */
Test(closing, calls_from_a_window_procedure_are_the_programs_own)
{
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = cleaning_procedure, .lpszClassName = "Cleaning"});
    PostMessageA(CreateWindowA("Cleaning", "", 0, 0, 0, 8, 8, NULL, NULL, NULL, NULL), WM_CLOSE, 0,
                 0);
    cr_assert(cuemu_fail_call("D3D10CreateBlob", 1, E_ABORT));
    cr_expect_eq(messages_pump(), E_ABORT);
}
