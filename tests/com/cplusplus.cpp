/* The mock's C vtables, called as C++ classes. */
#include <criterion/criterion.h>
#include <d3d11.h>
#include <d3dcompiler.h>
#include <vector>
#include <wrl/client.h>

using Microsoft::WRL::ComPtr;

static ULONG count_of(IUnknown *object)
{
    object->AddRef();
    return object->Release();
}

Test(cplusplus, uuidof_takes_types_pointers_and_expressions)
{
    const ID3D11Texture2D *texture = nullptr;

    cr_expect(__uuidof(ID3D11Texture2D) == IID_ID3D11Texture2D);
    cr_expect(__uuidof(texture) == IID_ID3D11Texture2D);
    cr_expect(__uuidof(*texture) == IID_ID3D11Texture2D);
    cr_expect(__uuidof(IUnknown) != IID_ID3D11Texture2D);
}

Test(cplusplus, com_ptr_counts_copies_and_not_moves)
{
    ComPtr<ID3DBlob> blob;

    cr_assert_eq(D3DCreateBlob(16, &blob), S_OK);
    {
        std::vector<ComPtr<IUnknown>> copies(3, blob);
        ComPtr<IUnknown> moved = std::move(copies[0]);

        cr_expect(moved == blob && copies[0] == nullptr);
        cr_expect_eq(count_of(blob.Get()), 4);
        moved = nullptr;
        cr_expect_eq(count_of(blob.Get()), 3);
    }
    cr_expect_eq(blob.Reset(), 0);
}

Test(cplusplus, taking_its_address_releases_the_old_object)
{
    ComPtr<ID3DBlob> blob, first;

    cr_assert_eq(D3DCreateBlob(1, blob.GetAddressOf()), S_OK);
    cr_assert_eq(blob.CopyTo(first.GetAddressOf()), S_OK);
    cr_assert_eq(D3DCreateBlob(2, &blob), S_OK);
    cr_expect_eq(count_of(first.Get()), 1);
    cr_expect_eq(blob->GetBufferSize(), 2);
}

Test(cplusplus, every_way_of_asking_for_an_interface_gives_one_object)
{
    ComPtr<ID3D11Device> device;
    ComPtr<IDXGIDevice> by_as, by_macro, by_template;
    ComPtr<IDXGIAdapter> adapter;
    ComPtr<ID3DBlob> unrelated;

    cr_assert_eq(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0,
                                   D3D11_SDK_VERSION, &device, nullptr, nullptr),
                 S_OK);
    cr_assert_eq(device.As(&by_as), S_OK);
    cr_assert_eq(device->QueryInterface(IID_PPV_ARGS(&by_macro)), S_OK);
    cr_assert_eq(device->QueryInterface(by_template.GetAddressOf()), S_OK);
    cr_expect(by_as == by_macro && by_as == by_template);
    cr_expect_eq(by_as->GetParent(__uuidof(IDXGIAdapter), &adapter), S_OK);
    cr_expect_eq(device.As(&unrelated), E_NOINTERFACE);
    cr_expect_not(unrelated.Get());
}

/* An IUnknown of the program's own, which the mock has to call back. */
struct Counted final : IUnknown {
    ULONG count = 1;

    STDMETHODIMP QueryInterface(REFIID, void **) override
    {
        return E_NOINTERFACE;
    }
    STDMETHODIMP_(ULONG) AddRef() override
    {
        return ++count;
    }
    STDMETHODIMP_(ULONG) Release() override
    {
        return --count;
    }
};

Test(cplusplus, private_data_holds_a_foreign_object_until_its_owner_dies)
{
    ComPtr<IDXGIFactory> factory;
    Counted counted;

    cr_assert_eq(CreateDXGIFactory(IID_PPV_ARGS(&factory)), S_OK);
    cr_assert_eq(factory->SetPrivateDataInterface(IID_IUnknown, &counted), S_OK);
    cr_expect_eq(counted.count, 2);
    factory.Reset();
    cr_expect_eq(counted.count, 1);
}
