// Every default-pool resource has been released. Why does Reset fail?
#include "course.h"

int main()
{
    Direct3D direct3d;
    IDirect3DResource9 *target = direct3d.texture(64, 64);

    must(cudaD3D9RegisterResource(target, cudaD3D9RegisterFlagsNone));
    must(cuemu_lose_device(direct3d.device));
    while (direct3d.device->TestCooperativeLevel() == D3DERR_DEVICELOST)
        Sleep(1);
    target->Release();
    must(direct3d.reset());
}
