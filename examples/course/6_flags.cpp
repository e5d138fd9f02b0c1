// Map flags are promises, which let a driver skip a copy.
#include "course.h"

static void *map(IDirect3DResource9 *resource, cudaD3D9MapFlags promise)
{
    void *words;

    must(cudaD3D9ResourceSetMapFlags(resource, promise));
    must(cudaD3D9MapResources(1, &resource));
    must(cudaD3D9ResourceGetMappedPointer(&words, resource, 0, 0));
    return words;
}

int main()
{
    Direct3D direct3d;
    IDirect3DResource9 *vertices = direct3d.vertex_buffer(1000);
    unsigned first;

    must(cudaD3D9RegisterResource(vertices, cudaD3D9RegisterFlagsNone));
    fill(map(vertices, cudaD3D9MapFlagsWriteDiscard), 1000, 5);
    must(cudaD3D9UnmapResources(1, &vertices));
    add(map(vertices, cudaD3D9MapFlagsNone), 1000, 2);
    must(cudaD3D9UnmapResources(1, &vertices));
    must(cudaMemcpy(&first, map(vertices, cudaD3D9MapFlagsReadOnly), 4, cudaMemcpyDeviceToHost));
    must(cudaD3D9UnmapResources(1, &vertices));
    expect("Five and two", first, 7);
    must(cudaD3D9UnregisterResource(vertices));
    vertices->Release();
}
