#ifndef RAMP_H
#define RAMP_H

#include <cuda_runtime_api.h>
#include <d3d10.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Fills an R32_FLOAT texture with x + 1000 * y. */
cudaError_t ramp_draw(ID3D10Resource *texture);

void ramp_launch(void *texels, size_t pitch, unsigned width, unsigned height);

#ifdef __cplusplus
}
#endif

#endif
