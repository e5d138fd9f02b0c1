/* Which resources can be registered: by pool, usage, sharing and format. */
#include "rig/rig.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static void expect_registration(struct spec spec, int code, const char *reason)
{
    struct item *item = item_create(spec);

    EXPECT(call_register(item, 0), code);
    if (code != OK)
        EXPECT_REASON(reason);
    cr_expect_eq(com_references(item->com), code == OK ? 2 : 1);
}

FLAVOURED(refusals, primary_render_target, EVERY_FLAVOUR)
{
    struct item *item = item_adopt(device.api->back_buffer(&device), A_TEXTURE);

    if (flavour.is_graphics)
        cuemu_expect_finding("back-buffer-registered");
    EXPECT(call_register(item, 0), flavour.is_graphics ? OK : UNKNOWN);
    expect_registration(A_TEXTURE, OK, NULL);
}

FLAVOURED(refusals, shared, EVERY_FLAVOUR)
{
    rig_reopen_device(0, EX_DEVICE);
    expect_registration((struct spec){.width = 8, .height = 8, .traits = SHARED | RENDER_TARGET},
                        flavour.is_graphics && flavour.version > 9 ? OK : UNKNOWN, "shared");
}

FLAVOURED(refusals, pools, D3D9)
{
    expect_registration((struct spec){.width = 8, .traits = MANAGED_POOL}, UNKNOWN,
                        "D3DPOOL_MANAGED");
    expect_registration((struct spec){.width = 8, .traits = STAGING}, UNKNOWN, "D3DPOOL_SYSTEMMEM");
    expect_registration((struct spec){.width = 8, .traits = SCRATCH_POOL}, UNKNOWN,
                        "D3DPOOL_SCRATCH");
    expect_registration((struct spec){VERTEX_BUFFER, 8, .traits = MANAGED_POOL}, UNKNOWN,
                        "MANAGED");
    expect_registration((struct spec){SURFACE, 8, .traits = STAGING}, UNKNOWN, "SYSTEMMEM");
    expect_registration((struct spec){.width = 8, .traits = LOCKABLE}, OK, NULL);
}

FLAVOURED(refusals, usages, D3D10 | D3D11)
{
    expect_registration((struct spec){.width = 8, .traits = STAGING}, UNKNOWN, "staging");
    expect_registration((struct spec){VERTEX_BUFFER, 8, .traits = STAGING}, UNKNOWN, "staging");
    expect_registration((struct spec){.width = 8, .traits = LOCKABLE}, OK, NULL);
    expect_registration((struct spec){.width = 8, .traits = IMMUTABLE}, OK, NULL);
}

static int format_refusal(void)
{
    return flavour.is_graphics ? INVALID_VALUE : UNKNOWN;
}

FLAVOURED(refusals, depth_and_stencil, EVERY_FLAVOUR)
{
    const bool is_9 = flavour.version == 9;

    expect_registration((struct spec){SURFACE, 8, 8,
                                      .format = is_9 ? D3DFMT_D24S8 : DXGI_FORMAT_D24_UNORM_S8_UINT,
                                      .traits = DEPTH_STENCIL},
                        format_refusal(), "depth");
    expect_registration((struct spec){SURFACE, 8, 8,
                                      .format = is_9 ? D3DFMT_D16 : DXGI_FORMAT_D32_FLOAT,
                                      .traits = DEPTH_STENCIL},
                        format_refusal(), "depth");
}

struct format_row {
    unsigned format;
    int bits, channels;
    enum cudaChannelFormatKind kind;
    bool is_legacy_only;
};

#define U cudaChannelFormatKindUnsigned
#define S cudaChannelFormatKindSigned
#define F cudaChannelFormatKindFloat

static const struct format_row accepted9[] = {
    {D3DFMT_L8, 8, 1, U},
    {D3DFMT_A8, 8, 1, U},
    {D3DFMT_L16, 16, 1, U},
    {D3DFMT_A8L8, 8, 2, U},
    {D3DFMT_G16R16, 16, 2, U},
    {D3DFMT_A8R8G8B8, 8, 4, U},
    {D3DFMT_X8R8G8B8, 8, 4, U},
    {D3DFMT_A8B8G8R8, 8, 4, U},
    {D3DFMT_A16B16G16R16, 16, 4, U},
    {D3DFMT_V16U16, 16, 2, S},
    {D3DFMT_Q8W8V8U8, 8, 4, S},
    {D3DFMT_R16F, 16, 1, F},
    {D3DFMT_G16R16F, 16, 2, F},
    {D3DFMT_A16B16G16R16F, 16, 4, F},
    {D3DFMT_R32F, 32, 1, F},
    {D3DFMT_G32R32F, 32, 2, F},
    {D3DFMT_A32B32G32R32F, 32, 4, F},
    {D3DFMT_X8B8G8R8, 8, 4, U, true},
    {D3DFMT_V8U8, 8, 2, S, true},
    {D3DFMT_Q16W16V16U16, 16, 4, S, true},
};

#define INTEGERS(name, bits, channels)               \
    {DXGI_FORMAT_##name##_UINT, bits, channels, U},  \
    {                                                \
        DXGI_FORMAT_##name##_SINT, bits, channels, S \
    }
#define NORMS(name, bits, channels)                  \
    {DXGI_FORMAT_##name##_UNORM, bits, channels, U}, \
        {DXGI_FORMAT_##name##_SNORM, bits, channels, S}, INTEGERS(name, bits, channels)
#define FLOATS(name, bits, channels)                  \
    {                                                 \
        DXGI_FORMAT_##name##_FLOAT, bits, channels, F \
    }

static const struct format_row accepted_dxgi[] = {
    NORMS(R8, 8, 1),
    NORMS(R8G8, 8, 2),
    NORMS(R8G8B8A8, 8, 4),
    NORMS(R16, 16, 1),
    NORMS(R16G16, 16, 2),
    NORMS(R16G16B16A16, 16, 4),
    FLOATS(R16, 16, 1),
    FLOATS(R16G16, 16, 2),
    FLOATS(R16G16B16A16, 16, 4),
    INTEGERS(R32, 32, 1),
    INTEGERS(R32G32, 32, 2),
    INTEGERS(R32G32B32A32, 32, 4),
    FLOATS(R32, 32, 1),
    FLOATS(R32G32, 32, 2),
    FLOATS(R32G32B32A32, 32, 4),
    {DXGI_FORMAT_A8_UNORM, 8, 1, U},
    {DXGI_FORMAT_B8G8R8A8_UNORM, 8, 4, U},
    {DXGI_FORMAT_B8G8R8X8_UNORM, 8, 4, U},
    {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, 8, 4, U},
    {DXGI_FORMAT_B8G8R8A8_UNORM_SRGB, 8, 4, U, true},
    {DXGI_FORMAT_B8G8R8X8_UNORM_SRGB, 8, 4, U, true},
};

_Static_assert(COUNT(accepted9) == 17 + 3 && COUNT(accepted_dxgi) == 40 + 2,
               "the documented lists");

static void expect_channels(cudaArray_t array, const struct format_row *row)
{
    const int integer_format =
        (row->kind == S ? CU_AD_FORMAT_SIGNED_INT8 : CU_AD_FORMAT_UNSIGNED_INT8) + row->bits / 16;
    const int float_format = row->bits == 16 ? CU_AD_FORMAT_HALF : CU_AD_FORMAT_FLOAT;
    struct cudaChannelFormatDesc channels;
    CUDA_ARRAY_DESCRIPTOR descriptor;

    DO(cudaGetChannelDesc(&channels, array));
    cr_expect_eq(channels.f, row->kind, "format %u", row->format);
    cr_expect_eq(channels.x, row->bits, "format %u", row->format);
    cr_expect_eq(channels.y, row->channels > 1 ? row->bits : 0, "format %u", row->format);
    cr_expect_eq(channels.w, row->channels > 2 ? row->bits : 0, "format %u", row->format);
    DO(cuArrayGetDescriptor(&descriptor, (CUarray)array));
    cr_expect_eq(descriptor.NumChannels, row->channels, "format %u", row->format);
    cr_expect_eq(descriptor.Format, row->kind == F ? float_format : integer_format, "format %u",
                 row->format);
}

FLAVOURED(formats, accepted_ones_keep_their_channels, EVERY_FLAVOUR)
{
    const struct format_row *rows = flavour.version == 9 ? accepted9 : accepted_dxgi;
    const size_t count = flavour.version == 9 ? COUNT(accepted9) : COUNT(accepted_dxgi);

    for (const struct format_row *row = rows; row < rows + count; row++) {
        const struct spec spec = {.width = 8, .height = 4, .format = row->format};

        if (row->is_legacy_only && flavour.is_graphics)
            expect_registration(spec, INVALID_VALUE, "only the legacy calls");
        else
            expect_channels(item_map_array(item_for_array(spec)), row);
    }
}

FLAVOURED(formats, others_are_refused_by_name, EVERY_FLAVOUR)
{
    static const unsigned refused9[] = {
        D3DFMT_R5G6B5,      D3DFMT_X1R5G5B5, D3DFMT_A1R5G5B5, D3DFMT_A4R4G4B4, D3DFMT_A2B10G10R10,
        D3DFMT_A2R10G10B10, D3DFMT_X8L8V8U8, D3DFMT_DXT1,     D3DFMT_DXT5,     D3DFMT_YUY2};
    static const unsigned refused_dxgi[] = {
        DXGI_FORMAT_R32G32B32_FLOAT, DXGI_FORMAT_R10G10B10A2_UNORM,
        DXGI_FORMAT_R11G11B10_FLOAT, DXGI_FORMAT_R9G9B9E5_SHAREDEXP,
        DXGI_FORMAT_B5G6R5_UNORM,    DXGI_FORMAT_BC1_UNORM,
        DXGI_FORMAT_R8G8_B8G8_UNORM, DXGI_FORMAT_R32_TYPELESS,
        DXGI_FORMAT_R24G8_TYPELESS,  DXGI_FORMAT_R16G16B16A16_TYPELESS};
    const bool is_9 = flavour.version == 9;

    for (size_t i = 0; i < (is_9 ? COUNT(refused9) : COUNT(refused_dxgi)); i++)
        expect_registration(
            (struct spec){.width = 8, .height = 8, .format = is_9 ? refused9[i] : refused_dxgi[i]},
            format_refusal(), is_9 ? "D3DFMT_" : "DXGI_FORMAT_");
}
