/* Scenes, declarations, shaders, queries, and what a draw needs. */
#include "rig.h"

TestSuite(drawing, .init = rig_open, .fini = rig_close);

Test(drawing, scenes_do_not_nest)
{
    EXPECT_INVALID(CALL(device, EndScene));
    OK(CALL(device, BeginScene));
    EXPECT_INVALID(CALL(device, BeginScene));
    if (!WINE_DIFFERS("Present is allowed inside a scene"))
        EXPECT_INVALID(CALL(device, Present, NULL, NULL, NULL, NULL));
    OK(CALL(device, EndScene));
    EXPECT_INVALID(CALL(device, EndScene));
    OK(CALL(device, Present, NULL, NULL, NULL, NULL));
}

Test(drawing, an_fvf_code_stands_for_a_declaration)
{
    const DWORD fvf = D3DFVF_XYZB3 | D3DFVF_LASTBETA_UBYTE4 | D3DFVF_NORMAL | D3DFVF_SPECULAR |
                      D3DFVF_TEX2 | D3DFVF_TEXCOORDSIZE1(1);
    static const D3DVERTEXELEMENT9 expected[] = {
        {0, 0, D3DDECLTYPE_FLOAT3, 0, D3DDECLUSAGE_POSITION, 0},
        {0, 12, D3DDECLTYPE_FLOAT2, 0, D3DDECLUSAGE_BLENDWEIGHT, 0},
        {0, 20, D3DDECLTYPE_UBYTE4, 0, D3DDECLUSAGE_BLENDINDICES, 0},
        {0, 24, D3DDECLTYPE_FLOAT3, 0, D3DDECLUSAGE_NORMAL, 0},
        {0, 36, D3DDECLTYPE_D3DCOLOR, 0, D3DDECLUSAGE_COLOR, 1},
        {0, 40, D3DDECLTYPE_FLOAT2, 0, D3DDECLUSAGE_TEXCOORD, 0},
        {0, 48, D3DDECLTYPE_FLOAT1, 0, D3DDECLUSAGE_TEXCOORD, 1},
        D3DDECL_END()};
    D3DVERTEXELEMENT9 elements[MAXD3DDECLLENGTH];
    IDirect3DVertexDeclaration9 *declaration;
    UINT count;
    DWORD got;

    OK(CALL(device, SetFVF, fvf));
    OK(CALL(device, GetFVF, &got));
    cr_expect_eq(got, fvf);
    OK(CALL(device, GetVertexDeclaration, &declaration));
    OK(CALL(declaration, GetDeclaration, elements, &count));
    cr_expect_eq(count, COUNT(expected));
    cr_expect_arr_eq(elements, expected, sizeof expected);
    cr_expect_eq(release(declaration), 0);

    OK(CALL(device, CreateVertexDeclaration, expected + 3, &declaration));
    OK(CALL(device, SetVertexDeclaration, declaration));
    OK(CALL(device, GetFVF, &got));
    cr_expect_eq(got, 0);
    release(declaration);
    elements[0].Offset = 2;
    EXPECT_RESULT(CALL(device, CreateVertexDeclaration, elements, &declaration), E_FAIL);
}

Test(drawing, shaders_keep_their_code)
{
    IDirect3DPixelShader9 *shader, *bound;
    DWORD code[COUNT(pixel_code)];
    UINT size;

    EXPECT_INVALID(CALL(device, CreatePixelShader, vertex_code, &shader));
    OK(CALL(device, CreatePixelShader, pixel_code, &shader));
    OK(CALL(shader, GetFunction, NULL, &size));
    cr_assert_eq(size, sizeof code);
    OK(CALL(shader, GetFunction, code, &size));
    cr_expect_arr_eq(code, pixel_code, sizeof code);
    OK(CALL(device, SetPixelShader, shader));
    cr_expect_eq(release(shader), 0);
    OK(CALL(device, GetPixelShader, &bound));
    cr_expect(bound == shader && release(bound) == 0);
}

Test(drawing, a_draw_needs_a_layout_and_its_indices)
{
    IDirect3DVertexBuffer9 *vertices = vertices_make(36, 0, D3DPOOL_DEFAULT);
    IDirect3DIndexBuffer9 *indices = indices_make(6, D3DPOOL_DEFAULT);
    const float corners[9] = {0};
    const WORD order[3] = {0, 1, 2};
    UINT offset, stride;

    OK(CALL(device, BeginScene));
    OK(CALL(device, SetStreamSource, 0, vertices, 0, 12));
    EXPECT_INVALID(CALL(device, DrawPrimitive, D3DPT_TRIANGLELIST, 0, 1));
    OK(CALL(device, SetFVF, D3DFVF_XYZ));
    OK(CALL(device, DrawPrimitive, D3DPT_TRIANGLELIST, 0, 1));
    EXPECT_INVALID(CALL(device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, 3, 0, 1));
    OK(CALL(device, SetIndices, indices));
    OK(CALL(device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, 3, 0, 1));
    release(vertices);
    release(indices);

    OK(CALL(device, DrawIndexedPrimitiveUP, D3DPT_TRIANGLELIST, 0, 3, 1, order, D3DFMT_INDEX16,
            corners, 12));
    OK(CALL(device, GetStreamSource, 0, &vertices, &offset, &stride));
    OK(CALL(device, GetIndices, &indices));
    cr_expect(!vertices && !indices, "drawing from the program's memory unbinds both");
    OK(CALL(device, EndScene));
}

static void query_finish(IDirect3DQuery9 *query, void *answer, DWORD size)
{
    HRESULT result = S_FALSE;

    cr_expect_eq(CALL(query, GetDataSize), size);
    OK(CALL(query, Issue, D3DISSUE_END));
    for (int i = 0; i < 500 && result == S_FALSE; i++) {
        Sleep(i ? 10 : 0);
        result = CALL(query, GetData, answer, size, D3DGETDATA_FLUSH);
    }
    OK(result);
}

Test(drawing, events_and_timestamps)
{
    IDirect3DQuery9 *query;
    BOOL is_done = FALSE;
    UINT64 first = 0, second = 0;

    OK(CALL(device, CreateQuery, D3DQUERYTYPE_EVENT, NULL));
    EXPECT_RESULT(CALL(device, CreateQuery, D3DQUERYTYPE_VERTEXSTATS, NULL), D3DERR_NOTAVAILABLE);
    OK(CALL(device, CreateQuery, D3DQUERYTYPE_EVENT, &query));
    query_finish(query, &is_done, sizeof is_done);
    cr_expect(is_done);
    release(query);

    OK(CALL(device, CreateQuery, D3DQUERYTYPE_TIMESTAMP, &query));
    query_finish(query, &first, sizeof first);
    query_finish(query, &second, sizeof second);
    cr_expect(first > 0 && second >= first);
    release(query);
}
