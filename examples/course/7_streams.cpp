// A graphics map and unmap order one stream. Events tie another to it.
#include "course.h"

static void follow(cudaStream_t later, cudaStream_t earlier)
{
    cudaEvent_t event;

    must(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    must(cudaEventRecord(event, earlier));
    must(cudaStreamWaitEvent(later, event));
    must(cudaEventDestroy(event));
}

int main()
{
    Direct3D direct3d;
    IDirect3DResource9 *vertices = direct3d.vertex_buffer(1000);
    cudaGraphicsResource_t handle;
    cudaStream_t frame, helper;
    void *words;

    must(cudaStreamCreateWithFlags(&frame, cudaStreamNonBlocking));
    must(cudaStreamCreateWithFlags(&helper, cudaStreamNonBlocking));
    must(cudaGraphicsD3D9RegisterResource(&handle, vertices, cudaGraphicsRegisterFlagsNone));
    must(cudaGraphicsMapResources(1, &handle, frame));
    must(cudaGraphicsResourceGetMappedPointer(&words, nullptr, handle));
    fill(words, 1000, 5, frame);
    follow(helper, frame);
    add(words, 1000, 2, helper);
    follow(frame, helper);
    must(cudaGraphicsUnmapResources(1, &handle, frame));
    expect("Direct3D reads", word_at(vertices, 0), 7);
    must(cudaDeviceReset());
    vertices->Release();
}
