// Rows lie one pitch apart, and the pitch may change at each map.
#include "course.h"

int main()
{
    const unsigned width = 100, height = 60;
    Direct3D direct3d;
    IDirect3DResource9 *texture = direct3d.texture(width, height);
    void *texels;
    size_t pitch;

    must(cudaD3D9RegisterResource(texture, cudaD3D9RegisterFlagsNone));
    must(cudaD3D9MapResources(1, &texture));
    must(cudaD3D9ResourceGetMappedPointer(&texels, texture, 0, 0));
    must(cudaD3D9ResourceGetMappedPitch(&pitch, nullptr, texture, 0, 0));
    stripes(texels, pitch, width, height);
    must(cudaD3D9UnmapResources(1, &texture));

    std::printf("A row has %u bytes, and the pitch is %zu\n", width * 4, pitch);
    expect("The last texel", word_at(texture, width * height - 1), white);
    must(cuemu_save_png(texture, 0, "stripes.png"));
    must(cudaD3D9UnregisterResource(texture));
    texture->Release();
}
