// The C++ declarations reach the same objects as the C ones.
#include <criterion/criterion.h>
#include <d3d11_4.h>
#include <wrl/client.h>

#include <array>
#include <cstdint>

using Microsoft::WRL::ComPtr;

Test(cxx, clears_and_reads_back_through_smart_pointers)
{
    ComPtr<IDXGIFactory1> factory;
    ComPtr<IDXGIAdapter1> adapter;
    ComPtr<ID3D11Device> device;
    ComPtr<ID3D11DeviceContext> context;
    cr_assert_eq(CreateDXGIFactory1(IID_PPV_ARGS(&factory)), S_OK);
    cr_assert_eq(factory->EnumAdapters1(0, &adapter), S_OK);
    cr_assert_eq(D3D11CreateDevice(adapter.Get(), D3D_DRIVER_TYPE_UNKNOWN, nullptr, 0, nullptr, 0,
                                   D3D11_SDK_VERSION, &device, nullptr, &context),
                 S_OK);

    D3D11_TEXTURE2D_DESC desc = {3,
                                 2,
                                 1,
                                 1,
                                 DXGI_FORMAT_B8G8R8A8_UNORM,
                                 {1, 0},
                                 D3D11_USAGE_DEFAULT,
                                 D3D11_BIND_RENDER_TARGET,
                                 0,
                                 0};
    ComPtr<ID3D11Texture2D> target, staging;
    ComPtr<ID3D11RenderTargetView> view;
    cr_assert_eq(device->CreateTexture2D(&desc, nullptr, &target), S_OK);
    cr_assert_eq(device->CreateRenderTargetView(target.Get(), nullptr, &view), S_OK);
    desc.Usage = D3D11_USAGE_STAGING;
    desc.BindFlags = 0;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    cr_assert_eq(device->CreateTexture2D(&desc, nullptr, &staging), S_OK);

    const std::array<float, 4> red = {1, 0, 0, 1};
    D3D11_MAPPED_SUBRESOURCE mapped;
    context->ClearRenderTargetView(view.Get(), red.data());
    context->CopyResource(staging.Get(), target.Get());
    cr_assert_eq(context->Map(staging.Get(), 0, D3D11_MAP_READ, 0, &mapped), S_OK);
    cr_expect_eq(static_cast<std::uint32_t *>(mapped.pData)[2], 0xffff0000);
    context->Unmap(staging.Get(), 0);

    ComPtr<ID3D10Texture2D> as_10;
    D3D10_TEXTURE2D_DESC desc_10;
    cr_assert_eq(target.As(&as_10), S_OK);
    as_10->GetDesc(&desc_10);
    cr_expect_eq(desc_10.Width, 3);
}
