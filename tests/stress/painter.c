#define COBJMACROS
#include "painter.h"

#include "check.h"

#include <cudaD3D10.h>
#include <d3d10.h>

enum { BLOCKS = 32, BLOCK = 256, WORDS = BLOCKS * BLOCK };

void painter_open(struct painter *painter)
{
    const D3D10_BUFFER_DESC desc = {WORDS * 4, D3D10_USAGE_DEFAULT, D3D10_BIND_VERTEX_BUFFER};
    CUmodule module;

    *painter = (struct painter){0};
    CHECK(cuemu_set_options("workers=3") && !cuInit(0));
    CHECK(SUCCEEDED(D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_SDK_VERSION,
                                      &painter->device)));
    CHECK(SUCCEEDED(
        ID3D10Device_CreateBuffer(painter->device, &desc, NULL, (void *)&painter->buffer)));
    CHECK(!cuD3D10CtxCreate(&painter->context, NULL, 0, painter->device));
    CHECK(!cuD3D10RegisterResource(painter->buffer, 0) && !cuStreamCreate(&painter->stream, 0));
    CHECK(!cuModuleLoadData(&module, increment_ptx) &&
          !cuModuleGetFunction(&painter->increment, module, "increment"));
}

static void callback_count(void *painter)
{
    ((struct painter *)painter)->callbacks++;
}

CUresult painter_paint(struct painter *painter)
{
    CUresult result = cuCtxSetCurrent(painter->context);
    CUdeviceptr words;

    painter->frames++;
    if (!result)
        result = cuD3D10MapResources(1, &painter->buffer);
    if (!result)
        result = cuD3D10ResourceGetMappedPointer(&words, painter->buffer, 0);
    if (!result)
        result = cuLaunchKernel(painter->increment, BLOCKS, 1, 1, BLOCK, 1, 1, 0, painter->stream,
                                (void *[]){&words}, NULL);
    if (!result)
        result = cuLaunchHostFunc(painter->stream, callback_count, painter);
    return result ? result : cuD3D10UnmapResources(1, &painter->buffer);
}

void painter_close(struct painter *painter)
{
    unsigned words[WORDS];

    CHECK(cuemu_read_subresource(painter->buffer, 0, words, sizeof words));
    CHECK(words[0] == painter->frames && words[WORDS - 1] == painter->frames);
    CHECK(painter->callbacks == painter->frames);
    CHECK(!cuCtxSetCurrent(painter->context) && !cuD3D10UnregisterResource(painter->buffer));
    CHECK(!cuCtxDestroy(painter->context));
    CHECK(!ID3D10Resource_Release(painter->buffer) && !ID3D10Device_Release(painter->device));
}
