// A kernel paints a Direct3D 10 texture and a Direct3D 9 cube map through the legacy interop
// calls. Direct3D reads both back, and every texel is checked.
#include "must.h"
#include "paint.h"

#include <cuda_d3d10_interop.h>
#include <cuda_d3d9_interop.h>
#include <d3d10.h>
#include <d3d9.h>
#include <wrl/client.h>

using Microsoft::WRL::ComPtr;

static int wrong_texels(const void *rows, size_t pitch, int width, int height, int tint)
{
    int wrong = 0;

    for (int y = 0; y < height; y++) {
        const auto *row =
            reinterpret_cast<const unsigned *>(static_cast<const char *>(rows) + y * pitch);

        for (int x = 0; x < width; x++)
            wrong += row[x] != pattern(x, y, width, height, tint);
    }
    return wrong;
}

static int paint_texture(const char *picture)
{
    const int width = 500, height = 300;
    D3D10_TEXTURE2D_DESC desc = {width,
                                 height,
                                 1,
                                 1,
                                 DXGI_FORMAT_R8G8B8A8_UNORM,
                                 {1, 0},
                                 D3D10_USAGE_DEFAULT,
                                 D3D10_BIND_SHADER_RESOURCE};
    ComPtr<ID3D10Device> device;
    ComPtr<ID3D10Texture2D> texture, staging;

    must(D3D10CreateDevice(nullptr, D3D10_DRIVER_TYPE_HARDWARE, nullptr, 0, D3D10_SDK_VERSION,
                           &device));
    must(cudaD3D10SetDirect3DDevice(device.Get()));
    must(device->CreateTexture2D(&desc, nullptr, &texture));

    ID3D10Resource *resource = texture.Get();
    void *texels;
    size_t pitch;
    must(cudaD3D10RegisterResource(resource, cudaD3D10RegisterFlagsNone));
    must(cudaD3D10MapResources(1, &resource));
    must(cudaD3D10ResourceGetMappedPointer(&texels, resource, 0));
    must(cudaD3D10ResourceGetMappedPitch(&pitch, nullptr, resource, 0));
    paint(texels, pitch, width, height, 0);
    must(cudaD3D10UnmapResources(1, &resource));
    must(cudaD3D10UnregisterResource(resource));

    D3D10_MAPPED_TEXTURE2D mapped;
    desc.Usage = D3D10_USAGE_STAGING;
    desc.BindFlags = 0;
    desc.CPUAccessFlags = D3D10_CPU_ACCESS_READ;
    must(device->CreateTexture2D(&desc, nullptr, &staging));
    device->CopyResource(staging.Get(), texture.Get());
    must(staging->Map(0, D3D10_MAP_READ, 0, &mapped));
    const int wrong = wrong_texels(mapped.pData, mapped.RowPitch, width, height, 0);
    staging->Unmap(0);

    std::printf("Direct3D 10 texture, %dx%d, pitch %zu: %d wrong texels\n", width, height, pitch,
                wrong);
    must(cuemu_save_png(texture.Get(), 0, picture));
    must(cudaDeviceReset());
    return wrong;
}

static int paint_cube_map()
{
    const int edge = 100;
    D3DPRESENT_PARAMETERS parameters = {};
    ComPtr<IDirect3D9> direct3d;
    ComPtr<IDirect3DDevice9> device;
    ComPtr<IDirect3DCubeTexture9> cube;

    parameters.Windowed = TRUE;
    parameters.SwapEffect = D3DSWAPEFFECT_DISCARD;
    direct3d.Attach(Direct3DCreate9(D3D_SDK_VERSION));
    must(direct3d->CreateDevice(D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, GetDesktopWindow(),
                                D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device));
    must(cudaD3D9SetDirect3DDevice(device.Get()));
    must(device->CreateCubeTexture(edge, 1, D3DUSAGE_DYNAMIC, D3DFMT_A8B8G8R8, D3DPOOL_DEFAULT,
                                   &cube, nullptr));

    IDirect3DResource9 *resource = cube.Get();
    size_t pitch = 0;
    must(cudaD3D9RegisterResource(resource, cudaD3D9RegisterFlagsNone));
    must(cudaD3D9MapResources(1, &resource));
    for (int face = 0; face < 6; face++) {
        void *texels;

        must(cudaD3D9ResourceGetMappedPointer(&texels, resource, face, 0));
        must(cudaD3D9ResourceGetMappedPitch(&pitch, nullptr, resource, face, 0));
        paint(texels, pitch, edge, edge, face);
    }
    must(cudaD3D9UnmapResources(1, &resource));
    must(cudaD3D9UnregisterResource(resource));

    int wrong = 0;
    for (int face = 0; face < 6; face++) {
        D3DLOCKED_RECT locked;

        must(cube->LockRect(D3DCUBEMAP_FACES(face), 0, &locked, nullptr, D3DLOCK_READONLY));
        wrong += wrong_texels(locked.pBits, locked.Pitch, edge, edge, face);
        must(cube->UnlockRect(D3DCUBEMAP_FACES(face), 0));
    }
    std::printf("Direct3D 9 cube map, 6 faces of %dx%d, pitch %zu: %d wrong texels\n", edge, edge,
                pitch, wrong);
    must(cudaDeviceReset());
    return wrong;
}

int main(int argc, char **argv)
{
    const char *picture = argc > 1 ? argv[1] : "demo.png";
    int wrong = paint_texture(picture);

    wrong += paint_cube_map();
    std::printf("Wrote %s\n", picture);
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
