/* Reference counts, the faces of an object, and private data. */

TEST(a_child_references_its_device)
{
    const ULONG before = count_of(device);
    I(Texture2D) *texture =
        texture_create(texture_desc(4, 4, RGBA, D(BIND_SHADER_RESOURCE)), NULL, 0);
    const ULONG with_texture = count_of(device);
    I(Device) *owner;

    cr_expect_gt(with_texture, before);
    CALL(texture, GetDevice, &owner);
    cr_expect_eq(owner, device);
    cr_expect_eq(release(owner), with_texture);

    I(ShaderResourceView) *view = shader_view_create(texture);
    cr_expect_gt(count_of(device), with_texture);
    release(view);
    release(texture);
    cr_expect_eq(count_of(device), before);
    EXPECT(S_OK, CALL(device, GetDeviceRemovedReason));
}

TEST(a_view_keeps_its_resource_without_counting)
{
    void *texture =
        texture_create(texture_desc(4, 4, RGBA, D(BIND_RENDER_TARGET)), counting_words(), 16);
    I(RenderTargetView) *view = keep(target_create(texture, NULL));
    I(Resource) *resource;

    cr_expect_eq(release(texture), 0);
    CALL(view, GetResource, &resource);
    cr_expect_eq(keep(resource), texture);
    EXPECT_WORD(9, resource, 0, 1, 2, 0);
}

TEST(only_a_single_subresource_is_a_surface)
{
    D(TEXTURE2D_DESC) desc = texture_desc(512, 512, RGBA, D(BIND_RENDER_TARGET));
    IDXGISurface *surface = face_of(texture_new(desc), &IID_IDXGISurface);
    DXGI_SURFACE_DESC described;

    MUST(CALL(surface, GetDesc, &described));
    cr_expect_eq(described.Width, 512);
    cr_expect_eq(described.Format, RGBA);
    desc.MipLevels = 0;
    cr_expect_not(offers(texture_new(desc), &IID_IDXGISurface));
    desc.MipLevels = 1;
    desc.ArraySize = 2;
    cr_expect_not(offers(texture_new(desc), &IID_IDXGISurface));
}

TEST(a_texture_has_the_faces_of_both_versions)
{
    void *texture = texture_new(texture_desc(16, 8, RGBA, D(BIND_RENDER_TARGET)));
    ID3D10Texture2D *as_10 = face_of(texture, &IID_ID3D10Texture2D);
    ID3D11Texture2D *as_11 = face_of(texture, &IID_ID3D11Texture2D);
    D3D10_TEXTURE2D_DESC desc_10;
    D3D11_TEXTURE2D_DESC desc_11;
    ID3D10Device *owner;

    CALL(as_10, GetDesc, &desc_10);
    CALL(as_11, GetDesc, &desc_11);
    cr_expect_arr_eq(&desc_10, &desc_11, sizeof desc_10);
    cr_expect_eq(face_of(as_10, &IID_IUnknown), face_of(as_11, &IID_IUnknown));
    cr_expect_not(offers(texture, &IID_ID3D11Buffer));
    cr_expect_not(offers(texture, &IID_IDXGIKeyedMutex));

    CALL(as_10, GetDevice, &owner);
    cr_expect_eq(got(owner), VERSION == 10 ? device : NULL);
    cr_expect_eq(offers(device, &IID_ID3D10Device), VERSION == 10);
    cr_expect(offers(device, &IID_ID3D11Device));
    cr_expect(offers(device, &IID_IDXGIDevice1));
}

TEST(private_data_is_shared_by_all_faces)
{
    static const GUID key = {0x12345678, 1, 2, {3}};
    I(Texture2D) *texture = texture_new(texture_desc(4, 4, RGBA, D(BIND_RENDER_TARGET)));
    IDXGISurface *surface = face_of(texture, &IID_IDXGISurface);
    ID3D10Texture2D *as_10 = face_of(texture, &IID_ID3D10Texture2D);
    IUnknown *other = buffer_new(16, D(BIND_VERTEX_BUFFER), NULL), *stored;
    char text[8];
    UINT size = sizeof text;

    EXPECT(S_FALSE, CALL(texture, SetPrivateData, &key, 0, NULL));
    EXPECT(DXGI_ERROR_NOT_FOUND, CALL(texture, GetPrivateData, &key, &size, text));
    cr_expect_eq(size, 0);

    MUST(CALL(texture, SetPrivateData, &key, 4, "abc"));
    size = 2;
    EXPECT(DXGI_ERROR_MORE_DATA, CALL(as_10, GetPrivateData, &key, &size, text));
    MUST(CALL(surface, GetPrivateData, &key, &size, text));
    cr_expect_str_eq(text, "abc");

    MUST(CALL(surface, SetPrivateDataInterface, &key, other));
    cr_expect_eq(count_of(other), 2);
    size = sizeof stored;
    MUST(CALL(texture, GetPrivateData, &key, &size, &stored));
    cr_expect_eq(got(stored), other);
    MUST(CALL(as_10, SetPrivateData, &key, 0, NULL));
    cr_expect_eq(count_of(other), 1);
}

TEST(multithread_protection_starts_on_only_in_10)
{
    ID3D10Multithread *threads = face_of(context, &IID_ID3D10Multithread);

    if (WINE_DIFFERS("multithread protection is always on"))
        return;
    cr_expect_eq(CALL(threads, GetMultithreadProtected), VERSION == 10);
    CALL(threads, SetMultithreadProtected, TRUE);
    CALL(threads, Enter);
    CALL(threads, Enter);
    CALL(context, Flush);
    CALL(threads, Leave);
    CALL(threads, Leave);
    cr_expect(CALL(threads, SetMultithreadProtected, FALSE));
    cr_expect_not(CALL(threads, GetMultithreadProtected));
}
