#include "version.h"

#include <d3d9.h>

static IDirect3DDevice9 *device;
static IDirect3DSurface9 *upload, *target, *download;

static void device_open(void)
{
    D3DPRESENT_PARAMETERS present = {64, 64, .SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);

    MUST(direct3d ? S_OK : E_FAIL);
    MUST(CALL(direct3d, CreateDevice, 0, D3DDEVTYPE_HAL, GetDesktopWindow(),
              D3DCREATE_HARDWARE_VERTEXPROCESSING, &present, &device));
    CALL(direct3d, Release);
}

static void device_close(void)
{
    CALL(device, Release);
}

static void create_and_release(void)
{
    IDirect3DTexture9 *texture;

    MUST(CALL(device, CreateTexture, 256, 256, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, &texture,
              NULL));
    CALL(texture, Release);
}

static IDirect3DSurface9 *system_surface(const struct frame *frame)
{
    IDirect3DSurface9 *surface;

    MUST(CALL(device, CreateOffscreenPlainSurface, frame->width, frame->height, D3DFMT_A8R8G8B8,
              D3DPOOL_SYSTEMMEM, &surface, NULL));
    return surface;
}

static void frame_open(const struct frame *frame)
{
    upload = system_surface(frame);
    download = system_surface(frame);
    MUST(CALL(device, CreateRenderTarget, frame->width, frame->height, D3DFMT_A8R8G8B8,
              D3DMULTISAMPLE_NONE, 0, FALSE, &target, NULL));
}

static void frame_close(void)
{
    CALL(upload, Release);
    CALL(target, Release);
    CALL(download, Release);
}

static void round_trip(const struct frame *frame)
{
    D3DLOCKED_RECT locked;

    MUST(CALL(upload, LockRect, &locked, NULL, 0));
    frame_copy(frame, locked.pBits, locked.Pitch, frame->in, frame_pitch(frame));
    MUST(CALL(upload, UnlockRect));
    MUST(CALL(device, UpdateSurface, upload, NULL, target, NULL));
    MUST(CALL(device, GetRenderTargetData, target, download));
    MUST(CALL(download, LockRect, &locked, NULL, D3DLOCK_READONLY));
    frame_copy(frame, frame->out, frame_pitch(frame), locked.pBits, locked.Pitch);
    MUST(CALL(download, UnlockRect));
}

const struct version d3d9_version = {
    "d3d9", 4, device_open, device_close, create_and_release, frame_open, frame_close, round_trip};
