// A cudaArray_t is a pointer type, so this compiles. What does it point to?
#include "course.h"

int main()
{
    Direct3D direct3d;
    IDirect3DResource9 *image = direct3d.texture(64, 64);
    cudaArray_t array;

    must(cudaD3D9RegisterResource(image, cudaD3D9RegisterFlagsArray));
    must(cudaD3D9MapResources(1, &image));
    must(cudaD3D9ResourceGetMappedArray(&array, image, 0, 0));
    fill(array, 64 * 64, white);
    must(cudaDeviceSynchronize());
    must(cudaDeviceReset());
    image->Release();
}
