/* Reference counts, containers and private data. */
#include "rig.h"

TestSuite(counts, .init = rig_open, .fini = rig_close);

static const D3DVERTEXELEMENT9 position_only[] = {{0, 0, D3DDECLTYPE_FLOAT3}, D3DDECL_END()};

Test(counts, each_child_holds_one_reference_on_the_device)
{
    D3DPRESENT_PARAMETERS parameters = rig_parameters();
    void *children[13] = {
        texture_make(8, 0, 0, D3DPOOL_DEFAULT), cube_make(8, 0, 0, D3DPOOL_MANAGED),
        volume_make(8, 0, 0, D3DPOOL_DEFAULT),  plain_make(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_SCRATCH),
        target_make(8, 8, D3DFMT_A8R8G8B8),     vertices_make(16, 0, D3DPOOL_DEFAULT),
        indices_make(16, D3DPOOL_DEFAULT)};

    OK(CALL(device, CreateVertexShader, vertex_code, (void *)&children[7]));
    OK(CALL(device, CreatePixelShader, pixel_code, (void *)&children[8]));
    OK(CALL(device, CreateVertexDeclaration, position_only, (void *)&children[9]));
    OK(CALL(device, CreateQuery, D3DQUERYTYPE_EVENT, (void *)&children[10]));
    OK(CALL(device, CreateStateBlock, D3DSBT_ALL, (void *)&children[11]));
    OK(CALL(device, CreateAdditionalSwapChain, &parameters, (void *)&children[12]));
    cr_expect_eq(count_of(factory), 2);
    for (size_t i = 0; i < COUNT(children); i++) {
        cr_expect_eq(count_of(device), 1 + COUNT(children) - i, "before child %zu", i);
        cr_expect_eq(release(children[i]), 0, "child %zu", i);
    }
}

Test(counts, the_last_child_destroys_the_device)
{
    IDirect3DTexture9 *texture = texture_make(8, 1, 0, D3DPOOL_DEFAULT);
    IDirect3DDevice9 *owner;

    cr_expect_eq(release(device), 1);
    OK(CALL(texture, GetDevice, &owner));
    cr_expect_eq(owner, device);
    release(owner);
    device = NULL;
    cr_expect_eq(count_of(factory), 2);
    release(texture);
    cr_expect_eq(count_of(factory), 1);
}

Test(counts, a_texture_and_its_levels_share_one_count)
{
    IDirect3DTexture9 *texture = texture_make(8, 2, 0, D3DPOOL_MANAGED);
    IDirect3DSurface9 *level, *again;

    OK(CALL(texture, GetSurfaceLevel, 1, &level));
    OK(CALL(texture, GetSurfaceLevel, 1, &again));
    cr_expect_eq(level, again);
    cr_expect_eq(count_of(texture), 3);
    cr_expect_eq(count_of(device), 2);
    cr_expect_eq(release(again), 2);
    cr_expect_eq(release(texture), 1);
    cr_expect_eq(CALL(texture, GetLevelCount), 2, "the level keeps its texture alive");
    cr_expect_eq(release(level), 0);
}

Test(counts, a_volume_shares_its_count_and_is_no_resource)
{
    IDirect3DVolumeTexture9 *texture = volume_make(4, 1, 0, D3DPOOL_MANAGED);
    IDirect3DVolume9 *volume;
    void *container;

    OK(CALL(texture, GetVolumeLevel, 0, &volume));
    cr_expect_eq(count_of(volume), 2);
    cr_expect_eq(count_of(device), 2);
    cr_expect_not(offers(volume, &IID_IDirect3DResource9));
    OK(CALL(volume, GetContainer, &IID_IDirect3DVolumeTexture9, &container));
    cr_expect_eq(container, texture);
    EXPECT_RESULT(CALL(volume, GetContainer, &IID_IDirect3DVolume9, &container), E_NOINTERFACE);
    cr_expect_null(container);
    cr_expect_eq(release(texture), 2);
    cr_expect_eq(release(texture), 1);
    cr_expect_eq(release(volume), 0);
}

Test(counts, a_level_answers_for_its_texture_as_container)
{
    const IID *const answered[] = {&IID_IUnknown, &IID_IDirect3DResource9,
                                   &IID_IDirect3DBaseTexture9, &IID_IDirect3DTexture9};
    IDirect3DTexture9 *texture = texture_make(8, 1, 0, D3DPOOL_DEFAULT);
    IDirect3DSurface9 *level = level_from(texture, 0);
    void *container;

    for (size_t i = 0; i < COUNT(answered); i++) {
        OK(CALL(level, GetContainer, answered[i], &container));
        cr_expect_eq(container, texture);
        release(container);
    }
    EXPECT_RESULT(CALL(level, GetContainer, &IID_IDirect3DSurface9, &container), E_NOINTERFACE);
    cr_expect_null(container);
    cr_expect_eq(CALL(level, GetType), D3DRTYPE_SURFACE);
    cr_expect_eq(CALL(texture, GetType), D3DRTYPE_TEXTURE);
    release(level);
}

Test(counts, implicit_objects_live_at_zero)
{
    void *implicit[3] = {back_buffer_get()};

    OK(CALL(device, GetSwapChain, 0, (void *)&implicit[1]));
    OK(CALL(device, GetDepthStencilSurface, (void *)&implicit[2]));
    for (size_t i = 0; i < COUNT(implicit); i++)
        cr_expect_eq(release(implicit[i]), 0);
    for (size_t i = 0; i < COUNT(implicit); i++) {
        IUnknown *object = implicit[i];

        cr_expect_eq(count_of(device), 1);
        cr_expect_eq(CALL(object, AddRef), 1);
        cr_expect_eq(CALL(object, AddRef), 2);
        cr_expect_eq(count_of(device), 2);
        cr_expect_eq(release(object), 1);
        cr_expect_eq(release(object), 0);
    }
    cr_expect_eq(back_buffer_get(), implicit[0]);
    cr_expect_eq(release(implicit[0]), 0);
    finding_expect("extra-release");
    cr_expect_eq(release(implicit[0]), 0, "an extra Release is harmless");
    cr_expect_eq(count_of(device), 1);
}

Test(counts, containers_of_the_implicit_surfaces)
{
    IDirect3DSurface9 *back_buffer = back_buffer_get(), *target, *depth;
    IDirect3DSwapChain9 *chain;
    void *container;

    OK(CALL(device, GetRenderTarget, 0, &target));
    cr_expect_eq(target, back_buffer);
    OK(CALL(device, GetSwapChain, 0, &chain));
    OK(CALL(back_buffer, GetContainer, &IID_IDirect3DSwapChain9, &container));
    cr_expect_eq(container, chain);
    cr_expect_eq(release(chain), 1);
    cr_expect_eq(release(chain), 0);
    cr_expect_eq(release(target), 1);
    cr_expect_eq(release(back_buffer), 0);

    OK(CALL(device, GetDepthStencilSurface, &depth));
    OK(CALL(depth, GetContainer, &IID_IDirect3DDevice9, &container));
    cr_expect_eq(container, device);
    release(container);
    release(depth);
}

Test(counts, bindings_change_no_count_but_keep_objects_alive)
{
    IDirect3DBaseTexture9 *texture = (void *)texture_make(8, 1, 0, D3DPOOL_DEFAULT), *got_texture;
    IDirect3DVertexBuffer9 *vertices = vertices_make(64, 0, D3DPOOL_DEFAULT), *got_vertices;
    IDirect3DIndexBuffer9 *indices = indices_make(16, D3DPOOL_DEFAULT), *got_indices;
    UINT offset, stride;

    OK(CALL(device, SetTexture, 0, texture));
    OK(CALL(device, SetStreamSource, 0, vertices, 4, 12));
    OK(CALL(device, SetIndices, indices));
    cr_expect_eq(release(texture) + release(vertices) + release(indices), 0);
    cr_expect_eq(count_of(device), 1);

    OK(CALL(device, GetTexture, 0, &got_texture));
    OK(CALL(device, GetStreamSource, 0, &got_vertices, &offset, &stride));
    OK(CALL(device, GetIndices, &got_indices));
    cr_expect(got_texture == texture && got_vertices == vertices && got_indices == indices);
    cr_expect(offset == 4 && stride == 12);
    cr_expect_eq(count_of(device), 4);
    cr_expect_eq(release(texture) + release(vertices) + release(indices), 0);
}

Test(counts, binding_a_texture_does_not_use_its_vtable)
{
    IDirect3DBaseTexture9 *texture = (void *)texture_make(8, 1, 0, D3DPOOL_MANAGED);
    IDirect3DBaseTexture9Vtbl *vtable = (IDirect3DBaseTexture9Vtbl *)texture->lpVtbl;

    texture->lpVtbl = NULL;
    OK(CALL(device, SetTexture, 0, texture));
    OK(CALL(device, SetTexture, 0, NULL));
    texture->lpVtbl = vtable;
    cr_expect_eq(release(texture), 0);
}

static const GUID key = {0x5d2c91aa, 0x1, 0x2, {3, 4, 5, 6, 7, 8, 9, 10}};

Test(counts, private_data_is_separate_for_each_level)
{
    IDirect3DTexture9 *texture = texture_make(8, 2, 0, D3DPOOL_MANAGED);
    IDirect3DSurface9 *level = level_from(texture, 0);
    char text[8];
    DWORD size = sizeof text;

    OK(CALL(texture, SetPrivateData, &key, "whole", 6, 0));
    EXPECT_RESULT(CALL(level, GetPrivateData, &key, text, &size), D3DERR_NOTFOUND);
    cr_expect_eq(size, sizeof text);
    size = 2;
    EXPECT_RESULT(CALL(texture, GetPrivateData, &key, text, &size), D3DERR_MOREDATA);
    cr_expect_eq(size, 6);
    OK(CALL(texture, GetPrivateData, &key, text, &size));
    cr_expect_str_eq(text, "whole");
    OK(CALL(texture, FreePrivateData, &key));
    EXPECT_RESULT(CALL(texture, FreePrivateData, &key), D3DERR_NOTFOUND);
    release(level);
}

Test(counts, private_data_references_an_object)
{
    IDirect3DSurface9 *owner = plain_make(4, 4, D3DFMT_A8R8G8B8, D3DPOOL_SCRATCH);
    const DWORD size = sizeof(IUnknown *);

    OK(CALL(owner, SetPrivateData, &key, factory, size, D3DSPD_IUNKNOWN));
    cr_expect_eq(count_of(factory), 3);
    EXPECT_INVALID(CALL(owner, SetPrivateData, &key, factory, 1, D3DSPD_IUNKNOWN));
    cr_expect_eq(count_of(factory), 3, "a failed set keeps the old value");
    OK(CALL(owner, SetPrivateData, &key, "x", 1, 0));
    cr_expect_eq(count_of(factory), 2);
    OK(CALL(owner, SetPrivateData, &key, factory, size, D3DSPD_IUNKNOWN));
    OK(CALL(owner, FreePrivateData, &key));
    cr_expect_eq(count_of(factory), 2);
    OK(CALL(owner, SetPrivateData, &key, factory, size, D3DSPD_IUNKNOWN));
    release(owner);
    cr_expect_eq(count_of(factory), 2);
}

Test(counts, a_plain_factory_offers_nothing_of_ex)
{
    IDirect3DSwapChain9 *chain;

    OK(CALL(device, GetSwapChain, 0, &chain));
    cr_expect_not(offers(factory, &IID_IDirect3D9Ex));
    cr_expect_not(offers(device, &IID_IDirect3DDevice9Ex));
    cr_expect_not(offers(chain, &IID_IDirect3DSwapChain9Ex));
    release(chain);
}
