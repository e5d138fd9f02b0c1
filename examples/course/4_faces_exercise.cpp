// One launch would be quicker than six. What does it assume?
#include "course.h"

int main()
{
    Direct3D direct3d;
    IDirect3DResource9 *cube = direct3d.cube_map(64);
    void *first_face;
    size_t size;

    must(cudaD3D9RegisterResource(cube, cudaD3D9RegisterFlagsNone));
    must(cudaD3D9MapResources(1, &cube));
    must(cudaD3D9ResourceGetMappedPointer(&first_face, cube, 0, 0));
    must(cudaD3D9ResourceGetMappedSize(&size, cube, 0, 0));
    fill(first_face, 6 * size / 4, white);
    must(cudaDeviceSynchronize());
    must(cudaDeviceReset());
    cube->Release();
}
