#include "d3d9/formats.h"

const char *format9_name(D3DFORMAT code)
{
    const struct format *format = format_from_d3d9(code);

    if (format)
        return format->name;
    return code == D3DFMT_UNKNOWN ? "D3DFMT_UNKNOWN" : "an unknown format";
}

bool format9_is_color(const struct format *format)
{
    return format && format_has_values(format) && !format_is_depth(format);
}

bool format9_has_stencil(const struct format *format)
{
    for (uint32_t i = 0; i < format->channel_count; i++) {
        if (format->channels[i].name == 'S')
            return true;
    }
    return false;
}

HRESULT format9_check_use(D3DFORMAT code, D3DRESOURCETYPE type, DWORD usage)
{
    const struct format *format = format_from_d3d9(code);
    const bool is_volume = type == D3DRTYPE_VOLUME || type == D3DRTYPE_VOLUMETEXTURE;

    if (!format)
        return NOT_AVAILABLE("format %#x is %s", code, format9_name(code));
    if ((usage & D3DUSAGE_RENDERTARGET) && !format9_is_color(format))
        return NOT_AVAILABLE("%s cannot be a render target", format->name);
    if ((usage & D3DUSAGE_DEPTHSTENCIL) && !format_is_depth(format))
        return NOT_AVAILABLE("%s is not a depth or stencil format", format->name);
    if (is_volume && (format_is_depth(format) || (usage & D3DUSAGE_RENDERTARGET)))
        return NOT_AVAILABLE("a volume cannot be a render target or have a depth format");
    if (format->type == FORMAT_PLANAR && type != D3DRTYPE_SURFACE)
        return NOT_AVAILABLE("only a plain surface can be %s", format->name);
    if (!(usage & D3DUSAGE_AUTOGENMIPMAP))
        return D3D_OK;
    if (is_volume || type == D3DRTYPE_SURFACE)
        return NOT_AVAILABLE("only 2D and cube textures can have D3DUSAGE_AUTOGENMIPMAP");
    return format9_is_color(format) ? D3D_OK : D3DOK_NOAUTOGEN;
}

HRESULT format9_check_multisampling(D3DFORMAT code, D3DMULTISAMPLE_TYPE type)
{
    const struct format *format = format_from_d3d9(code);
    const uint32_t samples = multisampling9_samples(type, 0);

    if (type == D3DMULTISAMPLE_NONE)
        return D3D_OK;
    if (samples > 16 || (samples & (samples - 1)) != 0)
        return NOT_AVAILABLE("%u samples were asked for; there can be 2, 4, 8 or 16", samples);
    if (!format || !format_has_values(format))
        return NOT_AVAILABLE("%s cannot be multisampled", format9_name(code));
    return D3D_OK;
}

HRESULT format9_check_conversion(D3DFORMAT from, D3DFORMAT to)
{
    const struct format *source = format_from_d3d9(from), *target = format_from_d3d9(to);

    if ((source && source == target) || (format9_is_color(source) && format9_is_color(target)))
        return D3D_OK;
    return NOT_AVAILABLE("%s cannot be converted to %s", format9_name(from), format9_name(to));
}

HRESULT format9_check_indices(D3DFORMAT code)
{
    if (code == D3DFMT_INDEX16 || code == D3DFMT_INDEX32)
        return D3D_OK;
    return INVALID_CALL("format %u is neither D3DFMT_INDEX16 nor D3DFMT_INDEX32", code);
}

/* The qualities of D3DMULTISAMPLE_NONMASKABLE stand for 2, 4 and 8 samples. */
DWORD multisampling9_quality_levels(D3DMULTISAMPLE_TYPE type)
{
    return type == D3DMULTISAMPLE_NONMASKABLE ? 3 : 1;
}

uint32_t multisampling9_samples(D3DMULTISAMPLE_TYPE type, DWORD quality)
{
    if (type == D3DMULTISAMPLE_NONMASKABLE)
        return 2u << quality;
    return type == D3DMULTISAMPLE_NONE ? 1 : type;
}
