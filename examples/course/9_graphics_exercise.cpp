// The port changed row[x] = texel to surf2Dwrite(texel, surface, x, y). What did it miss?
#include "course.h"

int main()
{
    Direct3D direct3d;
    IDirect3DResource9 *texture = direct3d.texture(100, 60);
    cudaResourceDesc target = {cudaResourceTypeArray};
    cudaGraphicsResource_t handle;
    cudaSurfaceObject_t surface;
    const unsigned x_step = 1;

    must(cudaGraphicsD3D9RegisterResource(&handle, texture,
                                          cudaGraphicsRegisterFlagsSurfaceLoadStore));
    must(cudaGraphicsMapResources(1, &handle));
    must(cudaGraphicsSubResourceGetMappedArray(&target.res.array.array, handle, 0, 0));
    must(cudaCreateSurfaceObject(&surface, &target));
    stripes(surface, x_step, 100, 60);
    must(cudaDeviceSynchronize());
    must(cudaDeviceReset());
    texture->Release();
}
