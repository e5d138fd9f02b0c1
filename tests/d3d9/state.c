/* States, their getters and state blocks. */
#include "rig.h"

TestSuite(state, .init = rig_open, .fini = rig_close);

static DWORD render_state(D3DRENDERSTATETYPE state)
{
    DWORD value;

    OK(CALL(device, GetRenderState, state, &value));
    return value;
}

static float vertex_constant(UINT index)
{
    float value[4];

    OK(CALL(device, GetVertexShaderConstantF, index, value, 1));
    return value[0];
}

Test(state, defaults)
{
    static const DWORD render[][2] = {
        {D3DRS_ZENABLE, D3DZB_TRUE},     {D3DRS_CULLMODE, D3DCULL_CCW},
        {D3DRS_ZFUNC, D3DCMP_LESSEQUAL}, {D3DRS_SRCBLEND, D3DBLEND_ONE},
        {D3DRS_FOGEND, 0x3f800000},      {D3DRS_STENCILMASK, 0xffffffff},
        {D3DRS_COLORWRITEENABLE3, 0xf},  {D3DRS_ALPHABLENDENABLE, FALSE},
        {D3DRS_BLENDFACTOR, 0xffffffff}, {D3DRS_SPECULARMATERIALSOURCE, D3DMCS_COLOR2},
    };
    D3DMATRIX matrix;
    DWORD value;

    for (size_t i = 0; i < COUNT(render); i++)
        cr_expect_eq(render_state(render[i][0]), render[i][1], "row %zu", i);
    OK(CALL(device, GetSamplerState, D3DVERTEXTEXTURESAMPLER3, D3DSAMP_MINFILTER, &value));
    cr_expect_eq(value, D3DTEXF_POINT);
    for (DWORD stage = 0; stage < 8; stage++) {
        OK(CALL(device, GetTextureStageState, stage, D3DTSS_COLOROP, &value));
        cr_expect_eq(value, stage == 0 ? D3DTOP_MODULATE : D3DTOP_DISABLE);
        OK(CALL(device, GetTextureStageState, stage, D3DTSS_TEXCOORDINDEX, &value));
        cr_expect_eq(value, stage);
    }
    OK(CALL(device, GetTransform, D3DTS_WORLDMATRIX(255), &matrix));
    cr_expect(matrix._11 == 1 && matrix._44 == 1 && matrix._12 == 0);
}

Test(state, getters_return_what_was_set)
{
    const D3DMATERIAL9 material = {.Diffuse = {1, 2, 3, 4}, .Power = 5};
    const float plane[4] = {1, 2, 3, 4};
    D3DMATERIAL9 got_material;
    float got_plane[4];
    DWORD value;
    UINT frequency;

    OK(CALL(device, SetSamplerState, 15, D3DSAMP_ADDRESSV, D3DTADDRESS_CLAMP));
    OK(CALL(device, GetSamplerState, 15, D3DSAMP_ADDRESSV, &value));
    cr_expect_eq(value, D3DTADDRESS_CLAMP);
    OK(CALL(device, SetTextureStageState, 7, D3DTSS_ALPHAOP, D3DTOP_ADD));
    OK(CALL(device, GetTextureStageState, 7, D3DTSS_ALPHAOP, &value));
    cr_expect_eq(value, D3DTOP_ADD);
    OK(CALL(device, SetMaterial, &material));
    OK(CALL(device, GetMaterial, &got_material));
    cr_expect(got_material.Diffuse.a == 4 && got_material.Power == 5);
    OK(CALL(device, SetClipPlane, 5, plane));
    OK(CALL(device, GetClipPlane, 5, got_plane));
    cr_expect(got_plane[0] == 1 && got_plane[3] == 4);
    EXPECT_INVALID(CALL(device, SetStreamSourceFreq, 0, D3DSTREAMSOURCE_INSTANCEDATA | 1));
    OK(CALL(device, SetStreamSourceFreq, 1, D3DSTREAMSOURCE_INSTANCEDATA | 2));
    OK(CALL(device, GetStreamSourceFreq, 1, &frequency));
    cr_expect_eq(frequency, D3DSTREAMSOURCE_INSTANCEDATA | 2);
}

Test(state, multiply_transform_puts_its_matrix_first)
{
    const D3DMATRIX scale = {._11 = 2, ._22 = 2, ._33 = 2, ._44 = 1};
    const D3DMATRIX shift = {._11 = 1, ._22 = 1, ._33 = 1, ._44 = 1, ._41 = 5};
    D3DMATRIX product;

    OK(CALL(device, SetTransform, D3DTS_VIEW, &scale));
    OK(CALL(device, MultiplyTransform, D3DTS_VIEW, &shift));
    OK(CALL(device, GetTransform, D3DTS_VIEW, &product));
    cr_expect(product._11 == 2 && product._41 == 10);
}

Test(state, unbinding_a_stream_keeps_its_layout)
{
    IDirect3DVertexBuffer9 *buffer = vertices_make(64, 0, D3DPOOL_DEFAULT);
    UINT offset, stride;

    OK(CALL(device, SetStreamSource, 3, buffer, 4, 32));
    OK(CALL(device, SetStreamSource, 3, NULL, 0, 0));
    release(buffer);
    OK(CALL(device, GetStreamSource, 3, &buffer, &offset, &stride));
    cr_expect(!buffer && offset == 4 && stride == 32);
}

Test(state, lights_have_any_number)
{
    D3DLIGHT9 light;
    BOOL is_enabled;

    EXPECT_INVALID(CALL(device, GetLight, 100000, &light));
    OK(CALL(device, LightEnable, 100000, TRUE));
    OK(CALL(device, GetLight, 100000, &light));
    cr_expect(light.Type == D3DLIGHT_DIRECTIONAL && light.Direction.z == 1);
    OK(CALL(device, GetLightEnable, 100000, &is_enabled));
    cr_expect_eq(is_enabled, 128);
    light.Range = 7;
    OK(CALL(device, SetLight, 1, &light));
    light.Range = 0;
    OK(CALL(device, GetLight, 1, &light));
    OK(CALL(device, GetLightEnable, 1, &is_enabled));
    cr_expect(light.Range == 7 && !is_enabled);
}

Test(state, constants_have_their_limits)
{
    const float floats[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    const int integers[4] = {9, 10, 11, 12};
    int got[4];
    BOOL flag = TRUE;

    OK(CALL(device, SetVertexShaderConstantF, 254, floats, 2));
    cr_expect_eq(vertex_constant(255), 5);
    EXPECT_INVALID(CALL(device, SetVertexShaderConstantF, 255, floats, 2));
    OK(CALL(device, SetPixelShaderConstantF, 223, floats, 1));
    EXPECT_INVALID(CALL(device, SetPixelShaderConstantF, 224, floats, 1));
    cr_expect_eq(vertex_constant(223), 0);
    OK(CALL(device, SetPixelShaderConstantI, 15, integers, 1));
    OK(CALL(device, GetPixelShaderConstantI, 15, got, 1));
    cr_expect_arr_eq(got, integers, sizeof got);
    OK(CALL(device, SetVertexShaderConstantB, 15, &flag, 1));
    OK(CALL(device, GetPixelShaderConstantB, 15, &flag, 1));
    cr_expect_not(flag);
    OK(CALL(device, GetVertexShaderConstantB, 15, &flag, 1));
    cr_expect(flag);
}

Test(state, recording_changes_only_the_block)
{
    IDirect3DBaseTexture9 *texture = (void *)texture_make(4, 1, 0, D3DPOOL_MANAGED), *bound;
    IDirect3DStateBlock9 *block, *second;
    BOOL is_enabled;

    EXPECT_INVALID(CALL(device, EndStateBlock, &block));
    OK(CALL(device, BeginStateBlock));
    EXPECT_INVALID(CALL(device, BeginStateBlock));
    EXPECT_INVALID(CALL(device, CreateStateBlock, D3DSBT_ALL, &second));
    OK(CALL(device, SetRenderState, D3DRS_LIGHTING, FALSE));
    OK(CALL(device, SetTexture, 1, texture));
    OK(CALL(device, LightEnable, 4, TRUE));
    OK(CALL(device, EndStateBlock, &block));
    release(texture);
    cr_expect_eq(render_state(D3DRS_LIGHTING), TRUE);

    OK(CALL(device, SetRenderState, D3DRS_CULLMODE, D3DCULL_NONE));
    OK(CALL(block, Apply));
    cr_expect(!render_state(D3DRS_LIGHTING) && render_state(D3DRS_CULLMODE) == D3DCULL_NONE);
    OK(CALL(device, GetTexture, 1, &bound));
    cr_expect(bound == texture && release(bound) == 0);
    OK(CALL(device, GetLightEnable, 4, &is_enabled));
    cr_expect(is_enabled);

    OK(CALL(device, SetRenderState, D3DRS_LIGHTING, TRUE));
    OK(CALL(block, Capture));
    OK(CALL(device, SetRenderState, D3DRS_LIGHTING, FALSE));
    OK(CALL(block, Apply));
    cr_expect_eq(render_state(D3DRS_LIGHTING), TRUE);
    release(block);
}

Test(state, predefined_blocks_restore_their_own_states)
{
    for (D3DSTATEBLOCKTYPE type = D3DSBT_ALL; type <= D3DSBT_VERTEXSTATE; type++) {
        IDirect3DStateBlock9 *block;
        D3DVIEWPORT9 viewport = {0, 0, 5, 5, 0, 1};

        OK(rig_reset_device());
        OK(CALL(device, CreateStateBlock, type, &block));
        OK(CALL(device, SetRenderState, D3DRS_LIGHTING, FALSE));
        OK(CALL(device, SetRenderState, D3DRS_ZWRITEENABLE, FALSE));
        OK(CALL(device, SetVertexShaderConstantF, 0, (float[4]){1}, 1));
        OK(CALL(device, SetViewport, &viewport));
        OK(CALL(block, Apply));
        cr_expect_eq(render_state(D3DRS_LIGHTING), type != D3DSBT_PIXELSTATE);
        cr_expect_eq(render_state(D3DRS_ZWRITEENABLE), type != D3DSBT_VERTEXSTATE);
        cr_expect_eq(vertex_constant(0), type == D3DSBT_PIXELSTATE);
        OK(CALL(device, GetViewport, &viewport));
        cr_expect_eq(viewport.Width, type == D3DSBT_ALL ? RIG_WIDTH : 5);
        release(block);
    }
}

Test(state, palettes_are_kept)
{
    PALETTEENTRY entries[256] = {[255] = {1, 2, 3, 4}};
    UINT number;

    if (WINE_DIFFERS("palettes are not kept"))
        return;
    EXPECT_INVALID(CALL(device, SetCurrentTexturePalette, 7));
    OK(CALL(device, SetPaletteEntries, 7, entries));
    OK(CALL(device, SetCurrentTexturePalette, 7));
    OK(CALL(device, GetCurrentTexturePalette, &number));
    entries[255].peBlue = 0;
    OK(CALL(device, GetPaletteEntries, number, entries));
    cr_expect_eq(entries[255].peBlue, 3);
}

Test(state, the_cursor_shows_only_once_it_has_a_picture)
{
    IDirect3DSurface9 *odd = plain_make(3, 32, D3DFMT_A8R8G8B8, D3DPOOL_SCRATCH);
    IDirect3DSurface9 *square = plain_make(32, 32, D3DFMT_A8R8G8B8, D3DPOOL_SCRATCH);

    cr_expect_not(CALL(device, ShowCursor, TRUE));
    cr_expect_not(CALL(device, ShowCursor, TRUE));
    EXPECT_INVALID(CALL(device, SetCursorProperties, 0, 0, odd));
    OK(CALL(device, SetCursorProperties, 0, 0, square));
    cr_expect_not(CALL(device, ShowCursor, TRUE));
    cr_expect(CALL(device, ShowCursor, FALSE));
    release(odd);
    release(square);
}
