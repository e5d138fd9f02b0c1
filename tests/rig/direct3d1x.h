/*
 * What versions 10 and 11 say alike. The including file defines the macros that differ, and
 * after this the functions that are declared here.
 */
#pragma once

#include "rig/call.h"
#include "rig/direct3d.h"

#include <string.h>

#define DEVICE(...) COM(ID3D(Device), device->com, __VA_ARGS__)

static void device_create(struct device *device, unsigned traits, DXGI_SWAP_CHAIN_DESC *desc);
static uint8_t *resource_map(const struct device *device, void *resource, const struct spec *spec,
                             UINT *pitch);
static void unlock1x(const struct device *device, void *resource, const struct spec *spec);

static void open1x(struct device *device, unsigned adapter, unsigned traits)
{
    DXGI_SWAP_CHAIN_DESC desc = {
        .BufferDesc = {BACK_BUFFER_SIZE, BACK_BUFFER_SIZE, .Format = DXGI_FORMAT_R8G8B8A8_UNORM},
        .SampleDesc = {1, 0},
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
        .BufferCount = 1,
        .OutputWindow = GetDesktopWindow(),
        .Windowed = TRUE,
    };
    void *factory, *multithread;

    MUST(CreateDXGIFactory1(&IID_IDXGIFactory1, &factory));
    MUST(COM(IDXGIFactory1, factory, EnumAdapters, adapter, (IDXGIAdapter **)&device->adapter));
    com_release(factory);
    device_create(device, traits, &desc);
    MUST(DEVICE(QueryInterface, &IID_ID3D10Multithread, &multithread));
    COM(ID3D10Multithread, multithread, SetMultithreadProtected, (traits & THREAD_SAFE) != 0);
    com_release(multithread);
}

static D3D(USAGE) usage_from_traits(unsigned traits)
{
    if (traits & (STAGING | IMMUTABLE))
        return traits & STAGING ? D3D(USAGE_STAGING) : D3D(USAGE_IMMUTABLE);
    return traits & LOCKABLE ? D3D(USAGE_DYNAMIC) : D3D(USAGE_DEFAULT);
}

static UINT bind_from_spec(const struct spec *spec)
{
    if (spec->traits & (STAGING | DEPTH_STENCIL))
        return spec->traits & STAGING ? 0 : D3D(BIND_DEPTH_STENCIL);
    if (spec->shape == VERTEX_BUFFER || spec->shape == INDEX_BUFFER)
        return spec->shape == VERTEX_BUFFER ? D3D(BIND_VERTEX_BUFFER) : D3D(BIND_INDEX_BUFFER);
    return D3D(BIND_SHADER_RESOURCE) | (spec->traits & RENDER_TARGET ? D3D(BIND_RENDER_TARGET) : 0);
}

static void *create1x(const struct device *device, const struct spec *spec)
{
    static const uint8_t zeros[4096];
    const D3D(SUBRESOURCE_DATA) contents = {zeros, 0, 0},
                                *data = spec->traits & IMMUTABLE ? &contents : NULL;
    const UINT width = spec->width, height = spec->shape == CUBE ? width : or_one(spec->height);
    const UINT levels = or_one(spec->levels),
               layers = or_one(spec->layers) * (spec->shape == CUBE ? 6 : 1);
    const DXGI_FORMAT format = spec->format ? spec->format : DXGI_FORMAT_R8G8B8A8_UNORM;
    const D3D(USAGE) usage = usage_from_traits(spec->traits);
    const UINT bind = bind_from_spec(spec);
    const UINT cpu = (spec->traits & STAGING ? D3D(CPU_ACCESS_READ) : 0) |
                     (spec->traits & LOCKABLE ? D3D(CPU_ACCESS_WRITE) : 0);
    const UINT misc = (spec->traits & SHARED ? D3D(RESOURCE_MISC_SHARED) : 0) |
                      (spec->shape == CUBE ? D3D(RESOURCE_MISC_TEXTURECUBE) : 0);
    const D3D(BUFFER_DESC) buffer = {width, usage, bind, cpu, misc};
    const D3D(TEXTURE1D_DESC) line = {width, levels, layers, format, usage, bind, cpu, misc};
    const D3D(TEXTURE2D_DESC) plane = {
        width, height, levels, layers, format, {or_one(spec->samples), 0}, usage, bind, cpu, misc};
    const D3D(TEXTURE3D_DESC)
        volume = {width, height, or_one(spec->depth), levels, format, usage, bind, cpu, misc};
    void *made = NULL, *out = &made;

    if (spec->shape == VERTEX_BUFFER || spec->shape == INDEX_BUFFER)
        MUST(DEVICE(CreateBuffer, &buffer, data, out));
    else if (spec->shape == TEXTURE_1D)
        MUST(DEVICE(CreateTexture1D, &line, data, out));
    else if (spec->shape == TEXTURE_3D)
        MUST(DEVICE(CreateTexture3D, &volume, data, out));
    else
        MUST(DEVICE(CreateTexture2D, &plane, data, out));
    return made;
}

static void *back_buffer1x(const struct device *device)
{
    void *texture;

    MUST(COM(IDXGISwapChain, device->swap_chain, GetBuffer, 0, &TEXTURE_IID, &texture));
    return texture;
}

static uint8_t *lock1x(const struct device *device, void *resource, const struct spec *spec)
{
    UINT pitch;

    return resource_map(device, resource, spec, &pitch);
}

static void copy1x(const struct device *device, void *to, void *from)
{
    IMMEDIATE(CopyResource, to, from);
}

static void update1x(const struct device *device, void *texture, const struct spec *spec,
                     const void *texels)
{
    IMMEDIATE(UpdateSubresource, texture, 0, NULL, texels, spec->width * 4, 0);
}

static void read1x(const struct device *device, void *texture, const struct spec *spec,
                   void *texels)
{
    const struct spec staging_spec = {
        .width = spec->width, .height = spec->height, .format = spec->format, .traits = STAGING};
    const size_t row_bytes = (size_t)spec->width * 4;
    void *staging = create1x(device, &staging_spec);
    UINT pitch;

    copy1x(device, staging, texture);
    const uint8_t *rows = resource_map(device, staging, &staging_spec, &pitch);
    for (size_t y = 0; y < spec->height; y++)
        memcpy((uint8_t *)texels + y * row_bytes, rows + y * pitch, row_bytes);
    unlock1x(device, staging, &staging_spec);
    com_release(staging);
}

static void clear1x(const struct device *device, void *target)
{
    ID3D(RenderTargetView) * view;

    MUST(DEVICE(CreateRenderTargetView, target, NULL, &view));
    IMMEDIATE(ClearRenderTargetView, view, (const float[]){1, 1, 1, 1});
    com_release(view);
}

static void draw1x(const struct device *device, void *texture, void *vertices, void *target)
{
    ID3D(ShaderResourceView) *texture_view = NULL;
    ID3D(RenderTargetView) *target_view = NULL;
    ID3D(Buffer) *buffer = vertices;

    if (texture)
        MUST(DEVICE(CreateShaderResourceView, texture, NULL, &texture_view));
    if (target)
        MUST(DEVICE(CreateRenderTargetView, target, NULL, &target_view));
    IMMEDIATE(PSSetShaderResources, 0, 1, &texture_view);
    IMMEDIATE(OMSetRenderTargets, 1, &target_view, NULL);
    IMMEDIATE(IASetVertexBuffers, 0, 1, &buffer, &(UINT){12}, &(UINT){0});
    IMMEDIATE(Draw, 3, 0);
    IMMEDIATE(ClearState);
    com_release(texture_view);
    com_release(target_view);
}

static HRESULT present1x(const struct device *device)
{
    return COM(IDXGISwapChain, device->swap_chain, Present, 0, 0);
}

static HRESULT resize1x(const struct device *device)
{
    return COM(IDXGISwapChain, device->swap_chain, ResizeBuffers, 0, BACK_BUFFER_SIZE,
               BACK_BUFFER_SIZE, DXGI_FORMAT_UNKNOWN, 0);
}

const struct direct3d TABLE = {open1x,   create1x, back_buffer1x, lock1x, unlock1x,  copy1x,
                               update1x, read1x,   clear1x,       draw1x, present1x, resize1x};
