/* Which buffers and textures can be created. */

enum {
    SHADER = D(BIND_SHADER_RESOURCE),
    TARGET = D(BIND_RENDER_TARGET),
    DEPTH = D(BIND_DEPTH_STENCIL),
    CUBE = D(RESOURCE_MISC_TEXTURECUBE),
    READ = D(CPU_ACCESS_READ),
    WRITE = D(CPU_ACCESS_WRITE),
};

TEST(texture2d_rules)
{
    static const struct {
        UINT width, height, levels, layers, samples;
        DXGI_FORMAT format;
        UINT bind, misc;
        bool is_valid, wine_accepts;
    } rows[] = {
        {32, 32, 0, 3, 1, RGBA, SHADER | TARGET, 0, true},
        {0, 32, 1, 1, 1, RGBA, SHADER, 0, false},
        {32, 0, 1, 1, 1, RGBA, SHADER, 0, false},
        {32, 32, 1, 0, 1, RGBA, SHADER, 0, false},
        {32, 32, 7, 1, 1, RGBA, SHADER, 0, false, .wine_accepts = true},
        {VERSION == 10 ? 8192 : 16384, 1, 1, 1, 1, RGBA, SHADER, 0, true},
        {VERSION == 10 ? 8193 : 16385, 1, 1, 1, 1, RGBA, SHADER, 0, false, .wine_accepts = true},
        {32, 32, 1, 1, 1, DXGI_FORMAT_UNKNOWN, SHADER, 0, false},
        {32, 32, 1, 1, 1, 1000, SHADER, 0, false},
        {32, 32, 1, 1, 1, RGBA, D(BIND_VERTEX_BUFFER), 0, false, .wine_accepts = true},
        {32, 32, 1, 6, 1, RGBA, SHADER, CUBE, true},
        {32, 32, 1, 5, 1, RGBA, SHADER, CUBE, false},
        {32, 32, 1, 12, 1, RGBA, SHADER, CUBE, VERSION == 11, .wine_accepts = true},
        {32, 16, 1, 6, 1, RGBA, SHADER, CUBE, false, .wine_accepts = true},
        {32, 32, 1, 1, 1, DXGI_FORMAT_R32G32B32A32_TYPELESS, SHADER | TARGET, 0, true},
        {32, 32, 1, 1, 1, DXGI_FORMAT_R32_TYPELESS, SHADER | DEPTH, 0, true},
        {32, 32, 1, 1, 1, DXGI_FORMAT_R32_TYPELESS, TARGET | DEPTH, 0, false, .wine_accepts = true},
        {32, 32, 1, 1, 1, DXGI_FORMAT_R24G8_TYPELESS, SHADER | DEPTH, 0, true},
        {32, 32, 1, 1, 1, DXGI_FORMAT_R24G8_TYPELESS, TARGET, 0, false},
        {32, 32, 1, 1, 1, DXGI_FORMAT_D32_FLOAT, DEPTH, 0, true},
        {32, 32, 1, 1, 1, DXGI_FORMAT_D32_FLOAT, SHADER | DEPTH, 0, false, .wine_accepts = true},
        {32, 32, 1, 1, 1, DXGI_FORMAT_R32_FLOAT, DEPTH, 0, false},
        {32, 32, 0, 1, 1, DXGI_FORMAT_BC1_UNORM, SHADER, 0, true},
        {30, 32, 1, 1, 1, DXGI_FORMAT_BC1_UNORM, SHADER, 0, false},
        {32, 32, 1, 1, 1, DXGI_FORMAT_BC1_UNORM, TARGET, 0, false},
        {32, 32, 1, 1, 4, RGBA, TARGET, 0, true},
        {32, 32, 1, 1, 3, RGBA, TARGET, 0, false},
        {32, 32, 1, 1, 0, RGBA, TARGET, 0, false, .wine_accepts = true},
        {32, 32, 2, 1, 4, RGBA, TARGET, 0, false, .wine_accepts = true},
        {32, 32, 0, 1, 1, RGBA, SHADER | TARGET, D(RESOURCE_MISC_GENERATE_MIPS), true},
        {32, 32, 0, 1, 1, RGBA, SHADER, D(RESOURCE_MISC_GENERATE_MIPS), false},
    };

    for (size_t i = 0; i < COUNT(rows); i++) {
        const D(TEXTURE2D_DESC) desc = {rows[i].width,
                                        rows[i].height,
                                        rows[i].levels,
                                        rows[i].layers,
                                        rows[i].format,
                                        {rows[i].samples, 0},
                                        .BindFlags = rows[i].bind,
                                        .MiscFlags = rows[i].misc};
        I(Texture2D) *texture = NULL;

        if (rows[i].wine_accepts && WINE_IS_LAX)
            continue;
        cr_expect_eq(CALL(device, CreateTexture2D, &desc, NULL, &texture),
                     rows[i].is_valid ? S_OK : E_INVALIDARG, "row %zu", i);
        keep(texture);
    }
}

TEST(descriptions_come_back_with_the_full_chain)
{
    D(TEXTURE1D_DESC) line = {100, 0, 2, RGBA, .BindFlags = SHADER}, line_back;
    D(TEXTURE2D_DESC) flat = {512, 300, 0, 2, RGBA, {1, 0}, .BindFlags = SHADER}, flat_back;
    D(TEXTURE3D_DESC) volume = {8, 4, 64, 0, RGBA, .BindFlags = SHADER}, volume_back;
    I(Texture2D) *texture2d = texture_new(flat);
    I(Texture1D) *texture1d;
    I(Texture3D) *texture3d;

    MUST(CALL(device, CreateTexture1D, &line, NULL, &texture1d));
    MUST(CALL(device, CreateTexture3D, &volume, NULL, &texture3d));
    CALL(texture1d, GetDesc, &line_back);
    CALL(texture2d, GetDesc, &flat_back);
    CALL(texture3d, GetDesc, &volume_back);
    line.MipLevels = volume.MipLevels = 7;
    flat.MipLevels = 10;
    cr_expect_arr_eq(&line_back, &line, sizeof line);
    cr_expect_arr_eq(&flat_back, &flat, sizeof flat);
    cr_expect_arr_eq(&volume_back, &volume, sizeof volume);
    cr_expect_eq(dimension_of(keep(texture1d)), D(RESOURCE_DIMENSION_TEXTURE1D));
    cr_expect_eq(dimension_of(keep(texture3d)), D(RESOURCE_DIMENSION_TEXTURE3D));

    volume.Format = DXGI_FORMAT_D32_FLOAT;
    volume.BindFlags = DEPTH;
    EXPECT(E_INVALIDARG, CALL(device, CreateTexture3D, &volume, NULL, &texture3d));
    line.Width = 0;
    EXPECT(E_INVALIDARG, CALL(device, CreateTexture1D, &line, NULL, &texture1d));
}

TEST(buffer_rules)
{
    static const struct {
        UINT size, bind;
        bool is_valid, wine_accepts;
    } rows[] = {
        {1, D(BIND_VERTEX_BUFFER) | D(BIND_INDEX_BUFFER), true},
        {64, SHADER | TARGET | D(BIND_STREAM_OUTPUT), true},
        {0, D(BIND_VERTEX_BUFFER), false},
        {32, D(BIND_CONSTANT_BUFFER), true},
        {24, D(BIND_CONSTANT_BUFFER), false},
        {32, DEPTH, false, .wine_accepts = true},
    };

    for (size_t i = 0; i < COUNT(rows); i++) {
        const D(BUFFER_DESC) desc = {.ByteWidth = rows[i].size, .BindFlags = rows[i].bind};
        D(BUFFER_DESC) back;
        I(Buffer) *buffer = NULL;

        if (rows[i].wine_accepts && WINE_IS_LAX)
            continue;
        cr_expect_eq(CALL(device, CreateBuffer, &desc, NULL, &buffer),
                     rows[i].is_valid ? S_OK : E_INVALIDARG, "row %zu", i);
        if (keep(buffer)) {
            CALL(buffer, GetDesc, &back);
            cr_expect_arr_eq(&back, &desc, sizeof desc, "row %zu", i);
        }
    }
}

/* The bits of `maps` are 1 << each map type that works. */
TEST(usage_decides_cpu_access_and_map_types)
{
    enum { BY_READ = 1 << 1, BY_WRITE = 1 << 2, BY_BOTH = 1 << 3, BY_STREAMING = 3 << 4 };
    static const struct {
        D(USAGE) usage;
        UINT bind, access;
        bool is_valid;
        unsigned maps;
    } rows[] = {
        {D(USAGE_DEFAULT), D(BIND_VERTEX_BUFFER), 0, true, 0},
        {D(USAGE_DEFAULT), D(BIND_VERTEX_BUFFER), WRITE, false},
        {D(USAGE_IMMUTABLE), D(BIND_VERTEX_BUFFER), 0, true, 0},
        {D(USAGE_IMMUTABLE), D(BIND_VERTEX_BUFFER), READ, false},
        {D(USAGE_IMMUTABLE), 0, 0, false},
        {D(USAGE_IMMUTABLE), D(BIND_STREAM_OUTPUT), 0, false},
        {D(USAGE_DYNAMIC), D(BIND_VERTEX_BUFFER), WRITE, true, BY_STREAMING},
        {D(USAGE_DYNAMIC), D(BIND_VERTEX_BUFFER), 0, false},
        {D(USAGE_DYNAMIC), D(BIND_VERTEX_BUFFER), READ | WRITE, false},
        {D(USAGE_DYNAMIC), 0, WRITE, false},
        {D(USAGE_STAGING), 0, READ, true, BY_READ},
        {D(USAGE_STAGING), 0, WRITE, true, BY_WRITE},
        {D(USAGE_STAGING), 0, READ | WRITE, true, BY_READ | BY_WRITE | BY_BOTH},
        {D(USAGE_STAGING), 0, 0, false},
        {D(USAGE_STAGING), D(BIND_VERTEX_BUFFER), READ, false},
    };
    const D(SUBRESOURCE_DATA) data = {counting_words(), 0, 0};

    for (size_t i = 0; i < COUNT(rows); i++) {
        const D(BUFFER_DESC) desc = {64, rows[i].usage, rows[i].bind, rows[i].access};
        I(Buffer) *buffer = NULL;

        cr_expect_eq(CALL(device, CreateBuffer, &desc, &data, &buffer),
                     rows[i].is_valid ? S_OK : E_INVALIDARG, "row %zu", i);
        keep(buffer);
        for (UINT type = D(MAP_READ); buffer && type <= D(MAP_WRITE_NO_OVERWRITE); type++) {
            D3D11_MAPPED_SUBRESOURCE mapped;
            const bool works = rows[i].maps >> type & 1;

            if (!works && type != D(MAP_READ) &&rows[i].access & WRITE && WINE_IS_LAX)
                continue;
            const HRESULT result = map(buffer, 0, type, &mapped);
            cr_expect_eq(result, works ? S_OK : E_INVALIDARG, "row %zu, map type %u", i, type);
            if (SUCCEEDED(result))
                unmap(buffer, 0);
        }
    }
}

TEST(immutable_needs_data_and_dynamic_has_one_subresource)
{
    D(TEXTURE2D_DESC) desc = texture_desc(8, 8, RGBA, SHADER);
    I(Texture2D) *texture = NULL;

    desc.Usage = D(USAGE_DYNAMIC);
    desc.CPUAccessFlags = WRITE;
    texture_new(desc);
    if (WINE_IS_LAX)
        return;
    desc.MipLevels = 2;
    EXPECT(E_INVALIDARG, CALL(device, CreateTexture2D, &desc, NULL, &texture));
    desc = texture_desc(8, 8, RGBA, SHADER);
    desc.Usage = D(USAGE_IMMUTABLE);
    EXPECT(E_INVALIDARG, CALL(device, CreateTexture2D, &desc, NULL, &texture));
}

TEST(format_and_sample_support)
{
    const UINT usual = D(FORMAT_SUPPORT_TEXTURE2D) | D(FORMAT_SUPPORT_RENDER_TARGET) |
                       D(FORMAT_SUPPORT_SHADER_SAMPLE) | D(FORMAT_SUPPORT_MIP_AUTOGEN);
    UINT answer;

    MUST(CALL(device, CheckFormatSupport, RGBA, &answer));
    cr_expect_eq(answer & (usual | D(FORMAT_SUPPORT_DEPTH_STENCIL)), usual);
    MUST(CALL(device, CheckFormatSupport, DXGI_FORMAT_D24_UNORM_S8_UINT, &answer));
    cr_expect(answer & D(FORMAT_SUPPORT_DEPTH_STENCIL));
    cr_expect_not(answer & D(FORMAT_SUPPORT_RENDER_TARGET));
    EXPECT(E_FAIL, CALL(device, CheckFormatSupport, 1000, &answer));
    cr_expect_eq(answer, 0);

    MUST(CALL(device, CheckMultisampleQualityLevels, RGBA, 4, &answer));
    cr_expect_geq(answer, 1);
    MUST(CALL(device, CheckMultisampleQualityLevels, RGBA, 3, &answer));
    cr_expect_eq(answer, 0);
    EXPECT(E_FAIL, CALL(device, CheckMultisampleQualityLevels, RGBA, 0, &answer));
    EXPECT(E_INVALIDARG, CALL(device, CheckMultisampleQualityLevels, RGBA, 1, NULL));
}
