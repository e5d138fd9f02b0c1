#include "capped.h"

#include "d3d9/rig.h"

#include <cuemu/cuemu.h>

static void capped_rig_open(void)
{
    cap_resources();
    rig_open();
}

TestSuite(d3d9, .init = capped_rig_open, .fini = rig_close);

Test(d3d9, tokens_of_a_shader)
{
    enum { MOST = 1 << 20 };
    static DWORD code[MOST + 1];
    IDirect3DVertexShader9 *shader;

    code[0] = D3DVS_VERSION(3, 0);
    code[MOST] = D3DSIO_END;
    EXPECT_INVALID(CALL(device, CreateVertexShader, code, &shader));
    EXPECT_REASON("1048576 tokens");
    code[MOST - 1] = D3DSIO_END;
    OK(CALL(device, CreateVertexShader, code, &shader));
    release(shader);
}

Test(d3d9, elements_of_a_declaration)
{
    D3DVERTEXELEMENT9 elements[66] = {[65] = D3DDECL_END()};
    IDirect3DVertexDeclaration9 *declaration;

    EXPECT_INVALID(CALL(device, CreateVertexDeclaration, elements, &declaration));
    EXPECT_REASON("after 64 elements");
    OK(CALL(device, CreateVertexDeclaration, elements + 1, &declaration));
    release(declaration);
}

Test(d3d9, palettes)
{
    static const PALETTEENTRY entries[256];
    UINT accepted = 0;

    while (accepted <= 65536 && SUCCEEDED(CALL(device, SetPaletteEntries, accepted, entries)))
        accepted++;
    cr_expect_eq(accepted, 65536);
    EXPECT_REASON("below 65536");
}

Test(d3d9, vertex_formats_have_no_limit_and_are_found_quickly)
{
    DWORD fvf = 1, bound;

    while (fvf < 65536 && SUCCEEDED(CALL(device, SetFVF, fvf << 16 | D3DFVF_XYZ)))
        fvf++;
    OK(CALL(device, GetFVF, &bound));
    cr_expect_eq(bound, 0xffff0000 | D3DFVF_XYZ);
}

Test(d3d9, sides_of_a_texture)
{
    IDirect3DVolumeTexture9 *volume;
    IDirect3DTexture9 *texture;

    EXPECT_INVALID(CALL(device, CreateTexture, 16385, 1, 1, 0, D3DFMT_L8, 0, &texture, NULL));
    EXPECT_REASON("16384 a side");
    EXPECT_INVALID(
        CALL(device, CreateVolumeTexture, 1, 1, 2049, 1, 0, D3DFMT_L8, 0, &volume, NULL));
    EXPECT_REASON("2048 a side");
}
