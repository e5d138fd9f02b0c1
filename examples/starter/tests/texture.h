#pragma once

#include <d3d10.h>

enum { WIDTH = 150, HEIGHT = 20 };

/* A texture that holds the only reference to its device, or NULL. */
static inline ID3D10Resource *texture_create(DXGI_FORMAT format)
{
    const D3D10_TEXTURE2D_DESC desc = {
        WIDTH, HEIGHT, 1, 1, format, {1, 0}, D3D10_USAGE_DEFAULT, D3D10_BIND_SHADER_RESOURCE};
    ID3D10Device *device = NULL;
    ID3D10Texture2D *texture = NULL;

    if (FAILED(D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_SDK_VERSION,
                                 &device)))
        return NULL;
#ifdef __cplusplus
    device->CreateTexture2D(&desc, NULL, &texture);
    device->Release();
#else
    device->lpVtbl->CreateTexture2D(device, &desc, NULL, &texture);
    device->lpVtbl->Release(device);
#endif
    return (ID3D10Resource *)texture;
}
