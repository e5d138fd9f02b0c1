/* The limits of each feature level. */
#define COBJMACROS
#include "capped.h"

#include <cuemu/cuemu.h>
#include <d3d11.h>

TestSuite(direct3d11, .init = cap_resources);

static HRESULT texture_try(ID3D11Device *device, UINT width, UINT layers, UINT depth)
{
    const D3D11_TEXTURE2D_DESC flat = {width, 1, 1, layers, DXGI_FORMAT_R8_UNORM, {1, 0}};
    const D3D11_TEXTURE3D_DESC volume = {1, 1, depth, 1, DXGI_FORMAT_R8_UNORM};

    return depth ? ID3D11Device_CreateTexture3D(device, &volume, NULL, NULL)
                 : ID3D11Device_CreateTexture2D(device, &flat, NULL, NULL);
}

static void expect_refusal(HRESULT result, const char *words)
{
    cr_expect_eq(result, E_INVALIDARG);
    EXPECT_REASON(words);
}

Test(direct3d11, textures)
{
    static const struct {
        D3D_FEATURE_LEVEL level;
        UINT side, layers, depth;
    } rows[] = {
        {D3D_FEATURE_LEVEL_9_1, 2048, 512, 256},
        {D3D_FEATURE_LEVEL_9_3, 4096, 512, 256},
        {D3D_FEATURE_LEVEL_10_0, 8192, 512, 2048},
        {D3D_FEATURE_LEVEL_11_0, 16384, 2048, 2048},
    };

    for (size_t i = 0; i < ARRAYSIZE(rows); i++) {
        ID3D11Device *device;

        cr_assert_eq(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, &rows[i].level, 1,
                                       D3D11_SDK_VERSION, &device, NULL, NULL),
                     S_OK);
        cr_expect_eq(texture_try(device, rows[i].side, 1, 0), S_FALSE);
        cr_expect_eq(texture_try(device, 1, 1, rows[i].depth), S_FALSE);
        expect_refusal(texture_try(device, rows[i].side + 1, 1, 0), "each side must be from 1 to");
        expect_refusal(texture_try(device, 1, 1, rows[i].depth + 1), "each side must be from 1 to");
        expect_refusal(texture_try(device, 1, rows[i].layers + 1, 0), "ArraySize is");
        cr_expect_eq(ID3D11Device_Release(device), 0);
    }
}

Test(direct3d11, private_data_may_chain_any_number_of_objects)
{
    static const GUID next = {1};
    IUnknown *chain = NULL;
    ID3D11Device *device;

    cr_assert_eq(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                   D3D11_SDK_VERSION, &device, NULL, NULL),
                 S_OK);
    for (int i = 0; i < 50000; i++) {
        ID3D11Query *query;

        if (FAILED(ID3D11Device_CreateQuery(device, &(D3D11_QUERY_DESC){0}, &query)) ||
            FAILED(ID3D11Query_SetPrivateDataInterface(query, &next, chain)))
            cr_assert_fail("link %d: %s", i, cuemu_last_reason());
        if (chain)
            IUnknown_Release(chain);
        chain = (IUnknown *)query;
    }
    cr_expect_eq(IUnknown_Release(chain), 0);
    cr_expect_eq(ID3D11Device_Release(device), 0);
}
