/* State objects, and queries. */

TEST(samplers_that_act_alike_are_one_object)
{
    D(SAMPLER_DESC) desc = {
        D(FILTER_MIN_MAG_MIP_LINEAR), 1, 1, 1, 0, 16, D(COMPARISON_ALWAYS), {1, 1, 1, 1}, 0, 8};
    I(SamplerState) *first, *second;

    MUST(CALL(device, CreateSamplerState, &desc, &first));
    desc.MaxAnisotropy = 2;
    MUST(CALL(device, CreateSamplerState, &desc, &second));
    cr_expect_eq(keep(first), keep(second));
    cr_expect_eq(count_of(first), 2);

    CALL(first, GetDesc, &desc);
    cr_expect_eq(desc.MaxAnisotropy, 0);
    cr_expect_eq(desc.ComparisonFunc, D(COMPARISON_NEVER));
    cr_expect_eq(desc.BorderColor[0], 0);
    desc.MaxLOD = 9;
    MUST(CALL(device, CreateSamplerState, &desc, &second));
    cr_expect_neq(first, keep(second));
    EXPECT(E_INVALIDARG, CALL(device, CreateSamplerState, NULL, &second));
}

TEST(blend_states_translate_between_versions)
{
    I(BlendState) *first, *second;
    D3D10_BLEND_DESC as_10;
    D3D11_BLEND_DESC as_11;
#if VERSION == 10
    const D3D10_BLEND_DESC desc = {
        FALSE, {1, 1, 1, 1, 1, 1, 1, 1}, D3D10_BLEND_SRC_ALPHA, 1, 1, 2, 1,
        1,     {7, 7, 7, 7, 7, 7, 7, 7}};
#else
    const D3D11_BLEND_DESC desc = {
        .RenderTarget = {{TRUE, D3D11_BLEND_SRC_ALPHA, 1, 1, 2, 1, 1, 7}}};
#endif

    MUST(CALL(device, CreateBlendState, &desc, &first));
    MUST(CALL(device, CreateBlendState, &desc, &second));
    cr_expect_eq(keep(first), keep(second));

    ID3D10BlendState *state_10 = face_of(first, &IID_ID3D10BlendState);
    ID3D11BlendState *state_11 = face_of(first, &IID_ID3D11BlendState);
    CALL(state_10, GetDesc, &as_10);
    CALL(state_11, GetDesc, &as_11);
    cr_expect_eq(as_10.SrcBlend, D3D10_BLEND_SRC_ALPHA);
    cr_expect(as_10.BlendEnable[7]);
    cr_expect_eq(as_11.RenderTarget[7].SrcBlend, D3D11_BLEND_SRC_ALPHA);
    cr_expect_eq(as_11.RenderTarget[7].RenderTargetWriteMask, 7);
    EXPECT(E_INVALIDARG, CALL(device, CreateBlendState, NULL, &second));
}

TEST(a_disabled_depth_state_reads_back_the_defaults)
{
    D(DEPTH_STENCIL_DESC) desc = {0};
    I(DepthStencilState) *state, *again;

    MUST(CALL(device, CreateDepthStencilState, &desc, &state));
    CALL(state, GetDesc, &desc);
    cr_expect_eq(desc.DepthWriteMask, D(DEPTH_WRITE_MASK_ALL));
    cr_expect_eq(desc.DepthFunc, D(COMPARISON_LESS));
    cr_expect_eq(desc.StencilReadMask, 0xff);
    cr_expect_eq(desc.BackFace.StencilFunc, D(COMPARISON_ALWAYS));
    MUST(CALL(device, CreateDepthStencilState, &desc, &again));
    cr_expect_eq(keep(state), keep(again));
}

static I(Query) *query_new(D(QUERY) type)
{
    I(Query) *query;

    MUST(CALL(device, CreateQuery, &(D(QUERY_DESC)){type, 0}, &query));
    return keep(query);
}

static HRESULT query_wait(I(Query) *query, void *data, UINT size)
{
    HRESULT result = S_FALSE;

    for (int tries = 0; tries < 1000 && result == S_FALSE; tries++) {
        Sleep(tries ? 5 : 0);
        result = ON_QUERY(GetData, query, data, size, 0);
    }
    return result;
}

TEST(queries_answer_after_their_end)
{
    I(Query) *event = query_new(D(QUERY_EVENT)), *occlusion = query_new(D(QUERY_OCCLUSION));
    I(Query) *stamps[] = {query_new(D(QUERY_TIMESTAMP)), query_new(D(QUERY_TIMESTAMP))};
    UINT64 samples = 1, ticks[2];
    BOOL is_done = FALSE;

    EXPECT(DXGI_ERROR_INVALID_CALL, ON_QUERY(GetData, event, &is_done, sizeof is_done, 0));
    ON_QUERY(End, stamps[0]);
    ON_QUERY(Begin, occlusion);
    ON_QUERY(End, occlusion);
    ON_QUERY(End, stamps[1]);
    ON_QUERY(End, event);
    MUST(query_wait(event, &is_done, sizeof is_done));
    cr_expect(is_done);
    EXPECT(E_INVALIDARG, ON_QUERY(GetData, occlusion, &samples, 4, 0));
    MUST(query_wait(occlusion, &samples, sizeof samples));
    cr_expect_eq(samples, 0);
    MUST(query_wait(stamps[0], &ticks[0], sizeof ticks[0]));
    MUST(query_wait(stamps[1], &ticks[1], sizeof ticks[1]));
    cr_expect_leq(ticks[0], ticks[1]);
}

TEST(only_predicate_queries_are_predicates)
{
    I(Query) *statistics = query_new(D(QUERY_PIPELINE_STATISTICS));
    I(Predicate) *predicate;

    cr_expect(offers(query_new(D(QUERY_OCCLUSION_PREDICATE)), IID(Predicate)));
    cr_expect_not(offers(statistics, IID(Predicate)));
    cr_expect_eq(CALL(statistics, GetDataSize), sizeof(D(QUERY_DATA_PIPELINE_STATISTICS)));
    EXPECT(E_INVALIDARG,
           CALL(device, CreatePredicate, &(D(QUERY_DESC)){D(QUERY_EVENT), 0}, &predicate));
}
