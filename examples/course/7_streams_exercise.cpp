// The unmap comes after the launch. Why does Direct3D read 0?
#include "course.h"

int main()
{
    Direct3D direct3d;
    IDirect3DResource9 *vertices = direct3d.vertex_buffer(1000);
    cudaGraphicsResource_t handle;
    cudaStream_t worker;
    void *words;

    must(cudaGraphicsD3D9RegisterResource(&handle, vertices, cudaGraphicsRegisterFlagsNone));
    must(cudaStreamCreateWithFlags(&worker, cudaStreamNonBlocking));
    must(cudaGraphicsMapResources(1, &handle, worker));
    must(cudaGraphicsResourceGetMappedPointer(&words, nullptr, handle));
    fill(words, 1000, 5, worker);
    must(cudaGraphicsUnmapResources(1, &handle));
    expect("Direct3D reads", word_at(vertices, 0), 5);
    must(cudaDeviceReset());
    vertices->Release();
}
