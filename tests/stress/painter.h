/* One thread's Direct3D buffer, context and stream, and the frames that it paints. */
#pragma once

#include <cuda.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct painter {
    struct ID3D10Device *device;
    struct ID3D10Resource *buffer;
    CUcontext context;
    CUfunction increment;
    CUstream stream;
    unsigned frames, callbacks;
};

void painter_open(struct painter *painter);
/* Maps, launches, adds a callback and unmaps, and waits for none of it. */
CUresult painter_paint(struct painter *painter);
/* Checks that every frame has been painted. */
void painter_close(struct painter *painter);

#ifdef __cplusplus
}
#endif
