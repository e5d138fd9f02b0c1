#define D3D(name) D3D11_##name
#define ID3D(name) ID3D11##name
#define IMMEDIATE(...) COM(ID3D11DeviceContext, device->context, __VA_ARGS__)
#define TEXTURE_IID IID_ID3D11Texture2D
#define TABLE direct3d11
#include "rig/direct3d1x.h"

static void device_create(struct device *device, unsigned traits, DXGI_SWAP_CHAIN_DESC *desc)
{
    const bool is_reference = traits & REFERENCE_DEVICE;

    MUST(D3D11CreateDeviceAndSwapChain(
        is_reference ? NULL : device->adapter,
        is_reference ? D3D_DRIVER_TYPE_REFERENCE : D3D_DRIVER_TYPE_UNKNOWN, NULL, 0, NULL, 0,
        D3D11_SDK_VERSION, desc, (IDXGISwapChain **)&device->swap_chain,
        (ID3D11Device **)&device->com, NULL, (ID3D11DeviceContext **)&device->context));
}

static uint8_t *resource_map(const struct device *device, void *resource, const struct spec *spec,
                             UINT *pitch)
{
    D3D11_MAPPED_SUBRESOURCE mapped;

    MUST(IMMEDIATE(Map, resource, 0,
                   spec->traits & STAGING ? D3D11_MAP_READ : D3D11_MAP_WRITE_DISCARD, 0, &mapped));
    *pitch = mapped.RowPitch;
    return mapped.pData;
}

static void unlock1x(const struct device *device, void *resource, const struct spec *spec)
{
    (void)spec;
    IMMEDIATE(Unmap, resource, 0);
}
