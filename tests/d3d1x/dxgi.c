/* Factories, adapters, outputs and the DXGI faces of Direct3D objects. */
#define VERSION 11
#include "rig.h"

TEST(factory_1_comes_only_from_its_own_function)
{
    void *factory;

    MUST(CreateDXGIFactory(&IID_IDXGIFactory, &factory));
    cr_expect_not(offers(keep(factory), &IID_IDXGIFactory1));
    EXPECT(E_NOINTERFACE, CreateDXGIFactory(&IID_IDXGIFactory1, &factory));
    MUST(CreateDXGIFactory1(&IID_IDXGIFactory1, &factory));
    cr_expect(offers(keep(factory), &IID_IDXGIFactory2));
    cr_expect(CALL((IDXGIFactory1 *)factory, IsCurrent));
}

TEST(adapters_end_with_not_found)
{
    IDXGIFactory *factory = rig_factory();
    IDXGIAdapter *adapter;
    UINT count = 0;
    HRESULT result;

    for (; SUCCEEDED(result = CALL(factory, EnumAdapters, count, &adapter)); count++)
        release(adapter);
    cr_expect_eq(result, DXGI_ERROR_NOT_FOUND);
    cr_expect_null(adapter);
    cr_expect_geq(count, 1);
    EXPECT(DXGI_ERROR_INVALID_CALL, CALL(factory, EnumAdapters, 0, NULL));
}

TEST(adapter_descriptions_agree)
{
    IDXGIAdapter2 *adapter = face_of(rig_adapter(), &IID_IDXGIAdapter2);
    IDXGIFactory *factory = rig_factory();
    DXGI_ADAPTER_DESC plain, first;
    DXGI_ADAPTER_DESC1 longer;
    IDXGIAdapter *listed;
    LARGE_INTEGER version;

    MUST(CALL(adapter, GetDesc, &plain));
    MUST(CALL(adapter, GetDesc1, &longer));
    cr_expect_eq(wcscmp(plain.Description, longer.Description), 0);
    cr_expect_eq(plain.VendorId, longer.VendorId);
    EXPECT(E_INVALIDARG, CALL(adapter, GetDesc, NULL));

    MUST(CALL(factory, EnumAdapters, 0, &listed));
    MUST(CALL(listed, GetDesc, &first));
    cr_expect_arr_eq(&first.AdapterLuid, &plain.AdapterLuid, sizeof(LUID));
    release(listed);

    EXPECT(S_OK, CALL(adapter, CheckInterfaceSupport, &IID_ID3D10Device, &version));
    EXPECT(S_OK, CALL(adapter, CheckInterfaceSupport, &IID_IDXGIDevice, NULL));
    EXPECT(DXGI_ERROR_UNSUPPORTED,
           CALL(adapter, CheckInterfaceSupport, &IID_ID3D11Device, &version));
}

TEST(parents_lead_up_to_the_factory)
{
    IDXGIDevice *dxgi = face_of(device, &IID_IDXGIDevice);
    IDXGIAdapter *adapter = rig_adapter();
    IDXGIFactory *factory = rig_factory();
    IDXGISurface *surface =
        face_of(texture_new(texture_desc(4, 4, RGBA, D3D11_BIND_RENDER_TARGET)), &IID_IDXGISurface);
    IDXGIOutput *output;
    void *parent;

    MUST(CALL(surface, GetParent, &IID_IDXGIDevice, &parent));
    cr_expect_eq(got(parent), dxgi);
    MUST(CALL(surface, GetDevice, &IID_ID3D11Device, &parent));
    cr_expect_eq(got(parent), device);
    MUST(CALL(dxgi, GetParent, &IID_IDXGIAdapter, &parent));
    cr_expect_eq(got(parent), adapter);
    MUST(CALL(adapter, EnumOutputs, 0, &output));
    MUST(CALL(output, GetParent, &IID_IDXGIAdapter, &parent));
    cr_expect_eq(got(parent), adapter);
    release(output);
    EXPECT(E_NOINTERFACE, CALL(factory, GetParent, &IID_IUnknown, &parent));
    cr_expect_null(parent);
}

TEST(an_output_lists_and_matches_modes)
{
    IDXGIAdapter *adapter = rig_adapter();
    DXGI_MODE_DESC modes[256], wanted = {.Format = RGBA}, closest;
    DXGI_OUTPUT_DESC desc;
    IDXGIOutput *output;
    UINT count, none = 0;

    MUST(CALL(adapter, EnumOutputs, 0, &output));
    MUST(CALL(output, GetDesc, &desc));
    cr_expect_eq(wcscmp(desc.DeviceName, L"\\\\.\\DISPLAY1"), 0);
    cr_expect_eq(desc.DesktopCoordinates.right, GetSystemMetrics(SM_CXSCREEN));

    MUST(CALL(output, GetDisplayModeList, RGBA, 0, &count, NULL));
    cr_assert(count > 0 && count <= COUNT(modes));
    EXPECT(DXGI_ERROR_MORE_DATA, CALL(output, GetDisplayModeList, RGBA, 0, &none, modes));
    MUST(CALL(output, GetDisplayModeList, RGBA, 0, &count, modes));
    wanted.Width = modes[0].Width + 1;
    EXPECT(DXGI_ERROR_INVALID_CALL, CALL(output, FindClosestMatchingMode, &wanted, &closest, NULL));
    wanted.Height = modes[0].Height;
    MUST(CALL(output, FindClosestMatchingMode, &wanted, &closest, NULL));
    cr_expect_eq(closest.Width, modes[0].Width);
    release(output);
}

TEST(frame_latency_is_3_unless_set)
{
    IDXGIDevice1 *dxgi = face_of(device, &IID_IDXGIDevice1);
    UINT latency;

    MUST(CALL(dxgi, GetMaximumFrameLatency, &latency));
    cr_expect_eq(latency, 3);
    MUST(CALL(dxgi, SetMaximumFrameLatency, 16));
    EXPECT(DXGI_ERROR_INVALID_CALL, CALL(dxgi, SetMaximumFrameLatency, 17));
    MUST(CALL(dxgi, GetMaximumFrameLatency, &latency));
    cr_expect_eq(latency, 16);
    EXPECT(DXGI_ERROR_INVALID_CALL, CALL(dxgi, GetMaximumFrameLatency, NULL));
}

TEST(a_created_surface_is_a_texture)
{
    const DXGI_SURFACE_DESC desc = {32, 16, RGBA, {1, 0}};
    IDXGIDevice *dxgi = face_of(device, &IID_IDXGIDevice);
    D3D11_TEXTURE2D_DESC described;
    IDXGISurface *surface;

    MUST(CALL(dxgi, CreateSurface, &desc, 1, DXGI_USAGE_RENDER_TARGET_OUTPUT, NULL, &surface));
    ID3D11Texture2D *texture = face_of(keep(surface), &IID_ID3D11Texture2D);
    CALL(texture, GetDesc, &described);
    cr_expect(described.Width == 32 && described.BindFlags == D3D11_BIND_RENDER_TARGET);
}

TEST(a_staging_surface_maps)
{
    void *texture = keep(
        texture_create(texture_desc(4, 4, RGBA, D3D11_BIND_SHADER_RESOURCE), counting_words(), 16));
    void *staging = staging_twin(texture);
    IDXGISurface *surface = face_of(staging, &IID_IDXGISurface);
    DXGI_MAPPED_RECT mapped;

    CALL(context, CopyResource, staging, texture);
    MUST(CALL(surface, Map, &mapped, DXGI_MAP_READ));
    cr_expect_eq(mapped.pBits[mapped.Pitch], 4);
    MUST(CALL(surface, Unmap));
}

TEST(a_chain_for_a_window_takes_its_size)
{
    IDXGIFactory2 *factory = face_of(rig_factory(), &IID_IDXGIFactory2);
    DXGI_SWAP_CHAIN_DESC1 desc = {.Format = RGBA,
                                  .SampleDesc = {1, 0},
                                  .BufferUsage = DXGI_USAGE_SHADER_INPUT,
                                  .BufferCount = 2,
                                  .SwapEffect = DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL};
    HWND target = chain_desc(0, 0).OutputWindow, back;
    IDXGISwapChain1 *chain;
    DXGI_USAGE usage;
    BOOL is_full;

    MUST(CALL(factory, CreateSwapChainForHwnd, (IUnknown *)device, target, &desc, NULL, NULL,
              &chain));
    MUST(CALL(chain, GetDesc1, &desc));
    cr_expect(desc.Width == 320 && desc.Height == 200);
    MUST(CALL(chain, GetHwnd, &back));
    cr_expect_eq(back, target);
    MUST(CALL(chain, GetFullscreenState, &is_full, NULL));
    cr_expect_not(is_full);

    IDXGIResource *second = face_of(keep(chain_buffer(keep(chain), 1)), &IID_IDXGIResource);
    if (WINE_DIFFERS("there is no IDXGIResource::GetUsage"))
        return;
    MUST(CALL(second, GetUsage, &usage));
    cr_expect_eq(usage, DXGI_USAGE_SHADER_INPUT | DXGI_USAGE_BACK_BUFFER | DXGI_USAGE_READ_ONLY);
}
