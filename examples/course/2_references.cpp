// A registration holds a reference of its own.
#include "course.h"

static unsigned references(IUnknown *object)
{
    object->AddRef();
    return object->Release();
}

int main()
{
    Direct3D direct3d;
    IDirect3DResource9 *vertices = direct3d.vertex_buffer(1000);

    expect("References when created", references(vertices), 1);
    must(cudaD3D9RegisterResource(vertices, cudaD3D9RegisterFlagsNone));
    expect("When registered", references(vertices), 2);
    must(cudaD3D9UnregisterResource(vertices));
    expect("When unregistered", references(vertices), 1);
    expect("When released", vertices->Release(), 0);
}
