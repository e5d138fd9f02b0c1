/* What Direct3D 10 and 10.1 have and Direct3D 11 does not. */
#define VERSION 10
#include "rig.h"

TEST(a_plain_device_is_level_10_0)
{
    ID3D10Device1 *newer = face_of(device, &IID_ID3D10Device1);
    ID3D11Device *as_11 = face_of(device, &IID_ID3D11Device);

    cr_expect_eq(CALL(as_11, GetFeatureLevel), D3D_FEATURE_LEVEL_10_0);
    cr_expect_eq(CALL(newer, GetFeatureLevel), D3D10_FEATURE_LEVEL_10_0);
}

TEST(level_10_1_has_cube_arrays)
{
    /* MinGW has no import library for this DLL. */
    HRESULT(WINAPI * create)
    (IDXGIAdapter *, D3D10_DRIVER_TYPE, HMODULE, UINT, D3D10_FEATURE_LEVEL1, UINT,
     ID3D10Device1 **) = (void *)GetProcAddress(LoadLibraryA("d3d10_1.dll"), "D3D10CreateDevice1");
    const D3D10_TEXTURE2D_DESC desc = {8,
                                       8,
                                       1,
                                       12,
                                       RGBA,
                                       {1, 0},
                                       .BindFlags = D3D10_BIND_SHADER_RESOURCE,
                                       .MiscFlags = D3D10_RESOURCE_MISC_TEXTURECUBE};
    D3D10_SHADER_RESOURCE_VIEW_DESC1 shown;
    ID3D10ShaderResourceView1 *view;
    ID3D10Device1 *newer;
    ID3D10Texture2D *cubes;

    cr_assert_not_null(create);
    MUST(create(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_FEATURE_LEVEL_10_1,
                D3D10_1_SDK_VERSION, &newer));
    cr_expect_eq(CALL(newer, GetFeatureLevel), D3D10_FEATURE_LEVEL_10_1);
    keep(newer);
    MUST(CALL(newer, CreateTexture2D, &desc, NULL, &cubes));
    MUST(CALL(newer, CreateShaderResourceView1, keep(cubes), NULL, &view));
    CALL(view, GetDesc1, &shown);
    cr_expect_eq(shown.ViewDimension, D3D10_1_SRV_DIMENSION_TEXTURECUBEARRAY);
    cr_expect_eq(shown.TextureCubeArray.NumCubes, 2);
    release(view);
}

TEST(the_11_face_of_a_10_device_makes_11_pointers)
{
    ID3D11Device *as_11 = face_of(device, &IID_ID3D11Device);
    const D3D11_BUFFER_DESC desc = {.ByteWidth = 16, .BindFlags = D3D11_BIND_VERTEX_BUFFER};
    ID3D11Buffer *buffer;

    MUST(CALL(as_11, CreateBuffer, &desc, NULL, &buffer));
    cr_expect_eq(face_of(keep(buffer), &IID_ID3D11Buffer), buffer);
}
