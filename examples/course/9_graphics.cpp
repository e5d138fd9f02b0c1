// Step 3 again, with the graphics calls: a handle, an array, and a surface.
#include "course.h"

int main()
{
    const unsigned width = 100, height = 60;
    Direct3D direct3d;
    IDirect3DResource9 *texture = direct3d.texture(width, height);
    cudaGraphicsResource_t handle;
    cudaResourceDesc target = {cudaResourceTypeArray};
    cudaSurfaceObject_t surface;

    must(cudaGraphicsD3D9RegisterResource(&handle, texture,
                                          cudaGraphicsRegisterFlagsSurfaceLoadStore));
    must(cudaGraphicsMapResources(1, &handle));
    must(cudaGraphicsSubResourceGetMappedArray(&target.res.array.array, handle, 0, 0));
    must(cudaCreateSurfaceObject(&surface, &target));
    stripes(surface, sizeof white, width, height);
    must(cudaGraphicsUnmapResources(1, &handle));
    expect("The last texel", word_at(texture, width * height - 1), white);
    must(cudaDestroySurfaceObject(surface));
    must(cudaGraphicsUnregisterResource(handle));
    texture->Release();
}
