// The kernel writes every word, so WriteDiscard looks right. Is it?
#include "course.h"

int main()
{
    Direct3D direct3d;
    IDirect3DResource9 *particles = direct3d.vertex_buffer(1000);
    void *positions;

    must(cudaD3D9RegisterResource(particles, cudaD3D9RegisterFlagsNone));
    must(cudaD3D9ResourceSetMapFlags(particles, cudaD3D9MapFlagsWriteDiscard));
    must(cudaD3D9MapResources(1, &particles));
    must(cudaD3D9ResourceGetMappedPointer(&positions, particles, 0, 0));
    add(positions, 1000, 1);
    must(cudaDeviceReset());
    particles->Release();
}
