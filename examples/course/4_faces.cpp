// One map covers the whole resource, but each face has its own pointer.
#include "course.h"

int main()
{
    Direct3D direct3d;
    IDirect3DResource9 *cube = direct3d.cube_map(64);

    must(cudaD3D9RegisterResource(cube, cudaD3D9RegisterFlagsNone));
    must(cudaD3D9MapResources(1, &cube));
    for (unsigned face = 0; face < 6; face++) {
        void *texels;
        size_t size;

        must(cudaD3D9ResourceGetMappedPointer(&texels, cube, face, 0));
        must(cudaD3D9ResourceGetMappedSize(&size, cube, face, 0));
        fill(texels, size / 4, face + 1);
    }
    must(cudaD3D9UnmapResources(1, &cube));
    for (unsigned face = 0; face < 6; face++)
        expect("A face holds", word_at(cube, 0, face), face + 1);
    must(cudaD3D9UnregisterResource(cube));
    cube->Release();
}
