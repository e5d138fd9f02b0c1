/* Maps, copies, updates and clears, checked through staging copies. */

static const FLOAT orange[4] = {1, 0.2f, 0, 1};
static const uint32_t orange_word = 0xff0033ff;

static void *counting_texture(UINT side, DXGI_FORMAT format)
{
    return keep(texture_create(texture_desc(side, side, format, D(BIND_SHADER_RESOURCE)),
                               counting_words(), side * 4));
}

static void *zeroed_texture(UINT side, DXGI_FORMAT format)
{
    static const uint32_t zeros[1024];

    return keep(
        texture_create(texture_desc(side, side, format, D(BIND_SHADER_RESOURCE)), zeros, side * 4));
}

/* 4x4x4, counting from 0. */
static void *counting_volume(void)
{
    const D(TEXTURE3D_DESC) desc = {4, 4, 4, 1, RGBA, .BindFlags = D(BIND_RENDER_TARGET)};
    const D(SUBRESOURCE_DATA) data = {counting_words(), 16, 64};
    I(Texture3D) *volume;

    MUST(CALL(device, CreateTexture3D, &desc, &data, &volume));
    return keep(volume);
}

TEST(initial_data_fills_each_subresource)
{
    const uint32_t *words = counting_words();
    const D(SUBRESOURCE_DATA) data[] = {
        {words, 40}, {words + 100, 8}, {words + 200, 16}, {words + 300, 8}};
    const D(TEXTURE2D_DESC) desc = {4, 4, 2, 2, RGBA, {1, 0}, .BindFlags = D(BIND_SHADER_RESOURCE)};
    I(Texture2D) *texture;

    MUST(CALL(device, CreateTexture2D, &desc, data, &texture));
    EXPECT_WORD(33, keep(texture), 0, 3, 3, 0);
    EXPECT_WORD(103, texture, 1, 1, 1, 0);
    EXPECT_WORD(204, texture, 2, 0, 1, 0);
    EXPECT_WORD(301, texture, 3, 1, 0, 0);
    EXPECT_WORD(57, counting_volume(), 0, 1, 2, 3);
    EXPECT_WORD(7, buffer_new(32, D(BIND_VERTEX_BUFFER), words), 0, 7, 0, 0);
}

TEST(a_failed_map_clears_the_pointer_and_leaves_the_pitches)
{
    void *staging = staging_twin(counting_volume());
    D3D11_MAPPED_SUBRESOURCE mapped = {&mapped, 111, 222};

    EXPECT(E_INVALIDARG, map(staging, 1, D(MAP_READ), &mapped));
    if (VERSION == 11 || !WINE_DIFFERS("a failed Direct3D 10 Map leaves the pointer"))
        cr_expect_null(mapped.pData);
    cr_expect_eq(mapped.RowPitch, 111);
    cr_expect_eq(mapped.DepthPitch, 222);
    MUST(map(staging, 0, D(MAP_READ), &mapped));
    cr_expect_geq(mapped.RowPitch, 16);
    cr_expect_geq(mapped.DepthPitch, 4 * mapped.RowPitch);
    cr_expect_eq((uintptr_t)mapped.pData % 16, 0);
    unmap(staging, 0);
}

TEST(mapped_writes_reach_the_gpu)
{
    D(TEXTURE2D_DESC) desc = texture_desc(5, 3, RGBA, D(BIND_SHADER_RESOURCE));
    void *plain = texture_new(desc), *staging = staging_twin(plain);
    D3D11_MAPPED_SUBRESOURCE mapped;

    MUST(map(staging, 0, D(MAP_WRITE), &mapped));
    memcpy((char *)mapped.pData + 2 * (size_t)mapped.RowPitch, counting_words() + 10, 20);
    unmap(staging, 0);
    CALL(context, CopyResource, plain, staging);
    EXPECT_WORD(14, plain, 0, 4, 2, 0);

    desc.Usage = D(USAGE_DYNAMIC);
    desc.CPUAccessFlags = D(CPU_ACCESS_WRITE);
    void *dynamic = texture_new(desc);
    MUST(map(dynamic, 0, D(MAP_WRITE_DISCARD), &mapped));
    memcpy((char *)mapped.pData + mapped.RowPitch, counting_words() + 20, 20);
    unmap(dynamic, 0);
    EXPECT_WORD(23, dynamic, 0, 3, 1, 0);
}

TEST(update_writes_only_its_box)
{
    static const uint32_t patch[] = {901, 902, 0, 903, 904};
    void *texture = counting_texture(4, RGBA), *volume = counting_volume();
    void *buffer = buffer_new(32, D(BIND_VERTEX_BUFFER), counting_words());

    CALL(context, UpdateSubresource, texture, 0, &(D(BOX)){1, 2, 0, 3, 4, 1}, patch, 12, 0);
    CALL(context, UpdateSubresource, texture, 0, &(D(BOX)){2, 0, 0, 2, 4, 1}, patch, 12, 0);
    EXPECT_WORD(901, texture, 0, 1, 2, 0);
    EXPECT_WORD(904, texture, 0, 2, 3, 0);
    EXPECT_WORD(11, texture, 0, 3, 2, 0);
    EXPECT_WORD(2, texture, 0, 2, 0, 0);

    CALL(context, UpdateSubresource, volume, 0, &(D(BOX)){0, 1, 2, 1, 2, 4}, patch, 4, 12);
    EXPECT_WORD(903, volume, 0, 0, 1, 3);
    CALL(context, UpdateSubresource, buffer, 0, &(D(BOX)){8, 0, 0, 16, 1, 1}, patch, 0, 0);
    EXPECT_WORD(902, buffer, 0, 3, 0, 0);
    EXPECT_WORD(4, buffer, 0, 4, 0, 0);
}

TEST(region_copies_land_at_their_corner)
{
    const D(TEXTURE1D_DESC) line_desc = {8, 1, 1, RGBA, .BindFlags = D(BIND_SHADER_RESOURCE)};
    const D(SUBRESOURCE_DATA) counting = {counting_words(), 0, 0};
    void *from = counting_texture(4, RGBA), *to = zeroed_texture(8, RGBA), *lines[2];
    void *volume = counting_volume();

    CALL(context, CopySubresourceRegion, to, 0, 5, 6, 0, from, 0, &(D(BOX)){1, 1, 0, 3, 3, 1});
    EXPECT_WORD(5, to, 0, 5, 6, 0);
    EXPECT_WORD(10, to, 0, 6, 7, 0);
    EXPECT_WORD(0, to, 0, 7, 7, 0);
    CALL(context, CopySubresourceRegion, to, 0, 1, 0, 0, from, 0, NULL);
    EXPECT_WORD(15, to, 0, 4, 3, 0);

    for (size_t i = 0; i < COUNT(lines); i++) {
        MUST(CALL(device, CreateTexture1D, &line_desc, &counting, (I(Texture1D) **)&lines[i]));
        keep(lines[i]);
    }
    CALL(context, CopySubresourceRegion, lines[0], 0, 0, 0, 0, lines[1], 0,
         &(D(BOX)){6, 0, 0, 8, 1, 1});
    EXPECT_WORD(7, lines[0], 0, 1, 0, 0);
    EXPECT_WORD(2, lines[0], 0, 2, 0, 0);

    CALL(context, CopySubresourceRegion, volume, 0, 0, 0, 0, counting_volume(), 0,
         &(D(BOX)){3, 3, 3, 4, 4, 4});
    EXPECT_WORD(63, volume, 0, 0, 0, 0);
}

TEST(copies_stay_within_a_format_family)
{
    static const struct {
        DXGI_FORMAT from, to;
        bool copies;
    } rows[] = {
        {RGBA, DXGI_FORMAT_R8G8B8A8_UINT, true},
        {DXGI_FORMAT_R8G8B8A8_TYPELESS, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, true},
        {DXGI_FORMAT_R32_FLOAT, DXGI_FORMAT_R32_SINT, true},
        {DXGI_FORMAT_R32_UINT, DXGI_FORMAT_R9G9B9E5_SHAREDEXP, VERSION == 11},
        {RGBA, DXGI_FORMAT_B8G8R8A8_UNORM, false},
        {RGBA, DXGI_FORMAT_R32_UINT, false},
        {DXGI_FORMAT_R16G16_UNORM, RGBA, false},
    };

    for (size_t i = 0; i < COUNT(rows); i++) {
        void *to = zeroed_texture(4, rows[i].to);

        CALL(context, CopyResource, to, counting_texture(4, rows[i].from));
        cr_expect_eq(word_at(to, 0, 1, 1, 0), rows[i].copies ? 5 : 0, "row %zu", i);
    }

    void *larger = zeroed_texture(8, RGBA);
    CALL(context, CopyResource, larger, counting_texture(4, RGBA));
    EXPECT_WORD(0, larger, 0, 1, 1, 0);
}

TEST(compressed_blocks_are_copied_whole)
{
    /* Each row of blocks has 4 words in both. */
    void *blocks = zeroed_texture(8, DXGI_FORMAT_BC1_UNORM);
    void *integers =
        keep(texture_create(texture_desc(2, 2, DXGI_FORMAT_R32G32_UINT, D(BIND_SHADER_RESOURCE)),
                            counting_words(), 16));

    CALL(context, UpdateSubresource, blocks, 0, &(D(BOX)){4, 4, 0, 8, 8, 1}, counting_words() + 50,
         8, 0);
    EXPECT_WORD(51, blocks, 0, 3, 1, 0);
    CALL(context, CopyResource, blocks, integers);
    EXPECT_WORD(VERSION == 11 ? 7 : 51, blocks, 0, 3, 1, 0);
}

TEST(clears_convert_the_color_to_the_format)
{
    static const struct {
        DXGI_FORMAT format;
        uint32_t word;
    } rows[] = {
        {RGBA, orange_word},
        {DXGI_FORMAT_B8G8R8A8_UNORM, 0xffff3300},
        {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, 0xff007cff},
        {DXGI_FORMAT_R32_FLOAT, 0x3f800000},
        {DXGI_FORMAT_R16G16_UNORM, 0x3333ffff},
        {DXGI_FORMAT_R16G16_FLOAT, 0x32663c00},
    };

    for (size_t i = 0; i < COUNT(rows); i++) {
        void *texture = texture_new(texture_desc(7, 5, rows[i].format, D(BIND_RENDER_TARGET)));

        CALL(context, ClearRenderTargetView, keep(target_create(texture, NULL)), orange);
        EXPECT_WORD(rows[i].word, texture, 0, 6, 4, 0);
    }
}

TEST(clears_touch_only_what_the_view_shows)
{
    const D(TEXTURE1D_DESC) line_desc = {8, 2, 3, RGBA, .BindFlags = D(BIND_RENDER_TARGET)};
    const D(RENDER_TARGET_VIEW_DESC) layer = {RGBA, D(RTV_DIMENSION_TEXTURE1DARRAY),
                                              .Texture1DArray = {1, 1, 1}};
    const D(RENDER_TARGET_VIEW_DESC) slices = {RGBA, D(RTV_DIMENSION_TEXTURE3D),
                                               .Texture3D = {0, 1, 2}};
    void *lines, *volume = counting_volume();

    MUST(CALL(device, CreateTexture1D, &line_desc, NULL, (I(Texture1D) **)&lines));
    CALL(context, ClearRenderTargetView, keep(target_create(keep(lines), &layer)), orange);
    for (UINT i = 0; i < 6; i++)
        EXPECT_WORD(i == 3 ? orange_word : 0, lines, i, 3, 0, 0);

    if (WINE_DIFFERS("a clear fills every slice of a 3D texture"))
        return;
    CALL(context, ClearRenderTargetView, keep(target_create(volume, &slices)), orange);
    for (UINT z = 0; z < 4; z++)
        EXPECT_WORD(z == 1 || z == 2 ? orange_word : 16 * z, volume, 0, 0, 0, z);
}

TEST(depth_and_stencil_clear_apart)
{
    void *texture =
        texture_new(texture_desc(4, 4, DXGI_FORMAT_D24_UNORM_S8_UINT, D(BIND_DEPTH_STENCIL)));
    I(DepthStencilView) *view = keep(depth_view_create(texture));

    CALL(context, ClearDepthStencilView, view, D(CLEAR_DEPTH) | D(CLEAR_STENCIL), 1, 0x12);
    CALL(context, ClearDepthStencilView, view, D(CLEAR_STENCIL), 0, 0x34);
    EXPECT_WORD(WINE_DIFFERS("stencil is the low byte of D24S8") ? 0xffffff34 : 0x34ffffff, texture,
                0, 3, 3, 0);
}

TEST(generate_mips_averages)
{
    static const uint32_t texels[] = {0x00000000, 0x40404040, 0x80808080, 0xc0c0c0c0};
    D(TEXTURE2D_DESC) desc =
        texture_desc(2, 2, RGBA, D(BIND_SHADER_RESOURCE) | D(BIND_RENDER_TARGET));

    desc.MipLevels = 0;
    for (int has_flag = 0; has_flag < 2; has_flag++) {
        desc.MiscFlags = has_flag ? D(RESOURCE_MISC_GENERATE_MIPS) : 0;
        void *texture = texture_new(desc);

        CALL(context, UpdateSubresource, texture, 0, NULL, texels, 8, 0);
        CALL(context, GenerateMips, keep(shader_view_create(texture)));
        EXPECT_WORD(has_flag ? 0x60606060 : 0, texture, 1, 0, 0, 0);
    }
}

TEST(resolve_leaves_one_sample)
{
    D(TEXTURE2D_DESC) desc = texture_desc(6, 6, RGBA, D(BIND_RENDER_TARGET));
    void *resolved = texture_new(desc);

    desc.SampleDesc.Count = 4;
    void *sampled = texture_new(desc);
    CALL(context, ClearRenderTargetView, keep(target_create(sampled, NULL)), orange);
    CALL(context, ResolveSubresource, resolved, 0, sampled, 0, RGBA);
    EXPECT_WORD(orange_word, resolved, 0, 5, 5, 0);
}
