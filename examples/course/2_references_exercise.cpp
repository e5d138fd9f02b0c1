// Each resize makes a new texture and releases the old. Why does memory fill up?
#include "course.h"

int main()
{
    Direct3D direct3d;

    for (unsigned width = 100; width <= 300; width += 100) {
        IDirect3DResource9 *texture = direct3d.texture(width, 100);

        must(cudaD3D9RegisterResource(texture, cudaD3D9RegisterFlagsNone));
        must(direct3d.present());
        texture->Release();
    }
}
