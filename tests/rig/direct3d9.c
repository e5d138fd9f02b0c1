#include "rig/call.h"
#include "rig/direct3d.h"

#include <string.h>

#define DEVICE(...) COM(IDirect3DDevice9, device->com, __VA_ARGS__)

static D3DPRESENT_PARAMETERS present_parameters(void)
{
    return (D3DPRESENT_PARAMETERS){.BackBufferWidth = BACK_BUFFER_SIZE,
                                   .BackBufferHeight = BACK_BUFFER_SIZE,
                                   .BackBufferFormat = D3DFMT_A8R8G8B8,
                                   .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                   .Windowed = TRUE};
}

static void open9(struct device *device, unsigned adapter, unsigned traits)
{
    D3DPRESENT_PARAMETERS parameters = present_parameters();
    D3DADAPTER_IDENTIFIER9 identifier;
    const DWORD behaviour = (traits & SOFTWARE_VERTICES ? D3DCREATE_SOFTWARE_VERTEXPROCESSING
                                                        : D3DCREATE_HARDWARE_VERTEXPROCESSING) |
                            (traits & THREAD_SAFE ? D3DCREATE_MULTITHREADED : 0);

    /* Only an Ex device can make shared resources, and only a plain one managed ones. */
    if (traits & EX_DEVICE)
        MUST(Direct3DCreate9Ex(D3D_SDK_VERSION, (IDirect3D9Ex **)&device->adapter));
    else
        device->adapter = Direct3DCreate9(D3D_SDK_VERSION);
    MUST(COM(IDirect3D9, device->adapter, GetAdapterIdentifier, adapter, 0, &identifier));
    memcpy(device->adapter_name, identifier.DeviceName, sizeof device->adapter_name);
    MUST(COM(IDirect3D9, device->adapter, CreateDevice, adapter,
             traits & REFERENCE_DEVICE ? D3DDEVTYPE_REF : D3DDEVTYPE_HAL, GetDesktopWindow(),
             behaviour, &parameters, (IDirect3DDevice9 **)&device->com));
}

static D3DPOOL pool_from_traits(unsigned traits)
{
    if (traits & (MANAGED_POOL | SCRATCH_POOL))
        return traits & MANAGED_POOL ? D3DPOOL_MANAGED : D3DPOOL_SCRATCH;
    return traits & STAGING ? D3DPOOL_SYSTEMMEM : D3DPOOL_DEFAULT;
}

static void *create9(const struct device *device, const struct spec *spec)
{
    const unsigned traits = spec->traits, width = spec->width, height = or_one(spec->height);
    const unsigned levels = or_one(spec->levels);
    const D3DFORMAT format = spec->format ? spec->format : D3DFMT_A8R8G8B8;
    const D3DPOOL pool = pool_from_traits(traits);
    const DWORD usage = (traits & LOCKABLE ? D3DUSAGE_DYNAMIC : 0) |
                        (traits & RENDER_TARGET ? D3DUSAGE_RENDERTARGET : 0) |
                        (traits & DEPTH_STENCIL ? D3DUSAGE_DEPTHSTENCIL : 0);
    HANDLE handle = NULL, *shared = traits & SHARED ? &handle : NULL;
    void *made = NULL, *out = &made;

    if (spec->shape == VERTEX_BUFFER)
        MUST(DEVICE(CreateVertexBuffer, width, usage, 0, pool, out, shared));
    else if (spec->shape == INDEX_BUFFER)
        MUST(DEVICE(CreateIndexBuffer, width, usage, D3DFMT_INDEX16, pool, out, shared));
    else if (spec->shape == CUBE)
        MUST(DEVICE(CreateCubeTexture, width, levels, usage, format, pool, out, shared));
    else if (spec->shape == TEXTURE_3D)
        MUST(DEVICE(CreateVolumeTexture, width, height, or_one(spec->depth), levels, usage, format,
                    pool, out, shared));
    else if (spec->shape != SURFACE)
        MUST(DEVICE(CreateTexture, width, height, levels, usage, format, pool, out, shared));
    else if (traits & RENDER_TARGET)
        MUST(DEVICE(CreateRenderTarget, width, height, format, spec->samples, 0, FALSE, out,
                    shared));
    else if (traits & DEPTH_STENCIL)
        MUST(DEVICE(CreateDepthStencilSurface, width, height, format, 0, 0, FALSE, out, shared));
    else
        MUST(DEVICE(CreateOffscreenPlainSurface, width, height, format, pool, out, shared));
    return made;
}

static void *back_buffer9(const struct device *device)
{
    IDirect3DSurface9 *surface;

    MUST(DEVICE(GetBackBuffer, 0, 0, D3DBACKBUFFER_TYPE_MONO, &surface));
    return surface;
}

static uint8_t *lock9(const struct device *device, void *resource, const struct spec *spec)
{
    D3DLOCKED_RECT locked;

    (void)device;
    if (spec->shape == VERTEX_BUFFER)
        MUST(COM(IDirect3DVertexBuffer9, resource, Lock, 0, 0, &locked.pBits, 0));
    else
        MUST(COM(IDirect3DTexture9, resource, LockRect, 0, &locked, NULL, 0));
    return locked.pBits;
}

static void unlock9(const struct device *device, void *resource, const struct spec *spec)
{
    (void)device;
    if (spec->shape == VERTEX_BUFFER)
        MUST(COM(IDirect3DVertexBuffer9, resource, Unlock));
    else
        MUST(COM(IDirect3DTexture9, resource, UnlockRect, 0));
}

/* The texture keeps it alive. */
static IDirect3DSurface9 *top_level(void *texture)
{
    IDirect3DSurface9 *surface;

    MUST(COM(IDirect3DTexture9, texture, GetSurfaceLevel, 0, &surface));
    com_release(surface);
    return surface;
}

static void copy9(const struct device *device, void *to, void *from)
{
    MUST(DEVICE(StretchRect, top_level(from), NULL, top_level(to), NULL, D3DTEXF_NONE));
}

static void *staging_create(const struct device *device, const struct spec *spec)
{
    return create9(device, &(struct spec){.width = spec->width,
                                          .height = spec->height,
                                          .format = spec->format,
                                          .traits = STAGING});
}

/* Rows of 4-byte texels in system memory have no padding. */
static void update9(const struct device *device, void *texture, const struct spec *spec,
                    const void *texels)
{
    void *staging = staging_create(device, spec);

    memcpy(lock9(device, staging, spec), texels, (size_t)spec->width * spec->height * 4);
    unlock9(device, staging, spec);
    MUST(DEVICE(UpdateSurface, top_level(staging), NULL, top_level(texture), NULL));
    com_release(staging);
}

static void read9(const struct device *device, void *texture, const struct spec *spec, void *texels)
{
    void *staging = staging_create(device, spec);

    MUST(DEVICE(GetRenderTargetData, top_level(texture), top_level(staging)));
    memcpy(texels, lock9(device, staging, spec), (size_t)spec->width * spec->height * 4);
    unlock9(device, staging, spec);
    com_release(staging);
}

static void clear9(const struct device *device, void *target)
{
    MUST(DEVICE(ColorFill, top_level(target), NULL, 0xffffffff));
}

static void draw9(const struct device *device, void *texture, void *vertices, void *target)
{
    void *back_buffer = back_buffer9(device);
    void *own_vertices = create9(device, &(struct spec){.shape = VERTEX_BUFFER, .width = 36});

    MUST(DEVICE(SetRenderTarget, 0, target ? top_level(target) : back_buffer));
    MUST(DEVICE(SetTexture, 0, texture));
    MUST(DEVICE(SetFVF, D3DFVF_XYZ));
    MUST(DEVICE(SetStreamSource, 0, vertices ? vertices : own_vertices, 0, 12));
    MUST(DEVICE(BeginScene));
    MUST(DEVICE(DrawPrimitive, D3DPT_TRIANGLELIST, 0, 1));
    MUST(DEVICE(EndScene));
    MUST(DEVICE(SetRenderTarget, 0, back_buffer));
    MUST(DEVICE(SetTexture, 0, NULL));
    MUST(DEVICE(SetStreamSource, 0, NULL, 0, 0));
    com_release(own_vertices);
    com_release(back_buffer);
}

static HRESULT present9(const struct device *device)
{
    return DEVICE(Present, NULL, NULL, NULL, NULL);
}

static HRESULT resize9(const struct device *device)
{
    D3DPRESENT_PARAMETERS parameters = present_parameters();

    return DEVICE(Reset, &parameters);
}

const struct direct3d direct3d9 = {open9,   create9, back_buffer9, lock9, unlock9,  copy9,
                                   update9, read9,   clear9,       draw9, present9, resize9};
