/* Work on one image of an odd width. Each is done once before the clock, to touch its memory. */
#include "work.h"

#include <stdlib.h>
#include <string.h>

#define TIMED(statement)                   \
    for (int pass = 0; pass < 2; pass++) { \
        start_clock();                     \
        statement;                         \
        if (pass == 1)                     \
            stop_clock();                  \
    }

/* Checks the subresource's last `size` bytes, and releases the resource. */
static void tail_verify(void *resource, unsigned index, const void *expected, size_t size)
{
    struct cuemu_subresource info;

    VERIFY(cuemu_query_subresource(resource, index, &info));
    char *bytes = allocate(info.size);
    VERIFY(cuemu_read_subresource(resource, index, bytes, info.size) &&
           memcmp(bytes + info.size - size, expected, size) == 0);
    free(bytes);
    IUnknown_Release((IUnknown *)resource);
}

static void plain_memcpy(struct size size)
{
    const size_t bytes = (size_t)size.width * size.height * 4;
    char *from = memset(allocate(bytes), 1, bytes), *volatile to = allocate(bytes);

    TIMED(memcpy(to, from, bytes))
    VERIFY(to[bytes - 1] == 1);
    free(from);
    free(to);
}

static void array_upload(struct size size)
{
    const struct cudaChannelFormatDesc channels = {32, 0, 0, 0, cudaChannelFormatKindUnsigned};
    const size_t row = (size_t)size.width * 4;
    char *from = memset(allocate(row * size.height), 1, row * size.height), last = 0;
    cudaArray_t array;

    VERIFY(!cudaMallocArray(&array, &channels, size.width, size.height, 0));
    TIMED(VERIFY(
        !cudaMemcpy2DToArray(array, 0, 0, from, row, row, size.height, cudaMemcpyHostToDevice) &&
        !cudaDeviceSynchronize()))
    VERIFY(
        !cudaMemcpyFromArray(&last, array, row - 1, size.height - 1, 1, cudaMemcpyDeviceToHost) &&
        last == 1 && !cudaFreeArray(array));
    free(from);
}

static void pitched_fill(struct size size)
{
    CUdeviceptr rows;
    size_t pitch;
    unsigned last = 0;

    VERIFY(!cuMemAllocPitch(&rows, &pitch, (size_t)size.width * 4, size.height, 4));
    TIMED(VERIFY(!cuMemsetD2D32(rows, pitch, 0x01020304, size.width, size.height) &&
                 !cuCtxSynchronize()))
    VERIFY(!cuMemcpyDtoH(&last, rows + (size.height - 1) * pitch, 4) && last == 0x01020304 &&
           !cuMemFree(rows));
}

static ID3D11Resource *cleared11(struct size size, DXGI_FORMAT format, unsigned levels,
                                 unsigned samples, bool is_timed)
{
    const D3D11_TEXTURE2D_DESC desc = {size.width,
                                       size.height,
                                       levels,
                                       1,
                                       format,
                                       {samples, 0},
                                       D3D11_USAGE_DEFAULT,
                                       D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE,
                                       0,
                                       levels == 1 ? 0 : D3D11_RESOURCE_MISC_GENERATE_MIPS};
    const float red[4] = {1, 0, 0, 1};
    ID3D11Resource *texture;
    ID3D11RenderTargetView *view;

    VERIFY(!ID3D11Device_CreateTexture2D(device11, &desc, NULL, (void *)&texture) &&
           !ID3D11Device_CreateRenderTargetView(device11, texture, NULL, &view));
    ID3D11DeviceContext_ClearRenderTargetView(context11, view, red);
    if (is_timed)
        TIMED(ID3D11DeviceContext_ClearRenderTargetView(context11, view, red))
    ID3D11RenderTargetView_Release(view);
    return texture;
}

static void clear_half_floats(struct size size)
{
    tail_verify(cleared11(size, DXGI_FORMAT_R16G16B16A16_FLOAT, 1, 1, true), 0,
                "\x00\x3c\0\0\0\0\x00\x3c", 8);
}

static void clear_depth_only(struct size size)
{
    const D3D11_TEXTURE2D_DESC desc = {size.width,
                                       size.height,
                                       1,
                                       1,
                                       DXGI_FORMAT_D24_UNORM_S8_UINT,
                                       {1, 0},
                                       D3D11_USAGE_DEFAULT,
                                       D3D11_BIND_DEPTH_STENCIL};
    ID3D11Resource *texture;
    ID3D11DepthStencilView *view;

    VERIFY(!ID3D11Device_CreateTexture2D(device11, &desc, NULL, (void *)&texture) &&
           !ID3D11Device_CreateDepthStencilView(device11, texture, NULL, &view));
    TIMED(ID3D11DeviceContext_ClearDepthStencilView(context11, view, D3D11_CLEAR_DEPTH, 1, 9))
    ID3D11DepthStencilView_Release(view);
    tail_verify(texture, 0, "\xff\xff\xff\0", 4);
}

static void mips_generate(struct size size, DXGI_FORMAT format)
{
    ID3D11Resource *texture = cleared11(size, format, 8, 1, false);
    ID3D11ShaderResourceView *view;

    VERIFY(!ID3D11Device_CreateShaderResourceView(device11, texture, NULL, &view));
    TIMED(ID3D11DeviceContext_GenerateMips(context11, view))
    ID3D11ShaderResourceView_Release(view);
    tail_verify(texture, 7, "\xff\0\0\xff", 4);
}

static void mips(struct size size)
{
    mips_generate(size, DXGI_FORMAT_R8G8B8A8_UNORM);
}

static void srgb_mips(struct size size)
{
    mips_generate(size, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB);
}

static void resolve(struct size size)
{
    const DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM;
    ID3D11Resource *from = cleared11(size, format, 1, 4, false),
                   *to = cleared11(size, DXGI_FORMAT_R8G8B8A8_UNORM, 1, 1, false);
    const D3D11_BOX corner = {size.width - 1, size.height - 1, 0, size.width, size.height, 1};

    ID3D11DeviceContext_UpdateSubresource(context11, to, 0, &corner, "\0\0\0", 4, 4);
    TIMED(ID3D11DeviceContext_ResolveSubresource(context11, to, 0, from, 0, format))
    ID3D11Resource_Release(from);
    tail_verify(to, 0, "\xff\0\0\xff", 4);
}

static void stretch(struct size size, unsigned shrink, D3DFORMAT format, const void *red,
                    size_t texel_bytes)
{
    IDirect3DSurface9 *from, *to;

    VERIFY(!IDirect3DDevice9_CreateRenderTarget(device9, size.width / shrink, size.height / shrink,
                                                D3DFMT_A8R8G8B8, 0, 0, FALSE, &from, NULL));
    VERIFY(!IDirect3DDevice9_CreateRenderTarget(device9, size.width, size.height, format, 0, 0,
                                                FALSE, &to, NULL));
    VERIFY(!IDirect3DDevice9_ColorFill(device9, from, NULL, 0xffff0000));
    TIMED(VERIFY(!IDirect3DDevice9_StretchRect(device9, from, NULL, to, NULL, D3DTEXF_LINEAR)))
    IDirect3DSurface9_Release(from);
    tail_verify(to, 0, red, texel_bytes);
}

static void convert_to_565(struct size size)
{
    stretch(size, 1, D3DFMT_R5G6B5, "\x00\xf8", 2);
}

static void convert_to_halves(struct size size)
{
    stretch(size, 1, D3DFMT_A16B16G16R16F, "\x00\x3c\0\0\0\0\x00\x3c", 8);
}

static void enlarge(struct size size)
{
    stretch(size, 3, D3DFMT_A8R8G8B8, "\0\0\xff\xff", 4);
}

const struct work image_work[] = {
    {"memcpy of 4 bytes a texel, for scale", plain_memcpy},
    {"runtime: copy to an array", array_upload},
    {"driver: pitched 32-bit fill", pitched_fill},
    {"D3D11: clear half floats", clear_half_floats},
    {"D3D11: clear depth, keep stencil", clear_depth_only},
    {"D3D11: generate mips", mips},
    {"D3D11: generate sRGB mips", srgb_mips},
    {"D3D11: resolve 4 samples", resolve},
    {"D3D9: convert to R5G6B5", convert_to_565},
    {"D3D9: convert to half floats", convert_to_halves},
    {"D3D9: enlarge three times, filtered", enlarge},
    {NULL, NULL},
};
