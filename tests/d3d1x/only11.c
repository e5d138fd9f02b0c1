/* What Direct3D 11 has and Direct3D 10 does not. */
#define VERSION 11
#include "rig.h"

TEST(device_creation)
{
    static const D3D_FEATURE_LEVEL levels[] = {D3D_FEATURE_LEVEL_10_1, D3D_FEATURE_LEVEL_10_0};
    IDXGIAdapter *adapter = rig_adapter();
    D3D_FEATURE_LEVEL level;
    ID3D11Device *other;

    EXPECT(S_FALSE, D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                      D3D11_SDK_VERSION, NULL, &level, NULL));
    cr_expect_eq(level, CALL(device, GetFeatureLevel));
    MUST(D3D11CreateDevice(adapter, D3D_DRIVER_TYPE_UNKNOWN, NULL, 0, levels, COUNT(levels),
                           D3D11_SDK_VERSION, &other, NULL, NULL));
    cr_expect_eq(CALL(other, GetFeatureLevel), D3D_FEATURE_LEVEL_10_1);
    cr_expect_eq(release(other), 0);
    if (!WINE_DIFFERS("an adapter is accepted with a driver type"))
        EXPECT(E_INVALIDARG, D3D11CreateDevice(adapter, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                               D3D11_SDK_VERSION, &other, NULL, NULL));
}

TEST(the_immediate_context_starts_at_zero_and_survives_it)
{
    ID3D11Device *fresh = device_create(NULL);
    ID3D11DeviceContext *first, *second;

    CALL(fresh, GetImmediateContext, &first);
    cr_expect_eq(count_of(fresh), 2);
    CALL(fresh, GetImmediateContext, &second);
    cr_expect_eq(count_of(fresh), 2);
    cr_expect_eq(first, second);
    cr_expect_eq(CALL(first, GetType), D3D11_DEVICE_CONTEXT_IMMEDIATE);
    cr_expect_eq(release(second), 1);
    cr_expect_eq(release(first), 0);
    cr_expect_eq(count_of(fresh), 1);
    CALL(fresh, GetImmediateContext, &second);
    cr_expect_eq(got(second), first);
    cr_expect_eq(release(fresh), 0);
}

TEST(a_mapped_buffer_has_its_size_as_both_pitches)
{
    void *staging = staging_twin(buffer_new(1000, D3D11_BIND_VERTEX_BUFFER, NULL));
    D3D11_MAPPED_SUBRESOURCE mapped;

    MUST(map(staging, 0, D3D11_MAP_WRITE, &mapped));
    cr_expect(mapped.RowPitch == 1000 && mapped.DepthPitch == 1000);
    unmap(staging, 0);
}

static HRESULT unordered_buffer_create(UINT misc, UINT stride, void **buffer)
{
    const D3D11_BUFFER_DESC desc = {
        96, D3D11_USAGE_DEFAULT, D3D11_BIND_UNORDERED_ACCESS, 0, misc, stride};
    const D3D11_SUBRESOURCE_DATA data = {counting_words(), 0, 0};
    const HRESULT result = CALL(device, CreateBuffer, &desc, &data, (ID3D11Buffer **)buffer);

    if (SUCCEEDED(result))
        keep(*buffer);
    return result;
}

static ID3D11UnorderedAccessView *unordered_view_new(void *resource,
                                                     const D3D11_UNORDERED_ACCESS_VIEW_DESC *desc)
{
    ID3D11UnorderedAccessView *view;

    MUST(CALL(device, CreateUnorderedAccessView, resource, desc, &view));
    return keep(view);
}

TEST(structured_buffers)
{
    enum { STRUCTURED = D3D11_RESOURCE_MISC_BUFFER_STRUCTURED };
    D3D11_UNORDERED_ACCESS_VIEW_DESC desc;
    void *buffer, *counts = buffer_new(16, D3D11_BIND_VERTEX_BUFFER, counting_words());

    EXPECT(E_INVALIDARG, unordered_buffer_create(STRUCTURED, 0, &buffer));
    EXPECT(E_INVALIDARG, unordered_buffer_create(STRUCTURED, 6, &buffer));
    EXPECT(E_INVALIDARG, unordered_buffer_create(STRUCTURED, 20, &buffer));
    MUST(unordered_buffer_create(STRUCTURED, 12, &buffer));
    ID3D11UnorderedAccessView *view = unordered_view_new(buffer, NULL);
    CALL(view, GetDesc, &desc);
    cr_expect(desc.Format == DXGI_FORMAT_UNKNOWN && desc.Buffer.NumElements == 8);

    desc.Buffer.Flags = D3D11_BUFFER_UAV_FLAG_APPEND;
    view = unordered_view_new(buffer, &desc);
    CALL(context, CSSetUnorderedAccessViews, 0, 1, &view, (UINT[]){77});
    CALL(context, CopyStructureCount, counts, 8, view);
    EXPECT_WORD(77, counts, 0, 2, 0, 0);
}

TEST(unordered_views_clear)
{
    const D3D11_UNORDERED_ACCESS_VIEW_DESC raw = {DXGI_FORMAT_R32_TYPELESS,
                                                  D3D11_UAV_DIMENSION_BUFFER,
                                                  .Buffer = {4, 8, D3D11_BUFFER_UAV_FLAG_RAW}};
    void *texture =
        texture_new(texture_desc(4, 4, DXGI_FORMAT_R32_FLOAT, D3D11_BIND_UNORDERED_ACCESS));
    void *buffer;

    MUST(unordered_buffer_create(D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS, 0, &buffer));
    CALL(context, ClearUnorderedAccessViewUint, unordered_view_new(buffer, &raw),
         (UINT[]){500, 1, 2, 3});
    EXPECT_WORD(3, buffer, 0, 3, 0, 0);
    EXPECT_WORD(500, buffer, 0, 11, 0, 0);
    EXPECT_WORD(12, buffer, 0, 12, 0, 0);
    CALL(context, ClearUnorderedAccessViewFloat, unordered_view_new(texture, NULL),
         (FLOAT[]){2, 0, 0, 0});
    EXPECT_WORD(0x40000000, texture, 0, 3, 3, 0);
}

TEST(an_unordered_view_unbinds_an_input)
{
    void *texture = texture_new(
        texture_desc(4, 4, RGBA, D3D11_BIND_UNORDERED_ACCESS | D3D11_BIND_SHADER_RESOURCE));
    ID3D11ShaderResourceView *input = keep(shader_view_create(texture));
    ID3D11UnorderedAccessView *output = unordered_view_new(texture, NULL), *back;

    CALL(context, CSSetShaderResources, 0, 1, &input);
    CALL(context, OMSetRenderTargetsAndUnorderedAccessViews, 0, NULL, NULL, 1, 1, &output, NULL);
    CALL(context, CSGetShaderResources, 0, 1, &input);
    got(input);
    if (!WINE_DIFFERS("a pixel stage's output stays a compute input"))
        cr_expect_null(input);
    CALL(context, OMGetRenderTargetsAndUnorderedAccessViews, 0, NULL, NULL, 1, 1, &back);
    cr_expect_eq(got(back), output);
}

TEST(version_11_1_binds_and_clears_parts)
{
    ID3D11DeviceContext1 *newer = face_of(context, &IID_ID3D11DeviceContext1);
    ID3D11Buffer *constants = buffer_new(1024, D3D11_BIND_CONSTANT_BUFFER, NULL), *back;
    void *texture = texture_new(texture_desc(4, 4, RGBA, D3D11_BIND_RENDER_TARGET));
    UINT first, count;

    CALL(newer, PSSetConstantBuffers1, 0, 1, &constants, (UINT[]){16}, (UINT[]){32});
    CALL(newer, PSGetConstantBuffers1, 0, 1, &back, &first, &count);
    cr_expect(got(back) == constants && first == 16 && count == 32);

    if (WINE_DIFFERS("ClearView does nothing"))
        return;
    CALL(newer, ClearView, keep(target_create(texture, NULL)), (FLOAT[]){1, 1, 1, 1},
         &(RECT){2, -5, 99, 1}, 1);
    EXPECT_WORD(0xffffffff, texture, 0, 3, 0, 0);
    EXPECT_WORD(0, texture, 0, 1, 0, 0);
    EXPECT_WORD(0, texture, 0, 3, 1, 0);
}

TEST(feature_queries_check_the_size)
{
    D3D11_FEATURE_DATA_FORMAT_SUPPORT format = {RGBA, 0};
    D3D11_FEATURE_DATA_THREADING threading;

    MUST(CALL(device, CheckFeatureSupport, D3D11_FEATURE_THREADING, &threading, sizeof threading));
    EXPECT(E_INVALIDARG, CALL(device, CheckFeatureSupport, D3D11_FEATURE_THREADING, &threading, 1));
    MUST(CALL(device, CheckFeatureSupport, D3D11_FEATURE_FORMAT_SUPPORT, &format, sizeof format));
    cr_expect(format.OutFormatSupport & D3D11_FORMAT_SUPPORT_TEXTURE2D);
}

/* 8x4 has 4 rows of luma and 2 of chroma, each of 2 words. */
TEST(nv12_has_two_planes)
{
    if (WINE_DIFFERS("there is no NV12"))
        return;
    const D3D11_TEXTURE2D_DESC desc =
        texture_desc(8, 4, DXGI_FORMAT_NV12, D3D11_BIND_RENDER_TARGET);
    const D3D11_RENDER_TARGET_VIEW_DESC chroma = {DXGI_FORMAT_R8G8_UNORM,
                                                  D3D11_RTV_DIMENSION_TEXTURE2D};
    void *frame = keep(texture_create(desc, counting_words(), 8));
    void *cropped = texture_new(texture_desc(4, 2, DXGI_FORMAT_NV12, 0));

    CALL(context, CopySubresourceRegion, cropped, 0, 0, 0, 0, frame, 0,
         &(D3D11_BOX){4, 2, 0, 8, 4, 1});
    EXPECT_WORD(7, cropped, 0, 0, 1, 0);
    EXPECT_WORD(11, cropped, 0, 0, 2, 0);
    CALL(context, UpdateSubresource, frame, 0, &(D3D11_BOX){0, 2, 0, 4, 4, 1},
         counting_words() + 50, 4, 0);
    EXPECT_WORD(52, frame, 0, 0, 5, 0);

    CALL(context, ClearRenderTargetView, keep(target_create(frame, &chroma)),
         (FLOAT[]){1, 0, 0, 0});
    EXPECT_WORD(7, frame, 0, 1, 3, 0);
    EXPECT_WORD(0x00ff00ff, frame, 0, 0, 4, 0);
}
