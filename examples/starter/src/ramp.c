#include "ramp.h"

#include <cuda_d3d10_interop.h>

static cudaError_t draw_mapped(ID3D10Resource *texture)
{
    size_t width, height, pitch;
    void *texels;
    cudaError_t error = cudaD3D10ResourceGetSurfaceDimensions(&width, &height, NULL, texture, 0);

    if (!error)
        error = cudaD3D10ResourceGetMappedPointer(&texels, texture, 0);
    if (!error)
        error = cudaD3D10ResourceGetMappedPitch(&pitch, NULL, texture, 0);
    if (!error)
        ramp_launch(texels, pitch, (unsigned)width, (unsigned)height);
    return error;
}

cudaError_t ramp_draw(ID3D10Resource *texture)
{
    cudaError_t error = cudaD3D10RegisterResource(texture, cudaD3D10RegisterFlagsNone);

    if (error)
        return error;
    error = cudaD3D10MapResources(1, &texture);
    if (!error) {
        error = draw_mapped(texture);
        cudaD3D10UnmapResources(1, &texture);
    }
    cudaD3D10UnregisterResource(texture);
    return error;
}
