/* Which resources can be made, and what they say about themselves. */
#include "rig.h"

TestSuite(creation, .init = rig_open, .fini = rig_close);

Test(creation, pools_and_usages_of_textures)
{
    enum outcome { REFUSED, UNLOCKABLE, LOCKABLE };
    static const struct {
        D3DPOOL pool;
        DWORD usage;
        D3DFORMAT format;
        enum outcome outcome;
    } rows[] = {
        {D3DPOOL_DEFAULT, 0, D3DFMT_A8R8G8B8, UNLOCKABLE},
        {D3DPOOL_DEFAULT, D3DUSAGE_DYNAMIC, D3DFMT_A8R8G8B8, LOCKABLE},
        {D3DPOOL_DEFAULT, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, UNLOCKABLE},
        {D3DPOOL_DEFAULT, D3DUSAGE_DEPTHSTENCIL, D3DFMT_D24S8, UNLOCKABLE},
        {D3DPOOL_DEFAULT, D3DUSAGE_RENDERTARGET, D3DFMT_D24S8, REFUSED},
        {D3DPOOL_DEFAULT, D3DUSAGE_DEPTHSTENCIL, D3DFMT_A8R8G8B8, REFUSED},
        {D3DPOOL_DEFAULT, D3DUSAGE_DYNAMIC | D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, REFUSED},
        {D3DPOOL_DEFAULT, D3DUSAGE_WRITEONLY, D3DFMT_A8R8G8B8, REFUSED},
        {D3DPOOL_DEFAULT, 0, D3DFMT_UNKNOWN, REFUSED},
        {D3DPOOL_MANAGED, 0, D3DFMT_A8R8G8B8, LOCKABLE},
        {D3DPOOL_MANAGED, D3DUSAGE_DYNAMIC, D3DFMT_A8R8G8B8, REFUSED},
        {D3DPOOL_MANAGED, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, REFUSED},
        {D3DPOOL_SYSTEMMEM, 0, D3DFMT_A8R8G8B8, LOCKABLE},
        {D3DPOOL_SYSTEMMEM, D3DUSAGE_DYNAMIC, D3DFMT_A8R8G8B8, LOCKABLE},
        {D3DPOOL_SYSTEMMEM, D3DUSAGE_AUTOGENMIPMAP, D3DFMT_A8R8G8B8, REFUSED},
        {D3DPOOL_SYSTEMMEM, D3DUSAGE_DEPTHSTENCIL, D3DFMT_D24S8, REFUSED},
        {D3DPOOL_SCRATCH, 0, D3DFMT_A8R8G8B8, LOCKABLE},
        {D3DPOOL_SCRATCH, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, REFUSED},
    };

    for (size_t i = 0; i < COUNT(rows); i++) {
        IDirect3DTexture9 *texture = NULL;
        D3DSURFACE_DESC desc;
        D3DLOCKED_RECT locked;
        const HRESULT result = CALL(device, CreateTexture, 16, 16, 1, rows[i].usage, rows[i].format,
                                    rows[i].pool, &texture, NULL);

        cr_expect_eq(result, rows[i].outcome ? D3D_OK : D3DERR_INVALIDCALL, "row %zu", i);
        if (!texture)
            continue;
        OK(CALL(texture, GetLevelDesc, 0, &desc));
        cr_expect(desc.Pool == rows[i].pool && desc.Usage == rows[i].usage, "row %zu", i);
        cr_expect_eq(CALL(texture, LockRect, 0, &locked, NULL, 0),
                     rows[i].outcome == LOCKABLE ? D3D_OK : D3DERR_INVALIDCALL, "row %zu", i);
        if (rows[i].outcome == LOCKABLE)
            OK(CALL(texture, UnlockRect, 0));
        release(texture);
    }
}

Test(creation, refusals_leave_no_pointer)
{
    const D3DFORMAT color = D3DFMT_A8R8G8B8;
    void *made = &made, *output = &made;

    EXPECT_INVALID(CALL(device, CreateRenderTarget, 8, 8, D3DFMT_D24S8, 0, 0, FALSE, output, NULL));
    cr_expect_null(made);
    made = output;
    EXPECT_INVALID(CALL(device, CreateDepthStencilSurface, 8, 8, color, 0, 0, FALSE, output, NULL));
    cr_expect_null(made);
    EXPECT_INVALID(
        CALL(device, CreateOffscreenPlainSurface, 8, 8, color, D3DPOOL_MANAGED, output, NULL));
    EXPECT_INVALID(
        CALL(device, CreateOffscreenPlainSurface, 0, 8, color, D3DPOOL_SCRATCH, output, NULL));
    EXPECT_INVALID(CALL(device, CreateTexture, 6, 8, 1, 0, D3DFMT_DXT1, 0, output, NULL));
    EXPECT_INVALID(CALL(device, CreateCubeTexture, 0, 1, 0, color, 0, output, NULL));
    EXPECT_INVALID(CALL(device, CreateVolumeTexture, 4, 4, 4, 1, D3DUSAGE_RENDERTARGET, color, 0,
                        output, NULL));
    EXPECT_INVALID(CALL(device, CreateVertexBuffer, 16, 0, 0, D3DPOOL_SCRATCH, output, NULL));
    EXPECT_INVALID(CALL(device, CreateVertexBuffer, 16, D3DUSAGE_RENDERTARGET, 0, 0, output, NULL));
    cr_expect_null(made);
}

Test(creation, levels_and_their_sizes)
{
    static const struct {
        UINT width, height, levels, last_but_one_width;
    } rows[] = {{32, 32, 6, 2}, {256, 1, 9, 2}, {1, 256, 9, 1}, {100, 7, 7, 3}};

    for (size_t i = 0; i < COUNT(rows); i++) {
        IDirect3DTexture9 *texture;
        D3DSURFACE_DESC desc;

        OK(CALL(device, CreateTexture, rows[i].width, rows[i].height, 0, 0, D3DFMT_X8R8G8B8,
                D3DPOOL_DEFAULT, &texture, NULL));
        cr_expect_eq(CALL(texture, GetLevelCount), rows[i].levels);
        OK(CALL(texture, GetLevelDesc, rows[i].levels - 2, &desc));
        cr_expect(desc.Width == rows[i].last_but_one_width && desc.Type == D3DRTYPE_SURFACE);
        EXPECT_INVALID(CALL(texture, GetLevelDesc, rows[i].levels, &desc));
        release(texture);
    }
}

Test(creation, cubes_and_volumes)
{
    IDirect3DCubeTexture9 *cube = cube_make(64, 0, 0, D3DPOOL_DEFAULT);
    IDirect3DVolumeTexture9 *texture;
    IDirect3DSurface9 *face;
    D3DSURFACE_DESC desc;
    D3DVOLUME_DESC volume;

    cr_expect(CALL(cube, GetLevelCount) == 7 && CALL(cube, GetType) == D3DRTYPE_CUBETEXTURE);
    OK(CALL(cube, GetCubeMapSurface, D3DCUBEMAP_FACE_NEGATIVE_Z, 2, &face));
    OK(CALL(face, GetDesc, &desc));
    cr_expect(desc.Width == 16 && desc.Height == 16);
    release(face);
    EXPECT_INVALID(CALL(cube, GetCubeMapSurface, 6, 0, &face));
    EXPECT_INVALID(CALL(cube, GetCubeMapSurface, 0, 7, &face));
    release(cube);

    OK(CALL(device, CreateVolumeTexture, 2, 4, 8, 0, 0, D3DFMT_L8, 0, &texture, NULL));
    cr_expect_eq(CALL(texture, GetLevelCount), 4);
    OK(CALL(texture, GetLevelDesc, 2, &volume));
    cr_expect(volume.Width == 1 && volume.Height == 1 && volume.Depth == 2);
    cr_expect_eq(volume.Type, D3DRTYPE_VOLUME);
    release(texture);
}

Test(creation, buffers_describe_themselves)
{
    IDirect3DIndexBuffer9 *indices = indices_make(6, D3DPOOL_MANAGED);
    IDirect3DVertexBuffer9 *vertices;
    D3DVERTEXBUFFER_DESC vertex;
    D3DINDEXBUFFER_DESC index;

    OK(CALL(device, CreateVertexBuffer, 36, D3DUSAGE_WRITEONLY, D3DFVF_XYZ, 0, &vertices, NULL));
    OK(CALL(vertices, GetDesc, &vertex));
    cr_expect(vertex.Size == 36 && vertex.FVF == D3DFVF_XYZ && vertex.Usage == D3DUSAGE_WRITEONLY);
    cr_expect(vertex.Format == D3DFMT_VERTEXDATA && vertex.Type == D3DRTYPE_VERTEXBUFFER);
    OK(CALL(indices, GetDesc, &index));
    cr_expect(index.Size == 6 && index.Format == D3DFMT_INDEX16 && index.Pool == D3DPOOL_MANAGED);
    release(vertices);
    release(indices);
}

Test(creation, generated_levels_are_hidden)
{
    IDirect3DTexture9 *texture = texture_make(16, 0, D3DUSAGE_AUTOGENMIPMAP, D3DPOOL_DEFAULT);
    IDirect3DSurface9 *level;

    cr_expect_eq(CALL(texture, GetLevelCount), 1);
    EXPECT_INVALID(CALL(texture, GetSurfaceLevel, 1, &level));
    cr_expect_eq(CALL(texture, GetAutoGenFilterType), D3DTEXF_LINEAR);
    EXPECT_INVALID(CALL(texture, SetAutoGenFilterType, D3DTEXF_NONE));
    OK(CALL(texture, SetAutoGenFilterType, D3DTEXF_POINT));
    cr_expect_eq(CALL(texture, GetAutoGenFilterType), D3DTEXF_POINT);
    release(texture);
    EXPECT_INVALID(CALL(device, CreateTexture, 16, 16, 2, D3DUSAGE_AUTOGENMIPMAP, D3DFMT_A8R8G8B8,
                        D3DPOOL_DEFAULT, &texture, NULL));
}

Test(creation, only_the_managed_pool_keeps_priority_and_lod)
{
    for (D3DPOOL pool = D3DPOOL_DEFAULT; pool <= D3DPOOL_SCRATCH; pool++) {
        IDirect3DTexture9 *texture = texture_make(16, 3, 0, pool);
        IDirect3DSurface9 *level = level_from(texture, 0);
        const bool keeps = pool == D3DPOOL_MANAGED;

        cr_expect_eq(CALL(texture, SetPriority, 5), 0);
        cr_expect_eq(CALL(texture, GetPriority), keeps ? 5 : 0);
        cr_expect_eq(CALL(level, SetPriority, 5), 0);
        cr_expect_eq(CALL(level, GetPriority), 0);
        cr_expect_eq(CALL(texture, SetLOD, 9), 0);
        cr_expect_eq(CALL(texture, GetLOD), keeps ? 2 : 0);
        release(level);
    }
}

Test(creation, sharing_needs_ex)
{
    HANDLE handle = NULL;
    IDirect3DTexture9 *texture;
    IDirect3DVertexBuffer9 *buffer;

    EXPECT_RESULT(CALL(device, CreateTexture, 8, 8, 1, 0, D3DFMT_A8R8G8B8, 0, &texture, &handle),
                  E_NOTIMPL);
    EXPECT_RESULT(CALL(device, CreateVertexBuffer, 16, 0, 0, 0, &buffer, &handle), E_NOTIMPL);
}
