// An array is a handle. Copy to it, and read it through a texture.
#include "course.h"

int main()
{
    const unsigned row[2] = {black, white};
    Direct3D direct3d;
    IDirect3DResource9 *image = direct3d.texture(2, 1);
    cudaResourceDesc source = {cudaResourceTypeArray};
    cudaArray_t &array = source.res.array.array;

    must(cudaD3D9RegisterResource(image, cudaD3D9RegisterFlagsArray));
    must(cudaD3D9MapResources(1, &image));
    must(cudaD3D9ResourceGetMappedArray(&array, image, 0, 0));
    must(cudaMemcpy2DToArray(array, 0, 0, row, sizeof row, sizeof row, 1, cudaMemcpyHostToDevice));

    cudaTextureDesc sampling = {};
    cudaTextureObject_t texture;
    sampling.filterMode = cudaFilterModeLinear;
    sampling.readMode = cudaReadModeNormalizedFloat;
    must(cudaCreateTextureObject(&texture, &source, &sampling, nullptr));
    expect("A quarter of the way from black to white", sample(texture, 0.75f, 0.5f), 64);
    must(cudaDestroyTextureObject(texture));

    must(cudaD3D9UnmapResources(1, &image));
    must(cudaD3D9UnregisterResource(image));
    image->Release();
}
