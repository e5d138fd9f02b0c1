// After a loss: unregister, release, Reset, and create and register again.
#include "course.h"

static IDirect3DResource9 *target_create(Direct3D &direct3d)
{
    IDirect3DResource9 *texture = direct3d.texture(64, 64);

    must(cudaD3D9RegisterResource(texture, cudaD3D9RegisterFlagsNone));
    return texture;
}

static void target_destroy(IDirect3DResource9 *texture)
{
    must(cudaD3D9UnregisterResource(texture));
    texture->Release();
}

int main()
{
    Direct3D direct3d;
    IDirect3DResource9 *target = target_create(direct3d);

    must(cuemu_lose_device(direct3d.device));
    expect("Present", direct3d.present(), D3DERR_DEVICELOST);
    expect("A map", cudaD3D9MapResources(1, &target), cudaErrorUnknown);

    while (direct3d.device->TestCooperativeLevel() == D3DERR_DEVICELOST)
        Sleep(1);
    target_destroy(target);
    must(direct3d.reset());
    target = target_create(direct3d);
    expect("Present after Reset", direct3d.present(), D3D_OK);
    target_destroy(target);
}
