/* Bad input, lost devices, and the reasons that cuemu gives. */
#include "support/reason.h"

#include <cuemu/cuemu.h>

static void *plain_texture(UINT side, DXGI_FORMAT format)
{
    return texture_new(
        texture_desc(side, side, format, D(BIND_SHADER_RESOURCE) | D(BIND_RENDER_TARGET)));
}

TEST(dropped_copies_say_why)
{
    void *small = plain_texture(4, RGBA), *staging = staging_twin(small);
    D(TEXTURE2D_DESC) desc = texture_desc(4, 4, RGBA, D(BIND_SHADER_RESOURCE));
    D3D11_MAPPED_SUBRESOURCE mapped;

    CALL(context, CopyResource, small, plain_texture(8, RGBA));
    EXPECT_REASON("CopyResource");
    EXPECT_REASON("8x8");
    CALL(context, CopyResource, small, plain_texture(4, DXGI_FORMAT_B8G8R8A8_UNORM));
    EXPECT_REASON("not of one family");
    CALL(context, CopyResource, small, small);
    EXPECT_REASON("the source is the destination");
    CALL(context, CopyResource, small, buffer_new(64, D(BIND_VERTEX_BUFFER), NULL));
    EXPECT_REASON("different kinds");
    CALL(context, CopySubresourceRegion, small, 3, 0, 0, 0, staging, 0, NULL);
    EXPECT_REASON("no subresource 3");
    CALL(context, CopySubresourceRegion, small, 0, UINT32_MAX, 0, 0, staging, 0, NULL);
    EXPECT_REASON("leaves the 4x4x1");
    CALL(context, UpdateSubresource, staging, 0, NULL, counting_words(), 16, 0);
    CALL(context, CopySubresourceRegion, small, 0, 1, 0, 0, staging, 0, NULL);
    EXPECT_WORD(0, small, 0, 2, 0, 0);
    CALL(context, ResolveSubresource, small, 0, staging, 0, RGBA);
    EXPECT_REASON("not multisampled");
    CALL(context, UpdateSubresource, small, 0, NULL, NULL, 0, 0);
    EXPECT_REASON("NULL");

    desc.Usage = D(USAGE_IMMUTABLE);
    CALL(context, CopyResource, keep(texture_create(desc, counting_words(), 16)), small);
    EXPECT_REASON("immutable");

    MUST(map(staging, 0, D(MAP_READ), &mapped));
    CALL(context, CopyResource, staging, small);
    EXPECT_REASON("call Unmap first");
    EXPECT(E_INVALIDARG, map(staging, 0, D(MAP_READ), &mapped));
    unmap(staging, 0);
    unmap(staging, 0);
    EXPECT_REASON("not locked");
}

TEST(wild_pointers_are_refused)
{
    void *const wild[] = {NULL, (void *)0x1234, device};
    void *texture = plain_texture(4, RGBA);
    I(RenderTargetView) *good = keep(target_create(texture, NULL)), *view;

    CALL(context, OMSetRenderTargets, 1, &good, NULL);
    for (size_t i = 0; i < COUNT(wild); i++) {
        view = good;
        EXPECT(E_INVALIDARG, CALL(device, CreateRenderTargetView, wild[i], NULL, &view));
        cr_expect_null(view);
        CALL(context, CopyResource, texture, wild[i]);
        EXPECT_REASON("the source");
        CALL(context, ClearRenderTargetView, wild[i], (FLOAT[4]){0});
        EXPECT_REASON("the view");
        CALL(context, GenerateMips, wild[i]);
        EXPECT_REASON("GenerateMips");
    }
    CALL(context, OMSetRenderTargets, 1, (I(RenderTargetView) **)&wild[1], NULL);
    CALL(context, OMSetRenderTargets, 0, NULL, wild[1]);
    CALL(context, OMSetRenderTargets, 9, &good, NULL);
    EXPECT_REASON("there are 8");
    CALL(context, OMGetRenderTargets, 1, &view, NULL);
    cr_expect_eq(got(view), good);
}

TEST(null_arguments_are_harmless)
{
    const D(TEXTURE2D_DESC) desc = texture_desc(4, 4, RGBA, D(BIND_RENDER_TARGET));
    I(Texture2D) *texture = texture_new(desc), *none;

    EXPECT(S_FALSE, CALL(device, CreateTexture2D, &desc, NULL, NULL));
    EXPECT(E_INVALIDARG, CALL(device, CreateTexture2D, NULL, NULL, &none));
    EXPECT(E_INVALIDARG, CALL(device, CreateTexture2D, &desc, &(D(SUBRESOURCE_DATA)){0}, &none));
    EXPECT(E_INVALIDARG, CALL(device, CreateBuffer, NULL, NULL, NULL));
    EXPECT(E_INVALIDARG, CALL(device, CreateQuery, NULL, NULL));
    EXPECT(E_INVALIDARG, CALL(device, CreateRasterizerState, NULL, NULL));
    EXPECT(E_INVALIDARG, CALL(device, CreatePixelShader, NULL, 0, IN_11(NULL, ) NULL));
    EXPECT(E_INVALIDARG, CALL(device, CreateInputLayout, NULL, 1, "code", 4, NULL));
    CALL(texture, GetDesc, NULL);
    EXPECT_REASON("GetDesc: the output pointer is NULL");
    CALL(texture, GetDevice, NULL);
    CALL(context, ClearRenderTargetView, keep(target_create(texture, NULL)), NULL);
    EXPECT_REASON("the colour is NULL");
    CALL(context, PSSetShaderResources, 0, 128, NULL);
    CALL(context, PSGetSamplers, UINT32_MAX, 1, NULL);
    CALL(context, IASetVertexBuffers, 0, 1, NULL, NULL, NULL);
    CALL(context, RSGetViewports, NULL, NULL);
    CALL(context, RSSetViewports, 1, NULL);
    EXPECT_REASON("RSSetViewports");
}

TEST(a_released_object_is_reported)
{
    void *texture = texture_create(texture_desc(4, 4, RGBA, D(BIND_RENDER_TARGET)), NULL, 0);
    I(RenderTargetView) *view;

    release(texture);
    cuemu_expect_finding("use-after-release");
    EXPECT(E_INVALIDARG, CALL(device, CreateRenderTargetView, texture, NULL, &view));
    EXPECT_REASON("has been released");
    cr_expect(cuemu_verify());
}

TEST(an_object_of_another_device_is_refused)
{
    I(Device) *other = keep(device_create(NULL));
    I(RenderTargetView) *view;

    EXPECT(E_INVALIDARG, CALL(other, CreateRenderTargetView, plain_texture(4, RGBA), NULL, &view));
    EXPECT_REASON("another device");
}

TEST(a_buffer_without_the_bind_flag_leaves_its_slot_empty)
{
    I(Buffer) *buffer = buffer_new(64, D(BIND_INDEX_BUFFER), NULL);

    CALL(context, VSSetConstantBuffers, 0, 1, &buffer);
    EXPECT_REASON("without BIND_CONSTANT_BUFFER");
    CALL(context, VSGetConstantBuffers, 0, 1, &buffer);
    cr_expect_null(buffer);
}

TEST(bad_layouts_and_states_name_the_member)
{
    static const struct {
        D(INPUT_ELEMENT_DESC) second;
        const char *reason;
    } rows[] = {
        {{"position", 0, RGBA, 0, 16}, "position0 is declared twice"},
        {{"COLOR", 0, DXGI_FORMAT_BC1_UNORM, 0, 16}, "not a format for vertices"},
        {{"COLOR", 1, RGBA, 0, 18}, "COLOR1: the offset 18"},
        {{"COLOR", 0, RGBA, 32, 0}, "no input slot 32"},
        {{"COLOR", 0, RGBA, 0, 16, D(INPUT_PER_INSTANCE_DATA), 1}, "slot 0 mixes"},
        {{NULL, 0, RGBA, 0, 16}, "element 1 has no semantic"},
    };
    const D(SAMPLER_DESC) sampler = {.AddressU = 1, .AddressV = 1};
    const D(RASTERIZER_DESC) rasterizer = {.FillMode = D(FILL_SOLID)};

    for (size_t i = 0; i < COUNT(rows); i++) {
        const D(INPUT_ELEMENT_DESC) elements[] = {{"POSITION", 0, RGBA}, rows[i].second};

        EXPECT(E_INVALIDARG, CALL(device, CreateInputLayout, elements, 2, "code", 4, NULL));
        EXPECT_REASON(rows[i].reason);
    }
    EXPECT(E_INVALIDARG, CALL(device, CreateSamplerState, &sampler, NULL));
    EXPECT_REASON("AddressW is 0");
    EXPECT(E_INVALIDARG, CALL(device, CreateRasterizerState, &rasterizer, NULL));
    EXPECT_REASON("CullMode is 0");
}

TEST(a_removed_device_fails_for_good)
{
    IDXGISwapChain *chain = chain_new(chain_desc(DXGI_SWAP_EFFECT_DISCARD, 1));
    void *texture = plain_texture(4, RGBA), *staging = staging_twin(texture);
    const D(BUFFER_DESC) desc = {.ByteWidth = 16};
    D3D11_MAPPED_SUBRESOURCE mapped;
    I(Buffer) *buffer;

    cr_assert(cuemu_set_options("lose_device_at_present=2"));
    EXPECT(S_OK, CALL(chain, Present, 0, 0));
    EXPECT(DXGI_ERROR_DEVICE_REMOVED, CALL(chain, Present, 0, 0));
    EXPECT(DXGI_ERROR_DEVICE_REMOVED, CALL(device, GetDeviceRemovedReason));
    EXPECT(DXGI_ERROR_DEVICE_REMOVED, CALL(chain, ResizeBuffers, 0, 0, 0, 0, 0));
    EXPECT(DXGI_ERROR_DEVICE_REMOVED, CALL(device, CreateBuffer, &desc, NULL, &buffer));
    EXPECT(DXGI_ERROR_DEVICE_REMOVED, map(staging, 0, D(MAP_READ), &mapped));
    CALL(context, CopyResource, staging, texture);
    EXPECT_REASON("CopyResource: the device has been removed");
}

TEST(video_memory_runs_out_and_comes_back)
{
    const D(TEXTURE2D_DESC) desc = texture_desc(1024, 1024, RGBA, D(BIND_SHADER_RESOURCE));
    I(Texture2D) *second;

    cr_assert(cuemu_set_options("memory=6M"));
    void *first = texture_create(desc, NULL, 0);
    EXPECT(E_OUTOFMEMORY, CALL(device, CreateTexture2D, &desc, NULL, &second));
    release(first);
    texture_new(desc);
}

TEST(a_view_outlives_its_swap_chain)
{
    DXGI_SWAP_CHAIN_DESC desc = chain_desc(DXGI_SWAP_EFFECT_DISCARD, 1);
    IDXGIFactory *factory = rig_factory();
    IDXGISwapChain *chain;
    I(Resource) *resource;

    MUST(CALL(factory, CreateSwapChain, (IUnknown *)device, &desc, &chain));
    void *buffer = chain_buffer(chain, 0);
    I(RenderTargetView) *view = keep(target_create(buffer, NULL));
    release(buffer);
    release(chain);
    CALL(view, GetResource, &resource);
    cr_expect_eq(got(resource), buffer);
    cr_expect(cuemu_verify());
}

TEST(a_dropped_call_is_a_warning)
{
    void *small = plain_texture(4, RGBA);
    struct cuemu_finding finding;

    CALL(context, CopyResource, small, plain_texture(4, RGBA));
    cr_expect_eq(cuemu_finding_count(NULL), 0);
    CALL(context, CopyResource, small, plain_texture(8, RGBA));
    cr_assert(cuemu_get_finding(0, &finding));
    cr_expect_str_eq(finding.id, "d3d-call-dropped");
    cr_expect(strstr(finding.message, "CopyResource is dropped") && strstr(finding.message, "8x8"));
}

TEST(a_flip_chain_is_resized_after_a_change_of_screen_mode)
{
    IDXGISwapChain *flip = chain_new(chain_desc(DXGI_SWAP_EFFECT_FLIP_DISCARD, 2));
    IDXGISwapChain *blit = chain_new(chain_desc(DXGI_SWAP_EFFECT_DISCARD, 1));

    MUST(CALL(blit, SetFullscreenState, TRUE, NULL));
    EXPECT(S_OK, CALL(blit, Present, 0, 0));
    for (BOOL is_full = TRUE; is_full >= FALSE; is_full--) {
        MUST(CALL(flip, SetFullscreenState, is_full, NULL));
        EXPECT(DXGI_ERROR_INVALID_CALL, CALL(flip, Present, 0, 0));
        EXPECT_REASON("needs ResizeBuffers");
        MUST(CALL(flip, ResizeBuffers, 0, 0, 0, 0, 0));
        EXPECT(S_OK, CALL(flip, Present, 0, 0));
    }
}

TEST(a_discarding_map_loses_the_old_bytes)
{
    D(TEXTURE2D_DESC) desc = texture_desc(4, 4, RGBA, D(BIND_SHADER_RESOURCE));
    D3D11_MAPPED_SUBRESOURCE mapped, again;

    desc.Usage = D(USAGE_DYNAMIC);
    desc.CPUAccessFlags = D(CPU_ACCESS_WRITE);
    void *dynamic = keep(texture_create(desc, counting_words(), 16));
    MUST(map(dynamic, 0, D(MAP_WRITE_DISCARD), &mapped));
    *(uint32_t *)mapped.pData = 77;
    EXPECT(E_INVALIDARG, map(dynamic, 0, D(MAP_WRITE_DISCARD), &again));
    unmap(dynamic, 0);
    EXPECT_WORD(77, dynamic, 0, 0, 0, 0);
    EXPECT_WORD(0xcdcdcdcd, dynamic, 0, 3, 3, 0);
}
