/* Many small things, all alive at once. */
#include "work.h"

#include <stdlib.h>

static void allocations(struct size size)
{
    void **pointers = allocate(size.count * sizeof *pointers);
    unsigned value = 0;

    start_clock();
    for (unsigned i = 0; i < size.count; i++)
        VERIFY(!cudaMalloc(&pointers[i], 100) &&
               !cudaMemcpy(pointers[i], &i, sizeof i, cudaMemcpyHostToDevice));
    VERIFY(!cudaMemcpy(&value, pointers[7], sizeof value, cudaMemcpyDeviceToHost) && value == 7);
    for (unsigned i = 0; i < size.count; i++)
        VERIFY(!cudaFree(pointers[i]));
    stop_clock();
    free(pointers);
}

static void streams(struct size size)
{
    struct pair {
        CUstream stream;
        CUevent event;
    } *pairs = allocate(size.count * sizeof *pairs);

    start_clock();
    for (struct pair *pair = pairs; pair < pairs + size.count; pair++)
        VERIFY(!cuStreamCreate(&pair->stream, 0) && !cuEventCreate(&pair->event, 0) &&
               !cuEventRecord(pair->event, pair->stream));
    for (struct pair *pair = pairs; pair < pairs + size.count; pair++)
        VERIFY(!cuEventSynchronize(pair->event) && !cuEventDestroy(pair->event) &&
               !cuStreamDestroy(pair->stream));
    stop_clock();
    free(pairs);
}

static void queued_fills(struct size size)
{
    CUdeviceptr word;
    unsigned value = 0;

    VERIFY(!cuMemAlloc(&word, sizeof value));
    start_clock();
    for (unsigned i = 1; i <= size.count; i++)
        VERIFY(!cuMemsetD32Async(word, i, 1, NULL));
    VERIFY(!cuMemcpyDtoH(&value, word, sizeof value) && value == size.count);
    stop_clock();
    VERIFY(!cuMemFree(word));
}

static void legacy_buffers(struct size size)
{
    IDirect3DResource9 **buffers = allocate(size.count * sizeof *buffers);
    void *bytes;

    start_clock();
    for (unsigned i = 0; i < size.count; i++)
        VERIFY(!IDirect3DDevice9_CreateVertexBuffer(device9, 256, 0, 0, D3DPOOL_DEFAULT,
                                                    (void *)&buffers[i], NULL) &&
               !cudaD3D9RegisterResource(buffers[i], 0));
    VERIFY(!cudaD3D9MapResources((int)size.count, buffers));
    for (unsigned i = 0; i < size.count; i++)
        VERIFY(!cudaD3D9ResourceGetMappedPointer(&bytes, buffers[i], 0, 0));
    VERIFY(!cudaD3D9UnmapResources((int)size.count, buffers));
    for (unsigned i = 0; i < size.count; i++)
        VERIFY(!cudaD3D9UnregisterResource(buffers[i]) && !IDirect3DResource9_Release(buffers[i]));
    stop_clock();
    free(buffers);
}

static void graphics_textures(struct size size)
{
    const D3D11_TEXTURE2D_DESC desc = {
        7, 5, 1, 1, DXGI_FORMAT_R8_UNORM, {1, 0}, D3D11_USAGE_DEFAULT, D3D11_BIND_SHADER_RESOURCE};
    cudaGraphicsResource_t *handles = allocate(size.count * sizeof *handles);
    ID3D11Resource *texture;
    cudaArray_t array;

    start_clock();
    for (unsigned i = 0; i < size.count; i++) {
        VERIFY(!ID3D11Device_CreateTexture2D(device11, &desc, NULL, (void *)&texture) &&
               !cudaGraphicsD3D11RegisterResource(&handles[i], texture, 0));
        VERIFY(ID3D11Resource_Release(texture) == 1 &&
               !cudaGraphicsMapResources(1, &handles[i], NULL));
        VERIFY(!cudaGraphicsSubResourceGetMappedArray(&array, handles[i], 0, 0) &&
               !cudaMemcpyToArray(array, 0, 0, "x", 1, cudaMemcpyHostToDevice));
    }
    for (unsigned i = 0; i < size.count; i++)
        VERIFY(!cudaGraphicsUnmapResources(1, &handles[i], NULL) &&
               !cudaGraphicsUnregisterResource(handles[i]));
    stop_clock();
    free(handles);
}

static void locked_buffers(struct size size)
{
    IDirect3DVertexBuffer9 **buffers = allocate(size.count * sizeof *buffers);
    unsigned *words;

    start_clock();
    for (unsigned i = 0; i < size.count; i++) {
        VERIFY(!IDirect3DDevice9_CreateVertexBuffer(device9, 256, 0, 0, D3DPOOL_DEFAULT,
                                                    &buffers[i], NULL));
        VERIFY(!IDirect3DVertexBuffer9_Lock(buffers[i], 0, 0, (void **)&words, 0));
        *words = i;
        VERIFY(!IDirect3DVertexBuffer9_Unlock(buffers[i]));
    }
    for (unsigned i = 0; i < size.count; i++) {
        VERIFY(!IDirect3DVertexBuffer9_Lock(buffers[i], 0, 0, (void **)&words, 0) && *words == i);
        VERIFY(!IDirect3DVertexBuffer9_Unlock(buffers[i]) &&
               !IDirect3DVertexBuffer9_Release(buffers[i]));
    }
    stop_clock();
    free(buffers);
}

const struct work counted_work[] = {
    {"runtime: allocate, copy, free", allocations},
    {"driver: streams with an event each", streams},
    {"driver: fills queued before one wait", queued_fills},
    {"D3D9 buffers: register, map as one batch", legacy_buffers},
    {"D3D11 textures: register, map, copy", graphics_textures},
    {"D3D9 buffers: lock twice", locked_buffers},
    {NULL, NULL},
};
