// Register once. Then, each frame: map, ask for the pointer, work, and unmap.
#include "course.h"

int main()
{
    Direct3D direct3d;
    IDirect3DResource9 *vertices = direct3d.vertex_buffer(1000);

    must(cudaD3D9RegisterResource(vertices, cudaD3D9RegisterFlagsNone));
    for (unsigned frame = 1; frame <= 3; frame++) {
        void *words;

        must(cudaD3D9MapResources(1, &vertices));
        must(cudaD3D9ResourceGetMappedPointer(&words, vertices, 0, 0));
        fill(words, 1000, frame);
        must(cudaD3D9UnmapResources(1, &vertices));
        expect("Direct3D reads", word_at(vertices, 999), frame);
    }
    must(cudaD3D9UnregisterResource(vertices));
    vertices->Release();
}
