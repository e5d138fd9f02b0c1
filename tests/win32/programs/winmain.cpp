/* A whole program as Windows people write them. It ends only if something closes its window. */
#define UNICODE
#include <D3D9.h>
#include <Windows.h>
#include <tchar.h>
#include <wrl.h>

using Microsoft::WRL::ComPtr;

static LRESULT CALLBACK window_procedure(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message == WM_DESTROY)
        PostQuitMessage(0);
    return DefWindowProc(window, message, wparam, lparam);
}

static int frames_present(HWND window)
{
    D3DPRESENT_PARAMETERS parameters = {};
    ComPtr<IDirect3D9Ex> direct3d;
    ComPtr<IDirect3DDevice9> device;
    MSG message = {};
    int frames = 0;

    parameters.Windowed = TRUE;
    parameters.SwapEffect = D3DSWAPEFFECT_DISCARD;
    if (FAILED(Direct3DCreate9Ex(D3D_SDK_VERSION, &direct3d)) ||
        FAILED(direct3d->CreateDevice(0, D3DDEVTYPE_HAL, window,
                                      D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device)))
        return 0;
    while (message.message != WM_QUIT) {
        if (PeekMessage(&message, nullptr, 0, 0, PM_REMOVE))
            DispatchMessage(&message);
        else
            frames += SUCCEEDED(device->Present(nullptr, nullptr, nullptr, nullptr));
    }
    return frames;
}

int APIENTRY _tWinMain(_In_ HINSTANCE instance, _In_opt_ HINSTANCE, _In_ LPTSTR arguments, int show)
{
    WNDCLASS description = {};

    description.lpfnWndProc = window_procedure;
    description.hCursor = LoadCursor(nullptr, IDC_ARROW);
    description.lpszClassName = _T("Program");
    RegisterClass(&description);

    HWND window = CreateWindow(_T("Program"), _T("Title"), WS_OVERLAPPEDWINDOW, CW_USEDEFAULT, 0,
                               64, 64, nullptr, nullptr, instance, nullptr);
    ShowWindow(window, show);

    const int frames = frames_present(window);
    printf("%d frames\n", frames);
    OutputDebugString(arguments);
    return frames != 3 || _tcscmp(arguments, LR"(plain "two words" "say \"hi\\" "" é€😀)") != 0;
}
