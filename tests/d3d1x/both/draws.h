/* What draws read and mark. CUDA's maps make the reads visible, as findings. */
#include <cuda_runtime_api.h>
#include <cuemu/cuemu.h>
#if VERSION == 10
#include <cuda_d3d10_interop.h>
#define REGISTER cudaGraphicsD3D10RegisterResource
#else
#include <cuda_d3d11_interop.h>
#define REGISTER cudaGraphicsD3D11RegisterResource
#endif

/* Checks that `step` gives this finding if it `should`, and otherwise none. */
#define EXPECT_FINDING(should, id, step)                                 \
    do {                                                                 \
        if (should)                                                      \
            cuemu_expect_finding(id);                                    \
        step;                                                            \
        cr_expect_eq(cuemu_finding_count(NULL), should, "%s", #step);    \
        cr_expect(cuemu_verify(), "%s: %s", #step, cuemu_last_reason()); \
    } while (0)
#define EXPECT_UNWRITTEN_READ(should, ...) \
    EXPECT_FINDING(should, "d3d-read-of-discarded", CALL(context, __VA_ARGS__))
#define EXPECT_DRAW_WHILE_MAPPED(should) \
    EXPECT_FINDING(should, "d3d-use-while-mapped", CALL(context, Draw, 3, 0))
#define EXPECT_UNRENDERED(should, texture) \
    EXPECT_FINDING(should, "read-of-unrendered", word_at(texture, 0, 0, 0, 0))

static cudaGraphicsResource_t cuda_map(void *resource, unsigned flags)
{
    cudaGraphicsResource_t handle;

    cr_assert_eq(REGISTER(&handle, resource, 0), cudaSuccess, "%s", cuemu_last_reason());
    cr_assert_eq(cudaGraphicsResourceSetMapFlags(handle, flags), cudaSuccess);
    cr_assert_eq(cudaGraphicsMapResources(1, &handle, 0), cudaSuccess);
    return handle;
}

static void cuda_finish(cudaGraphicsResource_t handle)
{
    cr_assert_eq(cudaGraphicsUnmapResources(1, &handle, 0), cudaSuccess);
    cr_assert_eq(cudaGraphicsUnregisterResource(handle), cudaSuccess);
}

/* 256 bytes, of which only these have been written since a WriteDiscard map. */
static I(Buffer) *partly_written(UINT bind, size_t begin, size_t end)
{
    I(Buffer) *buffer = buffer_new(256, bind, NULL);
    cudaGraphicsResource_t handle = cuda_map(buffer, cudaGraphicsMapFlagsWriteDiscard);
    void *bytes;
    size_t size;

    cr_assert_eq(cudaGraphicsResourceGetMappedPointer(&bytes, &size, handle), cudaSuccess);
    cr_assert_eq(cudaMemset((char *)bytes + begin, 0, end - begin), cudaSuccess);
    cuda_finish(handle);
    return buffer;
}

static void layout_bind(const D(INPUT_ELEMENT_DESC) *elements, UINT count)
{
    I(InputLayout) *layout;

    MUST(CALL(device, CreateInputLayout, elements, count, "code", 4, &layout));
    CALL(context, IASetInputLayout, keep(layout));
}

TEST(a_draw_reads_only_its_vertices)
{
    static const uint16_t indices[] = {2, 0xffff, 5, 3, 6};
    static const D(INPUT_ELEMENT_DESC) elements[] = {
        {"POSITION", 0, DXGI_FORMAT_R32G32_FLOAT, 0, 0},
        {"COLOR", 0, RGBA, 0, D(APPEND_ALIGNED_ELEMENT)},
    };
    /* Vertices 2 to 5, but for the unused last word of the last. */
    I(Buffer) *vertices = partly_written(D(BIND_VERTEX_BUFFER), 32, 92);

    layout_bind(elements, COUNT(elements));
    CALL(context, IASetVertexBuffers, 0, 1, &vertices, (UINT[]){16}, (UINT[]){0});
    CALL(context, IASetIndexBuffer, buffer_new(sizeof indices, D(BIND_INDEX_BUFFER), indices),
         DXGI_FORMAT_R16_UINT, 0);
    EXPECT_UNWRITTEN_READ(false, Draw, 4, 2);
    EXPECT_UNWRITTEN_READ(true, Draw, 5, 2);
    EXPECT_UNWRITTEN_READ(true, Draw, 1, 1);
    EXPECT_UNWRITTEN_READ(false, Draw, 0, 0);
    EXPECT_UNWRITTEN_READ(false, Draw, UINT32_MAX, UINT32_MAX);
    EXPECT_UNWRITTEN_READ(false, DrawIndexed, 4, 0, 0);
    EXPECT_UNWRITTEN_READ(true, DrawIndexed, 5, 0, 0);
    EXPECT_UNWRITTEN_READ(false, DrawIndexed, 3, 2, -1);
    EXPECT_UNWRITTEN_READ(true, DrawIndexed, 4, 0, -1);
    EXPECT_UNWRITTEN_READ(false, DrawIndexed, UINT32_MAX, 2, -1);
}

TEST(instances_step_at_their_rate)
{
    static const D(INPUT_ELEMENT_DESC) element = {
        "OFFSET", 0, DXGI_FORMAT_R32_FLOAT, 1, 0, D(INPUT_PER_INSTANCE_DATA), 3};
    I(Buffer) *buffers[] = {partly_written(D(BIND_VERTEX_BUFFER), 0, 1),
                            partly_written(D(BIND_VERTEX_BUFFER), 0, 8)};

    layout_bind(&element, 1);
    CALL(context, IASetVertexBuffers, 0, 2, buffers, (UINT[]){4, 4}, (UINT[]){0, 0});
    EXPECT_UNWRITTEN_READ(false, DrawInstanced, 50, 6, 0, 0);
    EXPECT_UNWRITTEN_READ(true, DrawInstanced, 50, 7, 0, 0);
    EXPECT_UNWRITTEN_READ(true, DrawInstanced, 50, 1, 0, 2);
}

TEST(a_draw_uses_the_stages_that_run)
{
    void *texture = texture_new(texture_desc(4, 4, RGBA, D(BIND_SHADER_RESOURCE)));
    I(ShaderResourceView) *view = keep(shader_view_create(texture));
    cudaGraphicsResource_t handle = cuda_map(texture, 0);
    I(GeometryShader) *shader, *bound;

    CALL(context, GSSetShaderResources, 100, 1, &view);
    EXPECT_DRAW_WHILE_MAPPED(false);

    MUST(CALL(device, CreateGeometryShader, "code", 4, IN_11(NULL, ) & shader));
    CALL(context, GSSetShader, keep(shader) IN_11(, NULL, 0));
    CALL(context, GSGetShader, &bound IN_11(, NULL, NULL));
    cr_expect_eq(got(bound), shader);
    EXPECT_DRAW_WHILE_MAPPED(true);

    cuda_finish(handle);
    EXPECT_DRAW_WHILE_MAPPED(false);
}

TEST(a_drawn_target_warns_until_it_is_cleared)
{
    void *texture = texture_new(texture_desc(4, 4, RGBA, D(BIND_RENDER_TARGET)));
    I(RenderTargetView) *view = keep(target_create(texture, NULL));

    CALL(context, OMSetRenderTargets, 1, &view, NULL);
    CALL(context, Draw, 3, 0);
    EXPECT_UNRENDERED(true, texture);
    CALL(context, ClearRenderTargetView, view, (FLOAT[4]){0});
    EXPECT_UNRENDERED(false, texture);
}

TEST(a_predicate_skips_work)
{
    void *buffer = buffer_new(16, D(BIND_VERTEX_BUFFER), counting_words());
    I(Predicate) *nothing_drawn;

    MUST(CALL(device, CreatePredicate, &(D(QUERY_DESC)){D(QUERY_OCCLUSION_PREDICATE), 0},
              &nothing_drawn));
    ON_QUERY(Begin, nothing_drawn);
    ON_QUERY(End, nothing_drawn);
    keep(nothing_drawn);
    for (BOOL value = FALSE; value <= TRUE; value++) {
        CALL(context, SetPredication, nothing_drawn, value);
        CALL(context, UpdateSubresource, buffer, 0, NULL, counting_words() + 10, 0, 0);
        CALL(context, SetPredication, NULL, FALSE);
        EXPECT_WORD(value ? 10 : 0, buffer, 0, 0, 0, 0);
    }
}

TEST(a_registration_blocks_a_resize)
{
    IDXGISwapChain *chain = chain_new(chain_desc(DXGI_SWAP_EFFECT_DISCARD, 1));
    void *buffer = chain_buffer(chain, 0);
    cudaGraphicsResource_t handle;

    cuemu_expect_finding("back-buffer-registered");
    cuemu_expect_finding("reset-blocked-by-registration");
    cr_assert_eq(REGISTER(&handle, buffer, 0), cudaSuccess);
    release(buffer);
    EXPECT(DXGI_ERROR_INVALID_CALL, CALL(chain, ResizeBuffers, 0, 0, 0, 0, 0));
    cr_expect(strstr(cuemu_last_reason(), "registered with CUDA"));
    cr_assert_eq(cudaGraphicsUnregisterResource(handle), cudaSuccess);
    EXPECT(S_OK, CALL(chain, ResizeBuffers, 0, 0, 0, 0, 0));
    cr_expect(cuemu_verify());
}

TEST(cuda_refuses_a_warp_device)
{
    const D(BUFFER_DESC) desc = {.ByteWidth = 16, .BindFlags = D(BIND_VERTEX_BUFFER)};
    cudaGraphicsResource_t handle;
    I(Device) *warp;
    I(Buffer) *buffer;

#if VERSION == 10
    MUST(D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_WARP, NULL, 0, D3D10_SDK_VERSION, &warp));
#else
    MUST(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_WARP, NULL, 0, NULL, 0, D3D11_SDK_VERSION, &warp,
                           NULL, NULL));
#endif
    MUST(CALL(warp, CreateBuffer, &desc, NULL, &buffer));
    keep(warp);
    cr_expect_neq(REGISTER(&handle, keep(buffer), 0), cudaSuccess);
    cr_expect(strstr(cuemu_last_reason(), "WARP"), "%s", cuemu_last_reason());
}

#if VERSION == 11
TEST(an_indirect_draw_reads_its_arguments)
{
    static const UINT words[] = {4, 1, 0, 0, 5, 1, 0, 0};
    const D3D11_BUFFER_DESC desc = {sizeof words,
                                    .MiscFlags = D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS};
    ID3D11Buffer *vertices = partly_written(D3D11_BIND_VERTEX_BUFFER, 0, 64), *arguments;

    MUST(CALL(device, CreateBuffer, &desc, &(D3D11_SUBRESOURCE_DATA){words}, &arguments));
    CALL(context, IASetVertexBuffers, 0, 1, &vertices, (UINT[]){16}, (UINT[]){0});
    EXPECT_UNWRITTEN_READ(false, DrawInstancedIndirect, keep(arguments), 0);
    EXPECT_UNWRITTEN_READ(true, DrawInstancedIndirect, arguments, 16);
    CALL(context, DrawInstancedIndirect, arguments, 20);
    cr_expect(strstr(cuemu_last_reason(), "offset 20"));
}

TEST(a_dispatch_marks_its_unordered_views)
{
    void *texture = texture_new(texture_desc(4, 4, RGBA, D3D11_BIND_UNORDERED_ACCESS));
    ID3D11UnorderedAccessView *view;
    ID3D11ComputeShader *shader;

    MUST(CALL(device, CreateUnorderedAccessView, texture, NULL, &view));
    MUST(CALL(device, CreateComputeShader, "code", 4, NULL, &shader));
    CALL(context, CSSetUnorderedAccessViews, 0, 1, &view, NULL);
    CALL(context, CSSetShader, keep(shader), NULL, 0);
    release(view);
    CALL(context, Draw, 3, 0);
    EXPECT_UNRENDERED(false, texture);
    CALL(context, Dispatch, 1, 1, 1);
    EXPECT_UNRENDERED(true, texture);
}
#endif

TEST(a_draw_with_a_vertex_shader_alone_reads_no_pixel_input)
{
    void *texture = texture_new(texture_desc(4, 4, RGBA, D(BIND_SHADER_RESOURCE)));
    I(ShaderResourceView) *view = keep(shader_view_create(texture));
    cudaGraphicsResource_t handle = cuda_map(texture, 0);
    I(VertexShader) *vertex;
    I(PixelShader) *pixel;

    MUST(CALL(device, CreateVertexShader, "code", 4, IN_11(NULL, ) & vertex));
    MUST(CALL(device, CreatePixelShader, "code", 4, IN_11(NULL, ) & pixel));
    CALL(context, PSSetShaderResources, 0, 1, &view);
    CALL(context, VSSetShader, keep(vertex) IN_11(, NULL, 0));
    EXPECT_DRAW_WHILE_MAPPED(0);
    CALL(context, PSSetShader, keep(pixel) IN_11(, NULL, 0));
    EXPECT_DRAW_WHILE_MAPPED(1);
    cuda_finish(handle);
}

#if VERSION == 11
#define EXPECT_DISCARDED(should, texture, index)                                               \
    EXPECT_FINDING(should, "d3d-read-of-discarded",                                            \
                   CALL(context, CopySubresourceRegion, staging_twin(texture), index, 0, 0, 0, \
                        texture, index, NULL))

TEST(a_discard_gives_up_the_contents)
{
    ID3D11DeviceContext1 *newer = face_of(context, &IID_ID3D11DeviceContext1);
    D3D11_TEXTURE2D_DESC desc = texture_desc(4, 4, RGBA, D3D11_BIND_RENDER_TARGET);

    desc.MipLevels = 2;
    void *texture = texture_new(desc), *top = keep(target_create(texture, NULL));
    CALL(newer, DiscardView1, top, &(RECT){0, 0, 2, 2}, 1);
    EXPECT_DISCARDED(0, texture, 0);
    CALL(newer, DiscardView, top);
    EXPECT_DISCARDED(0, texture, 1);
    EXPECT_DISCARDED(1, texture, 0);
    CALL(context, ClearRenderTargetView, top, (FLOAT[4]){0});
    EXPECT_DISCARDED(0, texture, 0);
    CALL(newer, DiscardResource, texture);
    EXPECT_DISCARDED(1, texture, 1);

    cudaGraphicsResource_t handle = cuda_map(texture, 0);
    EXPECT_FINDING(1, "d3d-use-while-mapped", CALL(newer, DiscardResource, texture));
    cuda_finish(handle);
    EXPECT_FINDING(1, "d3d-call-dropped", CALL(newer, DiscardResource, staging_twin(texture)));
}
#endif
