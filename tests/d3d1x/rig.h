/*
 * A device, and short ways to use it, in the version that VERSION (10 or 11) names. The tests in
 * both/ are compiled once for each. Every test ends by checking that it leaked nothing.
 */
#pragma once

#include "wine/differs.h"

#include <criterion/criterion.h>
#include <d3d10_1.h>
#include <d3d11_4.h>
#include <stdint.h>

#if VERSION == 10
#define I(name) ID3D10##name
#define IID(name) (&IID_ID3D10##name)
#define D(name) D3D10_##name
#define IN_11(...)
#define VERSION_TEST(name) Test(d3d10, name)
#define ON_QUERY(method, query, ...) CALL(query, method, ##__VA_ARGS__)
typedef ID3D10Device Context;
#else
#define I(name) ID3D11##name
#define IID(name) (&IID_ID3D11##name)
#define D(name) D3D11_##name
#define IN_11(...) __VA_ARGS__
#define VERSION_TEST(name) Test(d3d11, name)
#define ON_QUERY(method, query, ...) CALL(context, method, (void *)(query), ##__VA_ARGS__)
typedef ID3D11DeviceContext Context;
#endif

#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define RGBA DXGI_FORMAT_R8G8B8A8_UNORM

/* For a check that Direct3D refuses something. */
#define WINE_IS_LAX WINE_DIFFERS("Wine accepts some invalid descriptions and map types")

#define MUST(call) result_check(call, S_OK, true, #call, __LINE__)
#define EXPECT(expected, call) result_check(call, expected, false, #call, __LINE__)

#define TEST(name)                  \
    static void name##_steps(void); \
    VERSION_TEST(name)              \
    {                               \
        rig_open();                 \
        name##_steps();             \
        rig_close();                \
    }                               \
    static void name##_steps(void)

static I(Device) *device;
static Context *context;
static HWND window;
static IUnknown *kept[512];
static size_t kept_count;

static inline void result_check(HRESULT result, HRESULT expected, bool is_fatal, const char *call,
                                int line)
{
    cr_expect_eq(result, expected, "line %d: %s gave %#x, not %#x", line, call, (unsigned)result,
                 (unsigned)expected);
    cr_assert(!is_fatal || result == expected);
}

static inline ULONG release(void *object)
{
    return CALL((IUnknown *)object, Release);
}

static inline ULONG count_of(void *object)
{
    CALL((IUnknown *)object, AddRef);
    return release(object);
}

/* Releases the object when the test ends. */
static inline void *keep(void *object)
{
    cr_assert(kept_count < COUNT(kept));
    if (object)
        kept[kept_count++] = object;
    return object;
}

static inline bool offers(void *object, const IID *iid)
{
    void *face;

    if (FAILED(CALL((IUnknown *)object, QueryInterface, iid, &face)))
        return false;
    release(face);
    return true;
}

static inline void *face_of(void *object, const IID *iid)
{
    void *face;

    MUST(CALL((IUnknown *)object, QueryInterface, iid, &face));
    return keep(face);
}

/* Gives up what a getter returned, so that only the pointer is left to compare. */
static inline void *got(void *object)
{
    if (object)
        release(object);
    return object;
}

static inline I(Device) *device_create(IDXGIAdapter *adapter)
{
    I(Device) *created;

#if VERSION == 10
    MUST(D3D10CreateDevice(adapter, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_SDK_VERSION,
                           &created));
#else
    MUST(D3D11CreateDevice(adapter, adapter ? D3D_DRIVER_TYPE_UNKNOWN : D3D_DRIVER_TYPE_HARDWARE,
                           NULL, 0, NULL, 0, D3D11_SDK_VERSION, &created, NULL, NULL));
#endif
    return created;
}

static inline Context *context_of(I(Device) *owner)
{
#if VERSION == 10
    return owner;
#else
    Context *immediate;

    CALL(owner, GetImmediateContext, &immediate);
    return keep(immediate);
#endif
}

static inline void rig_open(void)
{
    kept_count = 0;
    window = NULL;
    device = device_create(NULL);
    context = context_of(device);
}

static inline void rig_close(void)
{
    while (kept_count > 0)
        release(kept[--kept_count]);
    cr_expect_eq(release(device), 0, "the device is still referenced");
    if (window)
        DestroyWindow(window);
}

static inline D(TEXTURE2D_DESC) texture_desc(UINT width, UINT height, DXGI_FORMAT format, UINT bind)
{
    return (D(TEXTURE2D_DESC)){width, height, 1, 1, format, {1, 0}, .BindFlags = bind};
}

/* The caller releases it. */
static inline void *texture_create(D(TEXTURE2D_DESC) desc, const void *texels, UINT pitch)
{
    const D(SUBRESOURCE_DATA) data = {texels, pitch, 0};
    I(Texture2D) *texture;

    MUST(CALL(device, CreateTexture2D, &desc, texels ? &data : NULL, &texture));
    return texture;
}

static inline void *texture_new(D(TEXTURE2D_DESC) desc)
{
    return keep(texture_create(desc, NULL, 0));
}

static inline void *buffer_new(UINT size, UINT bind, const void *bytes)
{
    const D(BUFFER_DESC) desc = {.ByteWidth = size, .BindFlags = bind};
    const D(SUBRESOURCE_DATA) data = {bytes, 0, 0};
    I(Buffer) *buffer;

    MUST(CALL(device, CreateBuffer, &desc, bytes ? &data : NULL, &buffer));
    return keep(buffer);
}

/* The caller releases these three. */
static inline I(ShaderResourceView) *shader_view_create(void *resource)
{
    I(ShaderResourceView) *view;

    MUST(CALL(device, CreateShaderResourceView, resource, NULL, &view));
    return view;
}

static inline I(RenderTargetView) *target_create(void *resource,
                                                 const D(RENDER_TARGET_VIEW_DESC) *desc)
{
    I(RenderTargetView) *view;

    MUST(CALL(device, CreateRenderTargetView, resource, desc, &view));
    return view;
}

static inline I(DepthStencilView) *depth_view_create(void *resource)
{
    I(DepthStencilView) *view;

    MUST(CALL(device, CreateDepthStencilView, resource, NULL, &view));
    return view;
}

static inline D(RESOURCE_DIMENSION) dimension_of(void *resource)
{
    D(RESOURCE_DIMENSION) dimension;

    CALL((I(Resource) *)resource, GetType, &dimension);
    return dimension;
}

/* Direct3D 10 leaves alone the pitches that its kind of resource does not report. */
static inline HRESULT map(void *resource, UINT index, UINT type, D3D11_MAPPED_SUBRESOURCE *mapped)
{
#if VERSION == 10
    switch (dimension_of(resource)) {
    case D3D10_RESOURCE_DIMENSION_BUFFER:
        return CALL((ID3D10Buffer *)resource, Map, type, 0, &mapped->pData);
    case D3D10_RESOURCE_DIMENSION_TEXTURE1D:
        return CALL((ID3D10Texture1D *)resource, Map, index, type, 0, &mapped->pData);
    case D3D10_RESOURCE_DIMENSION_TEXTURE2D:
        return CALL((ID3D10Texture2D *)resource, Map, index, type, 0, (void *)mapped);
    default:
        return CALL((ID3D10Texture3D *)resource, Map, index, type, 0, (void *)mapped);
    }
#else
    return CALL(context, Map, resource, index, type, 0, mapped);
#endif
}

static inline void unmap(void *resource, UINT index)
{
#if VERSION == 10
    if (dimension_of(resource) == D3D10_RESOURCE_DIMENSION_BUFFER)
        CALL((ID3D10Buffer *)resource, Unmap);
    else /* All three kinds of texture have it in one slot. */
        CALL((ID3D10Texture2D *)resource, Unmap, index);
#else
    CALL(context, Unmap, resource, index);
#endif
}

#define STAGING_TWIN(Kind, DESC)                                          \
    do {                                                                  \
        D(DESC) desc;                                                     \
        CALL((I(Kind) *)resource, GetDesc, &desc);                        \
        desc.Usage = D(USAGE_STAGING);                                    \
        desc.BindFlags = desc.MiscFlags = 0;                              \
        desc.CPUAccessFlags = D(CPU_ACCESS_READ) | D(CPU_ACCESS_WRITE);   \
        MUST(CALL(device, Create##Kind, &desc, NULL, (I(Kind) **)&twin)); \
    } while (0)

static inline void *staging_twin(void *resource)
{
    const D(RESOURCE_DIMENSION) dimension = dimension_of(resource);
    void *twin;

    if (dimension == D(RESOURCE_DIMENSION_BUFFER))
        STAGING_TWIN(Buffer, BUFFER_DESC);
    else if (dimension == D(RESOURCE_DIMENSION_TEXTURE1D))
        STAGING_TWIN(Texture1D, TEXTURE1D_DESC);
    else if (dimension == D(RESOURCE_DIMENSION_TEXTURE2D))
        STAGING_TWIN(Texture2D, TEXTURE2D_DESC);
    else
        STAGING_TWIN(Texture3D, TEXTURE3D_DESC);
    return keep(twin);
}

/* Reads the `x`th 32-bit word of a row, through a staging copy. */
static inline uint32_t word_at(void *resource, UINT index, size_t x, size_t y, size_t z)
{
    D3D11_MAPPED_SUBRESOURCE mapped = {0};
    void *staging = staging_twin(resource);

    CALL(context, CopyResource, staging, resource);
    MUST(map(staging, index, D(MAP_READ), &mapped));
    const uint32_t word =
        ((uint32_t *)((char *)mapped.pData + y * mapped.RowPitch + z * mapped.DepthPitch))[x];
    unmap(staging, index);
    return word;
}

#define EXPECT_WORD(expected, ...) \
    result_check((HRESULT)word_at(__VA_ARGS__), (HRESULT)(expected), false, #__VA_ARGS__, __LINE__)

/* 0, 1, 2 and so on. */
static inline const uint32_t *counting_words(void)
{
    static uint32_t words[1024];

    for (uint32_t i = 0; i < COUNT(words); i++)
        words[i] = i;
    return words;
}

static inline IDXGIAdapter *rig_adapter(void)
{
    IDXGIDevice *dxgi = face_of(device, &IID_IDXGIDevice);
    IDXGIAdapter *adapter;

    MUST(CALL(dxgi, GetAdapter, &adapter));
    return keep(adapter);
}

static inline IDXGIFactory *rig_factory(void)
{
    IDXGIAdapter *adapter = rig_adapter();
    void *factory;

    MUST(CALL(adapter, GetParent, &IID_IDXGIFactory, &factory));
    return keep(factory);
}

/* For a window whose client area is 320x200. */
static inline DXGI_SWAP_CHAIN_DESC chain_desc(DXGI_SWAP_EFFECT effect, UINT buffer_count)
{
    const WNDCLASSA class = {.lpfnWndProc = DefWindowProcA, .lpszClassName = "rig"};

    RegisterClassA(&class);
    if (!window)
        window = CreateWindowA("rig", "rig", WS_POPUP, 0, 0, 320, 200, NULL, NULL, NULL, NULL);
    return (DXGI_SWAP_CHAIN_DESC){.BufferDesc = {64, 48, .Format = RGBA},
                                  .SampleDesc = {1, 0},
                                  .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                  .BufferCount = buffer_count,
                                  .OutputWindow = window,
                                  .Windowed = TRUE,
                                  .SwapEffect = effect};
}

static inline IDXGISwapChain *chain_new(DXGI_SWAP_CHAIN_DESC desc)
{
    IDXGIFactory *factory = rig_factory();
    IDXGISwapChain *chain;

    MUST(CALL(factory, CreateSwapChain, (IUnknown *)device, &desc, &chain));
    return keep(chain);
}

/* The caller releases it. */
static inline void *chain_buffer(IDXGISwapChain *chain, UINT index)
{
    void *buffer;

    MUST(CALL(chain, GetBuffer, index, IID(Texture2D), &buffer));
    return buffer;
}
