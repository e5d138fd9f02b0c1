/* Setting and getting the pipeline, and what a binding keeps alive. */

static I(SamplerState) *sampler_create(void)
{
    const D(SAMPLER_DESC) desc = {D(FILTER_MIN_MAG_MIP_POINT), 1, 1, 1, .ComparisonFunc = 1};
    I(SamplerState) *sampler;

    MUST(CALL(device, CreateSamplerState, &desc, &sampler));
    return sampler;
}

static void *two_way_texture(UINT levels)
{
    D(TEXTURE2D_DESC) desc =
        texture_desc(8, 8, RGBA, D(BIND_SHADER_RESOURCE) | D(BIND_RENDER_TARGET));

    desc.MipLevels = levels;
    return texture_new(desc);
}

static void *bound_view(UINT slot)
{
    I(ShaderResourceView) *view;

    CALL(context, PSGetShaderResources, slot, 1, &view);
    return got(view);
}

static void *bound_target(void)
{
    I(RenderTargetView) *view;

    CALL(context, OMGetRenderTargets, 1, &view, NULL);
    return got(view);
}

TEST(release_clears_a_slot_in_10_and_not_in_11)
{
    const D(RASTERIZER_DESC) rasterizer_desc = {D(FILL_SOLID), D(CULL_BACK)};
    I(ShaderResourceView) *view = shader_view_create(two_way_texture(1));
    I(RenderTargetView) *target = target_create(two_way_texture(1), NULL);
    I(SamplerState) *sampler = sampler_create(), *sampler_back;
    I(RasterizerState) *rasterizer, *rasterizer_back;
    I(Predicate) *predicate, *predicate_back;
    const bool stays = VERSION == 11;
    BOOL value;

    MUST(CALL(device, CreateRasterizerState, &rasterizer_desc, &rasterizer));
    MUST(CALL(device, CreatePredicate, &(D(QUERY_DESC)){D(QUERY_OCCLUSION_PREDICATE), 0},
              &predicate));
    CALL(context, PSSetShaderResources, 0, 1, &view);
    CALL(context, OMSetRenderTargets, 1, &target, NULL);
    CALL(context, PSSetSamplers, 0, 1, &sampler);
    CALL(context, RSSetState, rasterizer);
    CALL(context, SetPredication, predicate, TRUE);
    cr_expect_eq(release(view) + release(target) + release(sampler) + release(rasterizer) +
                     release(predicate),
                 0);

    CALL(context, RSGetState, &rasterizer_back);
    cr_expect_eq(got(rasterizer_back), rasterizer);
    if (!stays && WINE_DIFFERS("Direct3D 10 keeps a released view, sampler or predicate bound"))
        return;
    cr_expect_eq(bound_view(0), stays ? view : NULL);
    cr_expect_eq(bound_target(), stays ? target : NULL);
    CALL(context, PSGetSamplers, 0, 1, &sampler_back);
    cr_expect_eq(got(sampler_back), stays ? sampler : NULL);
    CALL(context, GetPredication, &predicate_back, &value);
    cr_expect_eq(got(predicate_back), stays ? predicate : NULL);
    if (stays)
        cr_expect_eq(got(sampler_create()), sampler);
}

TEST(getters_return_what_was_set_until_clear_state)
{
    I(Buffer) *buffer = buffer_new(64, D(BIND_VERTEX_BUFFER) | D(BIND_INDEX_BUFFER), NULL),
              *back[3];
    I(Buffer) *constants = buffer_new(64, D(BIND_CONSTANT_BUFFER), NULL);
    D(PRIMITIVE_TOPOLOGY) topology;
    I(BlendState) *blend;
    I(DepthStencilState) *depth;
    DXGI_FORMAT format;
    UINT strides[3], offsets[3], number;
    FLOAT factor[4];

    CALL(context, IASetVertexBuffers, 2, 1, &buffer, (UINT[]){12}, (UINT[]){4});
    CALL(context, IASetIndexBuffer, buffer, DXGI_FORMAT_R16_UINT, 8);
    CALL(context, IASetPrimitiveTopology, D(PRIMITIVE_TOPOLOGY_LINESTRIP));
    CALL(context, GSSetConstantBuffers, 13, 1, &constants);
    CALL(context, OMSetBlendState, NULL, (FLOAT[]){0, 0.5f, 0, 0}, 3);
    CALL(context, OMSetDepthStencilState, NULL, 9);
    cr_expect_eq(count_of(buffer), 1);

    for (int is_set = 1; is_set >= 0; is_set--) {
        CALL(context, IAGetVertexBuffers, 1, 3, back, strides, offsets);
        cr_expect(!back[0] && !back[2]);
        cr_expect_eq(got(back[1]), is_set ? buffer : NULL);
        cr_expect(strides[1] == 12u * is_set && offsets[1] == 4u * is_set);
        CALL(context, IAGetIndexBuffer, back, &format, &number);
        cr_expect_eq(got(back[0]), is_set ? buffer : NULL);
        cr_expect(format == (is_set ? DXGI_FORMAT_R16_UINT : 0) && number == 8u * is_set);
        CALL(context, IAGetPrimitiveTopology, &topology);
        cr_expect_eq(topology, is_set ? D(PRIMITIVE_TOPOLOGY_LINESTRIP) : 0);
        CALL(context, GSGetConstantBuffers, 13, 1, back);
        cr_expect_eq(got(back[0]), is_set ? constants : NULL);
        CALL(context, VSGetConstantBuffers, 13, 1, back);
        cr_expect_null(back[0]);
        CALL(context, OMGetBlendState, &blend, factor, &number);
        cr_expect(factor[1] == (is_set ? 0.5f : 1) && number == (is_set ? 3 : UINT32_MAX));
        CALL(context, OMGetDepthStencilState, &depth, &number);
        cr_expect_eq(number, 9u * is_set);
        CALL(context, ClearState);
    }
}

TEST(viewports_and_scissors_come_back)
{
    const D(VIEWPORT) viewports[2] = {{1, 2, 30, 40, 0, 1}, {5, 6, 70, 80, 0.5f, 1}};
    const RECT scissor = {1, 2, 3, 4};
    D(VIEWPORT) viewports_back[3];
    RECT scissor_back;
    UINT count = 0;

    CALL(context, RSSetViewports, 2, viewports);
    CALL(context, RSSetScissorRects, 1, &scissor);
    CALL(context, RSGetViewports, &count, NULL);
    cr_expect_eq(count, 2);
    count = 3;
    CALL(context, RSGetViewports, &count, viewports_back);
    cr_expect_arr_eq(viewports_back, viewports, sizeof viewports);
    cr_expect_eq(viewports_back[2].Width, 0);
    cr_expect_eq(count, 2);
    count = 1;
    CALL(context, RSGetScissorRects, &count, &scissor_back);
    cr_expect_arr_eq(&scissor_back, &scissor, sizeof scissor);
}

TEST(a_subresource_is_never_both_input_and_output)
{
    const D(RENDER_TARGET_VIEW_DESC) second_level = {RGBA, D(RTV_DIMENSION_TEXTURE2D),
                                                     .Texture2D = {1}};
    const D(SHADER_RESOURCE_VIEW_DESC) first_level = {RGBA, D(SRV_DIMENSION_TEXTURE2D),
                                                      .Texture2D = {0, 1}};
    void *texture = two_way_texture(2);
    I(RenderTargetView) *target = keep(target_create(texture, &second_level));
    I(ShaderResourceView) *views[2] = {keep(shader_view_create(texture))};

    MUST(CALL(device, CreateShaderResourceView, texture, &first_level, &views[1]));
    keep(views[1]);
    CALL(context, PSSetShaderResources, 0, 2, views);
    CALL(context, OMSetRenderTargets, 1, &target, NULL);
    cr_expect_null(bound_view(0));
    cr_expect_eq(bound_view(1), views[1]);

    CALL(context, PSSetShaderResources, 0, 1, views);
    cr_expect_null(bound_view(0));
    cr_expect_eq(bound_target(), target);
    CALL(context, OMSetRenderTargets, 0, NULL, NULL);
    CALL(context, PSSetShaderResources, 0, 1, views);
    cr_expect_eq(bound_view(0), views[0]);
}
