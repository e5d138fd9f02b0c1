/* What views show by default, and which descriptions they accept. */

#define ALL ((UINT)-1)

/* 16x16 with 5 levels. */
static void *mipped_texture(DXGI_FORMAT format, UINT layers, UINT bind, UINT misc)
{
    return texture_new((D(TEXTURE2D_DESC)){
        16, 16, 0, layers, format, {1, 0}, .BindFlags = bind, .MiscFlags = misc});
}

TEST(shader_view_descriptions)
{
    enum { FLAT = D(SRV_DIMENSION_TEXTURE2D), ARRAY = D(SRV_DIMENSION_TEXTURE2DARRAY) };
    static const struct {
        DXGI_FORMAT own, format;
        UINT dimension;
        D(TEX2D_ARRAY_SRV) asked, given; /* no levels given: it is refused */
        bool wine_accepts;
    } rows[] = {
        {RGBA, RGBA, FLAT, {1, ALL}, {1, 4}},
        {RGBA, DXGI_FORMAT_UNKNOWN, FLAT, {0, 2}, {0, 2}},
        {RGBA, RGBA, ARRAY, {4, 1, 1, ALL}, {4, 1, 1, 3}},
        {DXGI_FORMAT_R8G8B8A8_TYPELESS, RGBA, FLAT, {0, 1}, {0, 1}},
        {DXGI_FORMAT_R8G8B8A8_TYPELESS, DXGI_FORMAT_UNKNOWN, FLAT, {0, 1}},
        {DXGI_FORMAT_R8G8B8A8_TYPELESS, DXGI_FORMAT_R32_FLOAT, FLAT, {0, 1}, .wine_accepts = true},
        {RGBA, DXGI_FORMAT_R8G8B8A8_UINT, FLAT, {0, 1}},
        {RGBA, RGBA, FLAT, {0, 0}},
        {RGBA, RGBA, FLAT, {5, 1}},
        {RGBA, RGBA, FLAT, {1, 5}},
        {RGBA, RGBA, ARRAY, {0, 1, 4, 1}},
        {RGBA, RGBA, ARRAY, {0, 1, 2, 3}},
        {RGBA, RGBA, ARRAY, {0, 1, 0, 0}},
        {RGBA, RGBA, D(SRV_DIMENSION_TEXTURECUBE), {0, 1}},
        {RGBA, RGBA, D(SRV_DIMENSION_TEXTURE3D), {0, 1}},
        {RGBA, RGBA, D(SRV_DIMENSION_UNKNOWN), {0, 1}},
    };

    for (size_t i = 0; i < COUNT(rows); i++) {
        D(SHADER_RESOURCE_VIEW_DESC) desc = {rows[i].format, rows[i].dimension,
                                             .Texture2DArray = rows[i].asked};
        void *texture = mipped_texture(rows[i].own, 4, D(BIND_SHADER_RESOURCE), 0);
        I(ShaderResourceView) *view = NULL;

        if (rows[i].wine_accepts && WINE_IS_LAX)
            continue;
        cr_expect_eq(CALL(device, CreateShaderResourceView, texture, &desc, &view),
                     rows[i].given.MipLevels ? S_OK : E_INVALIDARG, "row %zu", i);
        if (!keep(view))
            continue;
        CALL(view, GetDesc, &desc);
        cr_expect_eq(desc.Format, RGBA, "row %zu", i);
        cr_expect_arr_eq(&desc.Texture2DArray, &rows[i].given, sizeof rows[i].given, "row %zu", i);
    }
}

TEST(a_view_with_no_description_follows_its_texture)
{
    const UINT bind = D(BIND_SHADER_RESOURCE) | D(BIND_RENDER_TARGET);
    void *cube = mipped_texture(RGBA, 6, bind, D(RESOURCE_MISC_TEXTURECUBE));
    I(ShaderResourceView) *shader_view = keep(shader_view_create(cube));
    I(RenderTargetView) *target = keep(target_create(cube, NULL));
    D(SHADER_RESOURCE_VIEW_DESC) shader_desc;
    D(RENDER_TARGET_VIEW_DESC) target_desc;

    CALL(shader_view, GetDesc, &shader_desc);
    cr_expect_eq(shader_desc.ViewDimension, D(SRV_DIMENSION_TEXTURECUBE));
    cr_expect_eq(shader_desc.TextureCube.MipLevels, 5);
    CALL(target, GetDesc, &target_desc);
    cr_expect_eq(target_desc.ViewDimension, D(RTV_DIMENSION_TEXTURE2DARRAY));
    cr_expect_eq(target_desc.Texture2DArray.ArraySize, 6);

    D(TEXTURE2D_DESC) sampled = texture_desc(8, 8, RGBA, bind);
    sampled.SampleDesc.Count = 4;
    target = keep(target_create(texture_new(sampled), NULL));
    CALL(target, GetDesc, &target_desc);
    cr_expect_eq(target_desc.ViewDimension, D(RTV_DIMENSION_TEXTURE2DMS));
}

TEST(depth_views_need_a_depth_format)
{
    void *texture = mipped_texture(DXGI_FORMAT_R24G8_TYPELESS, 3, D(BIND_DEPTH_STENCIL), 0);
    D(DEPTH_STENCIL_VIEW_DESC) desc = {DXGI_FORMAT_D24_UNORM_S8_UINT,
                                       D(DSV_DIMENSION_TEXTURE2DARRAY),
                                       .Texture2DArray = {2, 1, ALL}};
    I(DepthStencilView) *view;
    D3D10_DEPTH_STENCIL_VIEW_DESC as_10;

    MUST(CALL(device, CreateDepthStencilView, texture, &desc, &view));
    ID3D10DepthStencilView *view_10 = face_of(keep(view), &IID_ID3D10DepthStencilView);
    CALL(view_10, GetDesc, &as_10);
    cr_expect_eq(as_10.ViewDimension, D3D10_DSV_DIMENSION_TEXTURE2DARRAY);
    cr_expect_eq(as_10.Texture2DArray.MipSlice, 2);
    cr_expect_eq(as_10.Texture2DArray.ArraySize, 2);

    EXPECT(E_INVALIDARG, CALL(device, CreateDepthStencilView, texture, NULL, &view));
    desc.Format = DXGI_FORMAT_D32_FLOAT;
    if (!WINE_IS_LAX)
        EXPECT(E_INVALIDARG, CALL(device, CreateDepthStencilView, texture, &desc, &view));
}

TEST(a_view_needs_its_bind_flag)
{
    I(RenderTargetView) *target;
    I(ShaderResourceView) *shader_view;

    if (!WINE_IS_LAX)
        EXPECT(E_INVALIDARG,
               CALL(device, CreateRenderTargetView,
                    mipped_texture(RGBA, 1, D(BIND_SHADER_RESOURCE), 0), NULL, &target));
    EXPECT(E_INVALIDARG,
           CALL(device, CreateShaderResourceView, mipped_texture(RGBA, 1, D(BIND_RENDER_TARGET), 0),
                NULL, &shader_view));
}

TEST(buffer_views_count_elements)
{
    void *buffer = buffer_new(64, D(BIND_SHADER_RESOURCE), NULL);
    D(SHADER_RESOURCE_VIEW_DESC) desc = {DXGI_FORMAT_R32G32B32A32_FLOAT, D(SRV_DIMENSION_BUFFER),
                                         .Buffer = {{1}, {3}}};
    I(ShaderResourceView) *view;

    MUST(CALL(device, CreateShaderResourceView, buffer, &desc, &view));
    keep(view);
    desc.Buffer.ElementWidth = 4;
    EXPECT(E_INVALIDARG, CALL(device, CreateShaderResourceView, buffer, &desc, &view));
    EXPECT(E_INVALIDARG, CALL(device, CreateShaderResourceView, buffer, NULL, &view));
}
