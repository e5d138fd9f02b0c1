/* Conversions checked over whole ranges, against formulas written another way. */
#define COBJMACROS
#include <criterion/criterion.h>
#include <cuemu/cuemu.h>
#include <d3d11.h>

#include <math.h>

static ID3D11Device *device;
static ID3D11DeviceContext *context;

static void device_open(void)
{
    cr_assert_eq(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                   D3D11_SDK_VERSION, &device, NULL, &context),
                 S_OK);
}

static void device_close(void)
{
    ID3D11DeviceContext_Release(context);
    ID3D11Device_Release(device);
}

TestSuite(value_ranges, .init = device_open, .fini = device_close);

enum { COLUMNS = 256 };

/* Each texel of the result is the mean of a texel of `left` and one of `right`. */
static void means_compute(DXGI_FORMAT format, size_t size, UINT rows, const void *left,
                          const void *right, void *means)
{
    const D3D11_TEXTURE2D_DESC desc = {2 * COLUMNS,
                                       2 * rows,
                                       2,
                                       1,
                                       format,
                                       {1, 0},
                                       D3D11_USAGE_DEFAULT,
                                       D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE,
                                       0,
                                       D3D11_RESOURCE_MISC_GENERATE_MIPS};
    static char top[4 * COLUMNS * 256 * 4];
    ID3D11Resource *texture;
    ID3D11ShaderResourceView *view;

    for (size_t i = 0; i < (size_t)desc.Width * desc.Height; i++) {
        const size_t x = i % desc.Width, y = i / desc.Width;

        memcpy(top + i * size,
               (const char *)(x % 2 ? right : left) + (y / 2 * COLUMNS + x / 2) * size, size);
    }
    cr_assert_eq(ID3D11Device_CreateTexture2D(device, &desc, NULL, (void *)&texture), S_OK);
    cr_assert_eq(ID3D11Device_CreateShaderResourceView(device, texture, NULL, &view), S_OK);
    ID3D11DeviceContext_UpdateSubresource(context, texture, 0, NULL, top, desc.Width * size, 0);
    ID3D11DeviceContext_GenerateMips(context, view);
    cr_assert(cuemu_read_subresource(texture, 1, means, size * COLUMNS * rows));
    ID3D11ShaderResourceView_Release(view);
    ID3D11Resource_Release(texture);
}

Test(value_ranges, the_mean_of_neighbouring_halves_is_the_even_one)
{
    enum { COUNT = COLUMNS * 256, MAGNITUDE = 0x7fff, LARGEST = 0x7bff };
    static uint16_t left[COUNT], right[COUNT], means[COUNT];
    size_t wrong = 0;

    for (size_t i = 0; i < COUNT; i++) {
        left[i] = (i & MAGNITUDE) < LARGEST ? i : 2;
        right[i] = left[i] + 1;
    }
    means_compute(DXGI_FORMAT_R16_FLOAT, 2, 256, left, right, means);
    for (size_t i = 0; i < COUNT; i++)
        wrong += means[i] != (left[i] % 2 ? right[i] : left[i]);
    cr_expect_eq(wrong, 0);
}

static double light(unsigned code)
{
    return code <= 10 ? code / 255.0 / 12.92 : pow((code / 255.0 + 0.055) / 1.055, 2.4);
}

Test(value_ranges, srgb_is_averaged_as_light)
{
    enum { COUNT = COLUMNS * 256 };
    static uint32_t left[COUNT], right[COUNT], means[COUNT];
    size_t wrong = 0;

    for (size_t i = 0; i < COUNT; i++) {
        left[i] = i % 256;
        right[i] = i / 256;
    }
    means_compute(DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, 4, 256, left, right, means);
    for (size_t i = 0; i < COUNT; i++) {
        const double mean = (light(left[i]) + light(right[i])) / 2;
        const double exact =
            255 * (mean <= 0.0031308 ? mean * 12.92 : 1.055 * pow(mean, 1 / 2.4) - 0.055);

        wrong += fabs(means[i] - exact) > 0.501;
    }
    cr_expect_eq(wrong, 0);
}
