/* The answers are those of a typical Direct3D 11 GPU, derived from each format's kind. */
#include "d3d1x/support.h"

#include "d3d1x/child.h"
#include "dxgi/output.h"

#define CAN(name) ((UINT)D3D11_FORMAT_SUPPORT_##name)

enum {
    FLAT = CAN(TEXTURE2D) | CAN(TEXTURECUBE) | CAN(MIP) | CAN(CPU_LOCKABLE),
    SAMPLED = CAN(SHADER_LOAD) | CAN(SHADER_SAMPLE) | CAN(SHADER_GATHER),
    RENDERED = CAN(RENDER_TARGET) | CAN(MULTISAMPLE_RENDERTARGET) | CAN(MULTISAMPLE_LOAD),
    BLENDED = CAN(BLENDABLE) | CAN(MULTISAMPLE_RESOLVE) | CAN(MIP_AUTOGEN),
    ONLY_IN_11 = CAN(TYPED_UNORDERED_ACCESS_VIEW) | CAN(SHADER_GATHER_COMPARISON),
    MOST_SAMPLES = 8,
};

bool format_is_typeless(const struct format *format)
{
    return format->type == FORMAT_TYPELESS ||
           (format->type == FORMAT_COMPRESSED && format->code == format->family);
}

static bool family_has_stencil(const struct format *format)
{
    return format->family == DXGI_FORMAT_R24G8_TYPELESS ||
           format->family == DXGI_FORMAT_R32G8X24_TYPELESS;
}

static UINT color_support(const struct format *format)
{
    const bool is_integer = format->type == FORMAT_UINT || format->type == FORMAT_SINT;
    const bool starts_with_red = format->channels[0].name == 'R';
    UINT bits = is_integer ? CAN(SHADER_LOAD) : SAMPLED;

    if (family_has_stencil(format))
        return bits | CAN(MULTISAMPLE_LOAD) | (is_integer ? 0 : CAN(SHADER_SAMPLE_COMPARISON));
    if (format->block_bytes != 12)
        bits |= RENDERED | (is_integer ? 0 : BLENDED);
    if (format->type != FORMAT_SRGB && format->code != DXGI_FORMAT_A8_UNORM)
        bits |= CAN(BUFFER) | CAN(IA_VERTEX_BUFFER);
    if (format->type != FORMAT_SRGB && format->block_bytes != 12 &&
        (starts_with_red || format->channel_count == 1 ||
         format->code == DXGI_FORMAT_B8G8R8A8_UNORM))
        bits |= CAN(TYPED_UNORDERED_ACCESS_VIEW);
    if (format->channels[0].bits == 32)
        bits |= CAN(SO_BUFFER);
    if (format->code == DXGI_FORMAT_R16_UINT || format->code == DXGI_FORMAT_R32_UINT)
        bits |= CAN(IA_INDEX_BUFFER);
    if (format->code == DXGI_FORMAT_R16_UNORM || format->code == DXGI_FORMAT_R32_FLOAT)
        bits |= CAN(SHADER_SAMPLE_COMPARISON) | CAN(SHADER_GATHER_COMPARISON);
    return bits | (dxgi_format_is_displayable(format->code) ? CAN(DISPLAY) : 0);
}

static UINT kind_support(const struct format *format)
{
    const UINT shapes = FLAT | CAN(TEXTURE1D) | (family_has_stencil(format) ? 0 : CAN(TEXTURE3D));

    switch (format->type) {
    case FORMAT_DEPTH:
    case FORMAT_DEPTH_FLOAT:
        return FLAT | CAN(TEXTURE1D) | CAN(DEPTH_STENCIL) | CAN(MULTISAMPLE_RENDERTARGET);
    case FORMAT_TYPELESS:
        return shapes | CAN(CAST_WITHIN_BIT_LAYOUT);
    case FORMAT_COMPRESSED:
        return FLAT | CAN(TEXTURE3D) | (format_is_typeless(format) ? 0 : SAMPLED);
    case FORMAT_VIDEO:
        return CAN(TEXTURE2D) | CAN(CPU_LOCKABLE) | SAMPLED;
    case FORMAT_PLANAR:
        return CAN(TEXTURE2D) | CAN(CPU_LOCKABLE) | SAMPLED | CAN(RENDER_TARGET) |
               CAN(TYPED_UNORDERED_ACCESS_VIEW) | CAN(DECODER_OUTPUT);
    case FORMAT_OPAQUE:
        return format->code == DXGI_FORMAT_R9G9B9E5_SHAREDEXP ? shapes | SAMPLED : 0;
    default:
        return shapes | color_support(format);
    }
}

UINT format_support(const struct device *device, const struct format *format)
{
    if (!format)
        return 0;
    if (device->level >= D3D_FEATURE_LEVEL_11_0)
        return kind_support(format);
    const bool came_with_11 =
        format->family == DXGI_FORMAT_BC6H_TYPELESS || format->family == DXGI_FORMAT_BC7_TYPELESS;
    return came_with_11 ? 0 : kind_support(format) & ~(UINT)ONLY_IN_11;
}

bool format_family_supports(const struct device *device, const struct format *format, UINT bits)
{
    if (!format_is_typeless(format))
        return format_support(device, format) & bits;
    for (const struct format *kin = format_next(NULL); kin; kin = format_next(kin)) {
        if (kin->is_dxgi && kin->family == format->family && format_support(device, kin) & bits)
            return true;
    }
    return false;
}

/* Since 10.1, these integer formats can stand in for the blocks of a packed one. */
static bool format_carries(const struct format *plain, const struct format *packed)
{
    if (packed->code == DXGI_FORMAT_R9G9B9E5_SHAREDEXP)
        return plain->family == DXGI_FORMAT_R32_TYPELESS;
    return packed->type == FORMAT_COMPRESSED && plain->block_bytes == packed->block_bytes &&
           (plain->family == DXGI_FORMAT_R16G16B16A16_TYPELESS ||
            plain->family == DXGI_FORMAT_R32G32_TYPELESS ||
            plain->family == DXGI_FORMAT_R32G32B32A32_TYPELESS);
}

bool formats_are_copyable(const struct device *device, const struct format *a,
                          const struct format *b)
{
    return a->family == b->family || (device->level >= D3D_FEATURE_LEVEL_10_1 &&
                                      (format_carries(a, b) || format_carries(b, a)));
}

bool format_takes_samples(const struct device *device, const struct format *format, UINT count)
{
    return count == 1 || (count > 0 && count <= MOST_SAMPLES && (count & (count - 1)) == 0 &&
                          format_family_supports(device, format, CAN(MULTISAMPLE_RENDERTARGET)));
}

enum status format_find(DXGI_FORMAT code, const struct format **format)
{
    *format = format_from_dxgi(code);
    REQUIRE(*format, "the format is %s (%u)",
            code ? "not one that cuemu has" : "DXGI_FORMAT_UNKNOWN", code);
    return STATUS_OK;
}

HRESULT device_CheckFormatSupport(struct com_object *self, DXGI_FORMAT code, UINT *support)
{
    TRY_RESULT(ANSWER(support, format_support(device_of(self), format_from_dxgi(code))));
    REQUIRE_OR(E_FAIL, *support, "the device does not support format %u", code);
    return S_OK;
}

HRESULT device_CheckMultisampleQualityLevels(struct com_object *self, DXGI_FORMAT code, UINT count,
                                             UINT *levels)
{
    const struct format *format = format_from_dxgi(code);

    TRY_RESULT(ANSWER(levels, 0));
    REQUIRE_OR(E_INVALIDARG, format || code == DXGI_FORMAT_UNKNOWN, "format %u is unknown", code);
    REQUIRE_OR(E_FAIL, count > 0 && count <= D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT,
               "the sample count is %u, not from 1 to 32", count);
    *levels = format ? format_takes_samples(device_of(self), format, count) : count == 1;
    return S_OK;
}

static HRESULT feature_give(void *data, UINT size, const void *answer, size_t answer_size)
{
    REQUIRE_OR(E_INVALIDARG, data && size == answer_size,
               "the answer takes %zu bytes, but %u are given at %p", answer_size, size, data);
    memcpy(data, answer, answer_size);
    return S_OK;
}

static HRESULT feature_of_format(struct com_object *self, D3D11_FEATURE feature, void *data,
                                 UINT size)
{
    D3D11_FEATURE_DATA_FORMAT_SUPPORT answer = {0};

    if (data && size == sizeof answer) {
        memcpy(&answer, data, sizeof answer);
        TRY_RESULT(device_CheckFormatSupport(self, answer.InFormat, &answer.OutFormatSupport));
    }
    if (feature == D3D11_FEATURE_FORMAT_SUPPORT2)
        answer.OutFormatSupport = answer.OutFormatSupport & CAN(TYPED_UNORDERED_ACCESS_VIEW)
                                      ? D3D11_FORMAT_SUPPORT2_UAV_TYPED_STORE
                                      : 0;
    return feature_give(data, size, &answer, sizeof answer);
}

HRESULT device_CheckFeatureSupport(struct com_object *self, D3D11_FEATURE feature, void *data,
                                   UINT size)
{
#define GIVE(type, ...)                                                 \
    feature_give(data, size, &(D3D11_FEATURE_DATA_##type){__VA_ARGS__}, \
                 sizeof(D3D11_FEATURE_DATA_##type))
    switch (feature) {
    case D3D11_FEATURE_FORMAT_SUPPORT:
    case D3D11_FEATURE_FORMAT_SUPPORT2:
        return feature_of_format(self, feature, data, size);
    case D3D11_FEATURE_THREADING:
        return GIVE(THREADING, .DriverConcurrentCreates = TRUE);
    case D3D11_FEATURE_DOUBLES:
        return GIVE(DOUBLES, device_of(self)->level >= D3D_FEATURE_LEVEL_11_0);
    case D3D11_FEATURE_D3D10_X_HARDWARE_OPTIONS:
        return GIVE(D3D10_X_HARDWARE_OPTIONS, device_of(self)->level >= D3D_FEATURE_LEVEL_10_0);
    case D3D11_FEATURE_D3D11_OPTIONS:
        return GIVE(D3D11_OPTIONS, .OutputMergerLogicOp = TRUE, .ClearView = TRUE,
                    .CopyWithOverlap = TRUE, .ConstantBufferPartialUpdate = TRUE,
                    .ConstantBufferOffsetting = TRUE, .MapNoOverwriteOnDynamicConstantBuffer = TRUE,
                    .MapNoOverwriteOnDynamicBufferSRV = TRUE, .ExtendedResourceSharing = TRUE);
    case D3D11_FEATURE_ARCHITECTURE_INFO:
        return GIVE(ARCHITECTURE_INFO, FALSE);
    case D3D11_FEATURE_D3D9_OPTIONS:
        return GIVE(D3D9_OPTIONS, TRUE);
    case D3D11_FEATURE_SHADER_MIN_PRECISION_SUPPORT:
        return GIVE(SHADER_MIN_PRECISION_SUPPORT, 0, 0);
    default:
        return com_fail(E_INVALIDARG, "feature %u is not one of Direct3D 11.1", feature);
    }
#undef GIVE
}

/* The device has no performance counters. */
void device_CheckCounterInfo(struct com_object *self UNUSED, counter_info_out info)
{
    desc_give(info.v11, &(D3D11_COUNTER_INFO){0}, sizeof *info.v11);
}
