/* Swap chains. */

TEST(a_chain_references_its_device_and_factory)
{
    DXGI_SWAP_CHAIN_DESC desc = chain_desc(DXGI_SWAP_EFFECT_DISCARD, 1);
    IDXGIFactory *factory = rig_factory();
    const ULONG device_count = count_of(device), factory_count = count_of(factory);
    IDXGISwapChain *chain;
    void *owner;

    MUST(CALL(factory, CreateSwapChain, (IUnknown *)device, &desc, &chain));
    cr_expect_eq(count_of(device), device_count + 1);
    if (!WINE_DIFFERS("a swap chain does not take two references on its factory"))
        cr_expect_eq(count_of(factory), factory_count + 2);
    MUST(CALL(chain, GetParent, &IID_IDXGIFactory, &owner));
    cr_expect_eq(got(owner), factory);
    MUST(CALL(chain, GetDevice, IID(Device), &owner));
    cr_expect_eq(got(owner), device);

    void *buffer = chain_buffer(chain, 0);
    I(RenderTargetView) *view = target_create(buffer, NULL);
    cr_expect_eq(count_of(buffer), 1);
    release(view);
    release(buffer);
    cr_expect_eq(release(chain), 0);
    cr_expect_eq(count_of(device), device_count);
    cr_expect_eq(count_of(factory), factory_count);
}

TEST(chain_parameters)
{
    static const struct {
        DXGI_SWAP_EFFECT effect;
        UINT count;
        DXGI_FORMAT format;
        HRESULT result;
    } rows[] = {
        {DXGI_SWAP_EFFECT_DISCARD, 16, DXGI_FORMAT_B8G8R8A8_UNORM_SRGB, S_OK},
        {DXGI_SWAP_EFFECT_SEQUENTIAL, 1, DXGI_FORMAT_R16G16B16A16_FLOAT, S_OK},
        {DXGI_SWAP_EFFECT_FLIP_DISCARD, 2, DXGI_FORMAT_R10G10B10A2_UNORM, S_OK},
        {DXGI_SWAP_EFFECT_DISCARD, 0, RGBA, DXGI_ERROR_INVALID_CALL},
        {DXGI_SWAP_EFFECT_DISCARD, 17, RGBA, DXGI_ERROR_INVALID_CALL},
        {2, 1, RGBA, DXGI_ERROR_INVALID_CALL},
        {DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL, 1, RGBA, DXGI_ERROR_INVALID_CALL},
        {DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL, 2, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
         DXGI_ERROR_INVALID_CALL},
        {DXGI_SWAP_EFFECT_DISCARD, 1, DXGI_FORMAT_UNKNOWN, E_INVALIDARG},
    };
    IDXGIFactory *factory = rig_factory();
    IDXGISwapChain *chain;
    DXGI_SWAP_CHAIN_DESC desc;

    for (size_t i = 0; i < COUNT(rows); i++) {
        desc = chain_desc(rows[i].effect, rows[i].count);
        desc.BufferDesc.Format = rows[i].format;

        const HRESULT result = CALL(factory, CreateSwapChain, (IUnknown *)device, &desc, &chain);
        cr_expect_eq(result, rows[i].result, "row %zu gave %#x", i, (unsigned)result);
        if (SUCCEEDED(result))
            release(chain);
    }
    desc = chain_desc(DXGI_SWAP_EFFECT_DISCARD, 1);
    desc.OutputWindow = NULL;
    EXPECT(DXGI_ERROR_INVALID_CALL,
           CALL(factory, CreateSwapChain, (IUnknown *)device, &desc, &chain));
    EXPECT(DXGI_ERROR_INVALID_CALL,
           CALL(factory, CreateSwapChain, (IUnknown *)device, NULL, &chain));
}

static void chain_expect_size(IDXGISwapChain *chain, UINT width, UINT height)
{
    I(Texture2D) *buffer = chain_buffer(chain, 0);
    D(TEXTURE2D_DESC) texture;
    DXGI_SWAP_CHAIN_DESC desc;

    CALL(buffer, GetDesc, &texture);
    release(buffer);
    MUST(CALL(chain, GetDesc, &desc));
    cr_expect(desc.BufferDesc.Width == width && desc.BufferDesc.Height == height);
    cr_expect(texture.Width == width && texture.Height == height);
    cr_expect(desc.BufferCount == 2 && desc.BufferDesc.Format == RGBA && texture.Format == RGBA);
}

TEST(resize_waits_for_the_back_buffer_to_be_released)
{
    IDXGISwapChain *chain = chain_new(chain_desc(DXGI_SWAP_EFFECT_DISCARD, 2));
    void *buffer = chain_buffer(chain, 0);

    EXPECT(DXGI_ERROR_INVALID_CALL,
           CALL(chain, ResizeBuffers, 1, 100, 50, DXGI_FORMAT_B8G8R8A8_UNORM, 0));
    chain_expect_size(chain, 64, 48);
    release(buffer);
    MUST(CALL(chain, ResizeBuffers, 0, 100, 50, DXGI_FORMAT_UNKNOWN, 0));
    chain_expect_size(chain, 100, 50);
    MUST(CALL(chain, ResizeBuffers, 0, 0, 0, DXGI_FORMAT_UNKNOWN, 0));
    chain_expect_size(chain, 320, 200);
}

TEST(a_view_of_the_back_buffer_blocks_a_resize)
{
    if (WINE_DIFFERS("a view of the back buffer does not block ResizeBuffers"))
        return;
    IDXGISwapChain *chain = chain_new(chain_desc(DXGI_SWAP_EFFECT_DISCARD, 2));
    void *buffer = chain_buffer(chain, 0);
    I(RenderTargetView) *view = target_create(buffer, NULL);

    release(buffer);
    CALL(context, OMSetRenderTargets, 1, &view, NULL);
    EXPECT(DXGI_ERROR_INVALID_CALL, CALL(chain, ResizeBuffers, 0, 8, 8, 0, 0));
    release(view);
    EXPECT(S_OK, CALL(chain, ResizeBuffers, 0, 8, 8, 0, 0));
}

TEST(a_released_view_that_is_still_bound_does_not_block_a_resize)
{
    IDXGISwapChain *chain = chain_new(chain_desc(DXGI_SWAP_EFFECT_DISCARD, 2));
    void *buffer = chain_buffer(chain, 0);
    I(RenderTargetView) *view = target_create(buffer, NULL);

    release(buffer);
    CALL(context, OMSetRenderTargets, 1, &view, NULL);
    release(view);
    MUST(CALL(chain, ResizeBuffers, 0, 100, 50, 0, 0));
    chain_expect_size(chain, 100, 50);
    if (WINE_DIFFERS("a resize leaves a released view of the back buffer bound"))
        return;
    CALL(context, OMGetRenderTargets, 1, &view, NULL);
    cr_expect_eq(got(view), NULL);
}

TEST(a_window_association_takes_only_known_flags)
{
    IDXGIFactory *factory = rig_factory();

    EXPECT(S_OK, CALL(factory, MakeWindowAssociation, NULL, DXGI_MWA_VALID));
    EXPECT(DXGI_ERROR_INVALID_CALL, CALL(factory, MakeWindowAssociation, NULL, DXGI_MWA_VALID + 1));
}

TEST(present_moves_the_contents_up)
{
    IDXGISwapChain *chain = chain_new(chain_desc(DXGI_SWAP_EFFECT_SEQUENTIAL, 3));
    void *buffers[3];
    UINT count;

    ShowWindow(window, SW_SHOW);
    for (UINT i = 0; i < COUNT(buffers); i++)
        buffers[i] = keep(chain_buffer(chain, i));
    I(RenderTargetView) *view = keep(target_create(buffers[0], NULL));
    CALL(context, ClearRenderTargetView, view, (FLOAT[]){1, 0, 0, 1});
    MUST(CALL(chain, Present, 0, 0));
    CALL(context, ClearRenderTargetView, view, (FLOAT[]){0, 1, 0, 1});
    MUST(CALL(chain, Present, 0, 0));
    EXPECT_WORD(0xff0000ff, buffers[1], 0, 1, 1, 0);
    EXPECT_WORD(0xff00ff00, buffers[2], 0, 1, 1, 0);

    MUST(CALL(chain, Present, 0, DXGI_PRESENT_TEST));
    EXPECT(DXGI_ERROR_INVALID_CALL, CALL(chain, Present, 5, 0));
    MUST(CALL(chain, GetLastPresentCount, &count));
    cr_expect_eq(count, 2);
}

TEST(a_flip_unbinds_the_back_buffer)
{
    IDXGISwapChain *chain = chain_new(chain_desc(DXGI_SWAP_EFFECT_FLIP_DISCARD, 2));
    I(RenderTargetView) *view = keep(target_create(keep(chain_buffer(chain, 0)), NULL)), *bound;

    CALL(context, OMSetRenderTargets, 1, &view, NULL);
    MUST(CALL(chain, Present, 0, 0));
    CALL(context, OMGetRenderTargets, 1, &bound, NULL);
    cr_expect_eq(got(bound), WINE_DIFFERS("a flip leaves the back buffer bound") ? view : NULL);
}
