#define D3D(name) D3D10_##name
#define ID3D(name) ID3D10##name
#define IMMEDIATE DEVICE
#define TEXTURE_IID IID_ID3D10Texture2D
#define TABLE direct3d10
#include "rig/direct3d1x.h"

static void device_create(struct device *device, unsigned traits, DXGI_SWAP_CHAIN_DESC *desc)
{
    const bool is_reference = traits & REFERENCE_DEVICE;

    MUST(D3D10CreateDeviceAndSwapChain(
        is_reference ? NULL : device->adapter,
        is_reference ? D3D10_DRIVER_TYPE_REFERENCE : D3D10_DRIVER_TYPE_HARDWARE, NULL, 0,
        D3D10_SDK_VERSION, desc, (IDXGISwapChain **)&device->swap_chain,
        (ID3D10Device **)&device->com));
    device->context = device->com;
}

static uint8_t *resource_map(const struct device *device, void *resource, const struct spec *spec,
                             UINT *pitch)
{
    const D3D10_MAP how = spec->traits & STAGING ? D3D10_MAP_READ : D3D10_MAP_WRITE_DISCARD;
    D3D10_MAPPED_TEXTURE2D mapped = {0};

    (void)device;
    if (spec->shape == VERTEX_BUFFER)
        MUST(COM(ID3D10Buffer, resource, Map, how, 0, &mapped.pData));
    else
        MUST(COM(ID3D10Texture2D, resource, Map, 0, how, 0, &mapped));
    *pitch = mapped.RowPitch;
    return mapped.pData;
}

static void unlock1x(const struct device *device, void *resource, const struct spec *spec)
{
    (void)device;
    if (spec->shape == VERTEX_BUFFER)
        COM(ID3D10Buffer, resource, Unmap);
    else
        COM(ID3D10Texture2D, resource, Unmap, 0);
}
