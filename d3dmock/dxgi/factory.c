#include "dxgi/factory.h"

#include "com/private_data.h"
#include "dxgi/adapter.h"
#include "dxgi/answer.h"
#include "dxgi/device.h"
#include "dxgi/output.h"
#include "dxgi/swap_chain.h"
#include "generated/dxgi.h"

struct factory {
    struct com_object object;
    bool hides_version_1;
};

static HRESULT adapter_enumerate(struct com_object *factory, UINT index, void **pointer)
{
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, pointer, "the output pointer is NULL");
    *pointer = NULL;
    REQUIRE_OR(DXGI_ERROR_NOT_FOUND, adapter_at(index), "there is no adapter %u; there are %u",
               index, adapter_count());
    return dxgi_hand_over(dxgi_adapter_create(factory, adapter_at(index)), &IID_IDXGIAdapter,
                          pointer);
}

static HRESULT factory_EnumAdapters(struct com_object *self, UINT index, IDXGIAdapter **adapter)
{
    return adapter_enumerate(self, index, (void **)adapter);
}

static HRESULT factory_EnumAdapters1(struct com_object *self, UINT index, IDXGIAdapter1 **adapter)
{
    return adapter_enumerate(self, index, (void **)adapter);
}

/* The flags only turn off keys, and there is no keyboard. */
static HRESULT factory_MakeWindowAssociation(struct com_object *self UNUSED, HWND window UNUSED,
                                             UINT flags)
{
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, !(flags & ~(UINT)DXGI_MWA_VALID),
               "the flags %#x are unknown", flags);
    return S_OK;
}

/* Windows answers NULL even after MakeWindowAssociation. */
static HRESULT factory_GetWindowAssociation(struct com_object *self UNUSED, HWND *window)
{
    return ANSWER_OR(DXGI_ERROR_INVALID_CALL, window, NULL);
}

static HRESULT factory_CreateSwapChain(struct com_object *self, IUnknown *device,
                                       DXGI_SWAP_CHAIN_DESC *desc, IDXGISwapChain **chain)
{
    ANSWER_IF_ASKED(chain, NULL);
    struct com_object *owner = com_from_pointer(device, &dxgi_device_class, "the device");

    return owner ? swap_chain_create(self, owner, desc, chain) : DXGI_ERROR_INVALID_CALL;
}

static HRESULT factory_CreateSwapChainForHwnd(struct com_object *self, IUnknown *device,
                                              HWND window, const DXGI_SWAP_CHAIN_DESC1 *desc,
                                              const DXGI_SWAP_CHAIN_FULLSCREEN_DESC *screen,
                                              IDXGIOutput *output, IDXGISwapChain1 **chain)
{
    static const DXGI_SWAP_CHAIN_FULLSCREEN_DESC windowed = {.Windowed = TRUE};

    ANSWER_IF_ASKED(chain, NULL);
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, desc, "the description is NULL");
    struct swap_chain_request request = {
        .desc = *desc, .screen = screen ? *screen : windowed, .window = window};
    struct com_object *owner = com_from_pointer(device, &dxgi_device_class, "the device");

    if (output)
        request.only_output = com_from_pointer(output, &dxgi_output_class, "the output");
    if (!owner || (output && !request.only_output))
        return DXGI_ERROR_INVALID_CALL;
    return swap_chain_create_1(self, owner, &request, (void **)chain);
}

static BOOL factory_IsCurrent(struct com_object *self UNUSED)
{
    return TRUE;
}

static BOOL factory_IsWindowedStereoEnabled(struct com_object *self UNUSED)
{
    return FALSE;
}

static bool factory_offers(struct com_object *self, const IID *iid)
{
    return !((struct factory *)self)->hides_version_1 || !IsEqualIID(iid, &IID_IDXGIFactory1);
}

static const struct IDXGIFactory2_methods factory_methods = {
    DXGI_OBJECT_SLOTS,
    .EnumAdapters = factory_EnumAdapters,
    .MakeWindowAssociation = factory_MakeWindowAssociation,
    .GetWindowAssociation = factory_GetWindowAssociation,
    .CreateSwapChain = factory_CreateSwapChain,
    .EnumAdapters1 = factory_EnumAdapters1,
    .IsCurrent = factory_IsCurrent,
    .IsWindowedStereoEnabled = factory_IsWindowedStereoEnabled,
    .CreateSwapChainForHwnd = factory_CreateSwapChainForHwnd,
};

COM_STATIC_CLASS(dxgi_factory_class) = {
    .name = "DXGI factory",
    .size = sizeof(struct factory),
    .faces = {COM_FACE(IDXGIFactory2, &factory_methods)},
    .offers = factory_offers,
};

struct com_object *dxgi_factory_create(void)
{
    return com_create(&dxgi_factory_class, NULL);
}

HRESULT impl_CreateDXGIFactory(const IID *iid, void **pointer)
{
    struct com_object *factory = dxgi_factory_create();

    if (factory)
        ((struct factory *)factory)->hides_version_1 = true;
    return dxgi_hand_over(factory, iid, pointer);
}

HRESULT impl_CreateDXGIFactory1(const IID *iid, void **pointer)
{
    return dxgi_hand_over(dxgi_factory_create(), iid, pointer);
}

HRESULT impl_CreateDXGIFactory2(UINT flags, const IID *iid, void **pointer)
{
    ANSWER_IF_ASKED(pointer, NULL);
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, !(flags & ~(UINT)DXGI_CREATE_FACTORY_DEBUG),
               "the flags %#x are unknown", flags);
    return impl_CreateDXGIFactory1(iid, pointer);
}
