// This paints stripes at a width of 128, but not at 100. Why?
#include "course.h"

int main()
{
    const size_t width = 100, height = 60;
    Direct3D direct3d;
    IDirect3DResource9 *texture = direct3d.texture(width, height);
    void *texels;

    must(cudaD3D9RegisterResource(texture, cudaD3D9RegisterFlagsNone));
    must(cudaD3D9MapResources(1, &texture));
    must(cudaD3D9ResourceGetMappedPointer(&texels, texture, 0, 0));
    stripes(texels, width * 4, width, height);
    must(cudaD3D9UnmapResources(1, &texture));
    must(cuemu_save_png(texture, 0, "sheared.png"));
    must(cudaD3D9UnregisterResource(texture));
    texture->Release();
}
