#include "rig.h"

#ifndef CUEMU_UNDER_WINE
#include <cuemu/cuemu.h>
#endif

HWND window;
IDirect3D9 *factory;
IDirect3DDevice9 *device;
IDirect3DDevice9Ex *device_ex;

/* vs_1_1; dcl_position v0; mov oPos, v0 */
const DWORD vertex_code[8] = {0xfffe0101, 0x1f,       0x80000000, 0x900f0000,
                              0x01,       0xc00f0000, 0x90e40000, 0xffff};
/* ps_1_1; def c0, with a first value whose bits are those of the end token; mov r0, c0 */
const DWORD pixel_code[11] = {0xffff0101, 0x51, 0xa00f0000, 0xffff,     0,     0,
                              0,          0x01, 0x800f0000, 0xa0e40000, 0xffff};

bool result_expect(HRESULT result, HRESULT expected, const char *call, const char *file, int line)
{
    cr_expect_eq(result, expected, "%s:%d: %s gave %#x, not %#x", file, line, call,
                 (unsigned)result, (unsigned)expected);
#ifndef CUEMU_UNDER_WINE
    if (FAILED(result)) {
        const char *reason = strstr(cuemu_last_reason(), ": ");

        cr_expect(reason && strlen(reason) > 10, "%s:%d: no reason in \"%s\"", file, line,
                  cuemu_last_reason());
    }
#endif
    return result == expected;
}

D3DPRESENT_PARAMETERS rig_parameters(void)
{
    return (D3DPRESENT_PARAMETERS){.BackBufferWidth = RIG_WIDTH,
                                   .BackBufferHeight = RIG_HEIGHT,
                                   .BackBufferFormat = D3DFMT_A8R8G8B8,
                                   .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                   .Windowed = TRUE,
                                   .EnableAutoDepthStencil = TRUE,
                                   .AutoDepthStencilFormat = D3DFMT_D24S8};
}

IDirect3DDevice9 *rig_another_device(DWORD flags)
{
    D3DPRESENT_PARAMETERS parameters = rig_parameters();
    IDirect3DDevice9 *created;

    OK(CALL(factory, CreateDevice, 0, D3DDEVTYPE_HAL, window, flags, &parameters, &created));
    return created;
}

static void rig_finish_opening(void)
{
    const WNDCLASSA class = {.lpfnWndProc = DefWindowProcA, .lpszClassName = "rig"};

    RegisterClassA(&class);
    window = CreateWindowA("rig", "rig", WS_POPUP, 0, 0, 200, 100, NULL, NULL, NULL, NULL);
    cr_assert(window && factory);
    device = rig_another_device(D3DCREATE_HARDWARE_VERTEXPROCESSING);
}

void rig_open(void)
{
    factory = Direct3DCreate9(D3D_SDK_VERSION);
    rig_finish_opening();
}

void rig_open_ex(void)
{
    IDirect3D9Ex *created;

    OK(Direct3DCreate9Ex(D3D_SDK_VERSION, &created));
    factory = (IDirect3D9 *)created;
    rig_finish_opening();
    device_ex = (IDirect3DDevice9Ex *)device;
}

void rig_close(void)
{
    const bool is_released = (!device || release(device) == 0) && release(factory) == 0;

    DestroyWindow(window);
#ifdef CUEMU_UNDER_WINE
    cr_expect(is_released, "the test leaks a reference");
#else
    /* Criterion ignores an assertion that fails in a fixture, but not a crash. */
    if (!is_released || cuemu_check_leaks() > 0 || !cuemu_verify())
        abort();
#endif
}

HRESULT rig_reset_device(void)
{
    D3DPRESENT_PARAMETERS parameters = rig_parameters();

    return CALL(device, Reset, &parameters);
}

void finding_expect(const char *id)
{
#ifdef CUEMU_UNDER_WINE
    (void)id;
#else
    cr_assert(cuemu_expect_finding(id));
#endif
}

ULONG release(void *object)
{
    return CALL((IUnknown *)object, Release);
}

ULONG count_of(void *object)
{
    CALL((IUnknown *)object, AddRef);
    return release(object);
}

bool offers(void *object, const IID *iid)
{
    void *found = &found;
    const HRESULT result = CALL((IUnknown *)object, QueryInterface, iid, &found);

    EXPECT_RESULT(result, found ? S_OK : E_NOINTERFACE);
    if (SUCCEEDED(result))
        release(found);
    return SUCCEEDED(result);
}

IDirect3DTexture9 *texture_make(UINT size, UINT levels, DWORD usage, D3DPOOL pool)
{
    IDirect3DTexture9 *made;

    OK(CALL(device, CreateTexture, size, size, levels, usage, D3DFMT_A8R8G8B8, pool, &made, NULL));
    return made;
}

IDirect3DCubeTexture9 *cube_make(UINT size, UINT levels, DWORD usage, D3DPOOL pool)
{
    IDirect3DCubeTexture9 *made;

    OK(CALL(device, CreateCubeTexture, size, levels, usage, D3DFMT_A8R8G8B8, pool, &made, NULL));
    return made;
}

IDirect3DVolumeTexture9 *volume_make(UINT size, UINT levels, DWORD usage, D3DPOOL pool)
{
    IDirect3DVolumeTexture9 *made;

    OK(CALL(device, CreateVolumeTexture, size, size, size, levels, usage, D3DFMT_A8R8G8B8, pool,
            &made, NULL));
    return made;
}

IDirect3DSurface9 *plain_make(UINT width, UINT height, D3DFORMAT format, D3DPOOL pool)
{
    IDirect3DSurface9 *made;

    OK(CALL(device, CreateOffscreenPlainSurface, width, height, format, pool, &made, NULL));
    return made;
}

IDirect3DSurface9 *target_make(UINT width, UINT height, D3DFORMAT format)
{
    IDirect3DSurface9 *made;

    OK(CALL(device, CreateRenderTarget, width, height, format, D3DMULTISAMPLE_NONE, 0, TRUE, &made,
            NULL));
    return made;
}

IDirect3DVertexBuffer9 *vertices_make(UINT size, DWORD usage, D3DPOOL pool)
{
    IDirect3DVertexBuffer9 *made;

    OK(CALL(device, CreateVertexBuffer, size, usage, 0, pool, &made, NULL));
    return made;
}

IDirect3DIndexBuffer9 *indices_make(UINT size, D3DPOOL pool)
{
    IDirect3DIndexBuffer9 *made;

    OK(CALL(device, CreateIndexBuffer, size, 0, D3DFMT_INDEX16, pool, &made, NULL));
    return made;
}

IDirect3DSurface9 *back_buffer_get(void)
{
    IDirect3DSurface9 *surface;

    OK(CALL(device, GetBackBuffer, 0, 0, D3DBACKBUFFER_TYPE_MONO, &surface));
    return surface;
}

IDirect3DSurface9 *level_from(IDirect3DTexture9 *texture, UINT level)
{
    IDirect3DSurface9 *surface;

    OK(CALL(texture, GetSurfaceLevel, level, &surface));
    release(texture);
    return surface;
}

uint32_t pattern_at(uint32_t seed, UINT x, UINT y)
{
    return 0xff000000 | seed << 16 | y << 8 | x;
}

static uint32_t *row_of(const D3DLOCKED_RECT *locked, UINT y)
{
    return (uint32_t *)((char *)locked->pBits + (size_t)y * locked->Pitch);
}

void pattern_write(IDirect3DSurface9 *surface, uint32_t seed)
{
    D3DSURFACE_DESC desc;
    D3DLOCKED_RECT locked;

    OK(CALL(surface, GetDesc, &desc));
    OK(CALL(surface, LockRect, &locked, NULL, 0));
    for (UINT y = 0; y < desc.Height; y++) {
        for (UINT x = 0; x < desc.Width; x++)
            row_of(&locked, y)[x] = pattern_at(seed, x, y);
    }
    OK(CALL(surface, UnlockRect));
}

uint32_t pixel_at(IDirect3DSurface9 *surface, UINT x, UINT y)
{
    D3DSURFACE_DESC desc;
    D3DLOCKED_RECT locked;
    uint32_t pixel;

    OK(CALL(surface, GetDesc, &desc));
    if (desc.Usage & D3DUSAGE_RENDERTARGET) {
        IDirect3DSurface9 *copy =
            plain_make(desc.Width, desc.Height, desc.Format, D3DPOOL_SYSTEMMEM);

        OK(CALL(device, GetRenderTargetData, surface, copy));
        pixel = pixel_at(copy, x, y);
        release(copy);
        return pixel;
    }
    OK(CALL(surface, LockRect, &locked, NULL, D3DLOCK_READONLY));
    pixel = row_of(&locked, y)[x];
    OK(CALL(surface, UnlockRect));
    return pixel;
}
