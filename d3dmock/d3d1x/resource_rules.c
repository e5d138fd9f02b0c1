#include "d3d1x/resource_rules.h"

#include "d3d1x/support.h"

enum {
    BIND_FOR_BUFFERS = D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER |
                       D3D11_BIND_CONSTANT_BUFFER | D3D11_BIND_STREAM_OUTPUT,
    BIND_FOR_TEXTURES = D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_DECODER | D3D11_BIND_VIDEO_ENCODER,
    BIND_KNOWN = BIND_FOR_BUFFERS | BIND_FOR_TEXTURES | BIND_OUTPUTS | D3D11_BIND_SHADER_RESOURCE,
    MISC_FOR_BUFFERS = D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS |
                       D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS |
                       D3D11_RESOURCE_MISC_BUFFER_STRUCTURED,
    MISC_FOR_TEXTURES = D3D11_RESOURCE_MISC_GENERATE_MIPS | D3D11_RESOURCE_MISC_RESOURCE_CLAMP,
    MISC_FOR_2D = D3D11_RESOURCE_MISC_TEXTURECUBE | D3D11_RESOURCE_MISC_GDI_COMPATIBLE |
                  D3D11_RESOURCE_MISC_SHARED_NTHANDLE,
    CPU_READ_WRITE = D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE,
};

/* Direct3D 11 lets the CPU at a default resource that is bound in one of a few ways. */
static bool default_allows_cpu(const struct device *device, const struct traits *traits)
{
    return (traits->bind == D3D11_BIND_SHADER_RESOURCE &&
            device->level >= D3D_FEATURE_LEVEL_11_0) ||
           (traits->bind == D3D11_BIND_RENDER_TARGET && traits->kind != RESOURCE_BUFFER) ||
           traits->bind == D3D11_BIND_UNORDERED_ACCESS;
}

static enum status usage_check(const struct device *device, const struct traits *traits,
                               bool has_data)
{
    REQUIRE(!(traits->cpu_access & ~(UINT)CPU_READ_WRITE), "CPUAccessFlags %#x are unknown",
            traits->cpu_access);
    switch (traits->usage) {
    case D3D11_USAGE_DEFAULT:
        REQUIRE(!traits->cpu_access || default_allows_cpu(device, traits),
                "a USAGE_DEFAULT resource with BindFlags %#x cannot have CPU access", traits->bind);
        return STATUS_OK;
    case D3D11_USAGE_STAGING:
        REQUIRE(traits->cpu_access, "a USAGE_STAGING resource needs CPU access");
        REQUIRE(!traits->bind, "a USAGE_STAGING resource cannot have %s",
                bind_flag_name(traits->bind));
        return STATUS_OK;
    case D3D11_USAGE_IMMUTABLE:
        REQUIRE(has_data, "a USAGE_IMMUTABLE resource needs initial data");
        REQUIRE(!traits->cpu_access, "a USAGE_IMMUTABLE resource cannot have CPU access");
        break;
    case D3D11_USAGE_DYNAMIC:
        REQUIRE(traits->cpu_access == D3D11_CPU_ACCESS_WRITE,
                "a USAGE_DYNAMIC resource needs CPU_ACCESS_WRITE, and no other access");
        REQUIRE(traits->levels == 1 && traits->layers == 1,
                "a USAGE_DYNAMIC texture has one subresource, not %u levels of %u layers",
                traits->levels, traits->layers);
        break;
    default:
        return fail(STATUS_INVALID_VALUE, "the usage %u is unknown", traits->usage);
    }
    REQUIRE(traits->bind, "a dynamic or immutable resource needs a bind flag");
    REQUIRE(!(traits->bind & BIND_OUTPUTS), "a dynamic or immutable resource cannot have %s",
            bind_flag_name(traits->bind & BIND_OUTPUTS));
    return STATUS_OK;
}

static enum status flags_check(const struct device *device, const struct traits *traits)
{
    const bool is_buffer = traits->kind == RESOURCE_BUFFER;
    const UINT wrong_bind = traits->bind & (is_buffer ? BIND_FOR_TEXTURES : BIND_FOR_BUFFERS);
    const UINT known_misc = MISC_SHARING | (is_buffer ? MISC_FOR_BUFFERS : MISC_FOR_TEXTURES) |
                            (traits->kind == RESOURCE_2D ? MISC_FOR_2D : 0);
    const UINT sharing = traits->misc & MISC_SHARING;

    REQUIRE(!(traits->bind & ~(UINT)BIND_KNOWN), "BindFlags %#x are unknown", traits->bind);
    REQUIRE(!wrong_bind, "a %s cannot have %s", is_buffer ? "buffer" : "texture",
            bind_flag_name(wrong_bind));
    REQUIRE(device->api == GRAPHICS_D3D11 || !(traits->bind & D3D11_BIND_UNORDERED_ACCESS),
            "Direct3D 10 has no unordered access");
    REQUIRE(!(traits->misc & ~known_misc), "MiscFlags %#x do not apply to this kind of resource",
            traits->misc & ~known_misc);
    REQUIRE(sharing != MISC_SHARING, "MISC_SHARED and MISC_SHARED_KEYEDMUTEX exclude each other");
    REQUIRE(sharing || !(traits->misc & D3D11_RESOURCE_MISC_SHARED_NTHANDLE),
            "MISC_SHARED_NTHANDLE needs MISC_SHARED or MISC_SHARED_KEYEDMUTEX");
    REQUIRE(!sharing || traits->usage == D3D11_USAGE_DEFAULT,
            "a shared resource must be USAGE_DEFAULT");
    return STATUS_OK;
}

static enum status buffer_check(const struct traits *traits)
{
    const bool is_raw = traits->misc & D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS;

    REQUIRE(traits->width > 0, "ByteWidth is 0");
    if (traits->bind & D3D11_BIND_CONSTANT_BUFFER) {
        REQUIRE(traits->width % 16 == 0, "a constant buffer of %u bytes is not a multiple of 16",
                traits->width);
        REQUIRE(traits->bind == D3D11_BIND_CONSTANT_BUFFER,
                "a constant buffer can have no other bind flag");
    }
    REQUIRE(!is_raw || traits->bind & (D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS),
            "raw views need BIND_SHADER_RESOURCE or BIND_UNORDERED_ACCESS");
    if (!(traits->misc & D3D11_RESOURCE_MISC_BUFFER_STRUCTURED))
        return STATUS_OK;
    REQUIRE(!is_raw, "a structured buffer cannot allow raw views");
    REQUIRE(!(traits->bind & BIND_FOR_BUFFERS), "a structured buffer cannot have %s",
            bind_flag_name(traits->bind & BIND_FOR_BUFFERS));
    REQUIRE(traits->stride > 0 && traits->stride % 4 == 0 && traits->width % traits->stride == 0 &&
                traits->stride <= D3D11_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES,
            "StructureByteStride is %u; it must be a multiple of 4, up to 2048, that divides the "
            "%u bytes",
            traits->stride, traits->width);
    return STATUS_OK;
}

static UINT largest_side(D3D_FEATURE_LEVEL level, enum resource_kind kind)
{
    if (kind == RESOURCE_3D)
        return level >= D3D_FEATURE_LEVEL_10_0 ? D3D10_REQ_TEXTURE3D_U_V_OR_W_DIMENSION : 256;
    if (level >= D3D_FEATURE_LEVEL_11_0)
        return D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION;
    if (level >= D3D_FEATURE_LEVEL_10_0)
        return D3D10_REQ_TEXTURE2D_U_OR_V_DIMENSION;
    return level == D3D_FEATURE_LEVEL_9_3 ? 4096 : 2048;
}

static enum status extent_check(const struct device *device, const struct traits *traits,
                                const struct format *format)
{
    const UINT side = largest_side(device->level, traits->kind);
    const UINT layers = device->level >= D3D_FEATURE_LEVEL_11_0
                            ? D3D11_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION
                            : D3D10_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION;
    const bool is_planar = format->type == FORMAT_PLANAR;
    const UINT across = is_planar ? 2 : format->block_width;
    const UINT down = is_planar ? 2 : format->block_height;

    REQUIRE(traits->width - 1 < side && traits->height - 1 < side && traits->depth - 1 < side,
            "the size is %ux%ux%u, but each side must be from 1 to %u", traits->width,
            traits->height, traits->depth, side);
    REQUIRE(traits->layers - 1 < layers, "ArraySize is %u, not from 1 to %u", traits->layers,
            layers);
    REQUIRE(traits->width % across == 0 && traits->height % down == 0,
            "the size is %ux%u, but %s needs a multiple of %ux%u", traits->width, traits->height,
            format->name, across, down);
    if (!(traits->misc & D3D11_RESOURCE_MISC_TEXTURECUBE))
        return STATUS_OK;
    REQUIRE(traits->width == traits->height, "the faces of a cube are square, not %ux%u",
            traits->width, traits->height);
    REQUIRE(traits->layers == CUBE_FACES ||
                (traits->layers > CUBE_FACES && device->level >= D3D_FEATURE_LEVEL_10_1),
            "a cube has 6 faces, or more from feature level 10.1, but ArraySize is %u",
            traits->layers);
    return STATUS_OK;
}

static enum status format_check(const struct device *device, const struct traits *traits,
                                const struct format *format)
{
    static const struct {
        UINT bind, support;
    } needs[] = {
        {D3D11_BIND_SHADER_RESOURCE, D3D11_FORMAT_SUPPORT_SHADER_LOAD},
        {D3D11_BIND_RENDER_TARGET, D3D11_FORMAT_SUPPORT_RENDER_TARGET},
        {D3D11_BIND_DEPTH_STENCIL, D3D11_FORMAT_SUPPORT_DEPTH_STENCIL},
        {D3D11_BIND_UNORDERED_ACCESS, D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW},
        {D3D11_BIND_DECODER, D3D11_FORMAT_SUPPORT_DECODER_OUTPUT},
    };
    const UINT dimensions = traits->kind - RESOURCE_BUFFER;
    const UINT support = format_support(device, format);
    const UINT mip_binds = D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE;

    REQUIRE(support & (UINT)D3D11_FORMAT_SUPPORT_TEXTURE1D << (dimensions - 1),
            "the device has no %uD textures of %s", dimensions, format->name);
    REQUIRE(traits->levels == 1 || support & D3D11_FORMAT_SUPPORT_MIP, "%s cannot have mip levels",
            format->name);
    for (size_t i = 0; i < ARRAY_SIZE(needs); i++)
        REQUIRE(!(traits->bind & needs[i].bind) ||
                    format_family_supports(device, format, needs[i].support),
                "a texture of %s cannot have %s", format->name, bind_flag_name(needs[i].bind));
    REQUIRE(!(traits->bind & D3D11_BIND_DEPTH_STENCIL) ||
                (traits->kind != RESOURCE_3D &&
                 (traits->bind & BIND_OUTPUTS) == D3D11_BIND_DEPTH_STENCIL),
            "a depth-stencil texture can be neither 3D nor another kind of target");
    REQUIRE(!(traits->misc & D3D11_RESOURCE_MISC_GENERATE_MIPS) ||
                (traits->bind & mip_binds) == mip_binds,
            "MISC_GENERATE_MIPS needs BIND_RENDER_TARGET and BIND_SHADER_RESOURCE");
    return STATUS_OK;
}

static enum status samples_check(const struct device *device, const struct traits *traits,
                                 const struct format *format, bool has_data)
{
    const UINT count = traits->samples.Count, quality = traits->samples.Quality;

    REQUIRE(format_takes_samples(device, format, count), "%s cannot have a sample count of %u",
            format->name, count);
    REQUIRE(quality == 0 || (count > 1 && quality >= (UINT)D3D11_CENTER_MULTISAMPLE_PATTERN),
            "the sample quality is %u, but the device has only quality 0", quality);
    REQUIRE(count == 1 ||
                (traits->levels == 1 && traits->usage == D3D11_USAGE_DEFAULT && !has_data),
            "a multisampled texture must be USAGE_DEFAULT, with one level and no initial data");
    REQUIRE(count == 1 || !(traits->bind & D3D11_BIND_UNORDERED_ACCESS ||
                            traits->misc & D3D11_RESOURCE_MISC_TEXTURECUBE),
            "a multisampled texture can be neither a cube nor bound for unordered access");
    return STATUS_OK;
}

enum status traits_check(const struct device *device, struct traits *traits, bool has_data)
{
    const struct format *format;

    if (traits->levels == 0)
        traits->levels = resource_full_chain(traits->width, traits->height, traits->depth);
    TRY(flags_check(device, traits));
    if (traits->kind == RESOURCE_BUFFER) {
        TRY(buffer_check(traits));
    } else {
        TRY(format_find(traits->format, &format));
        TRY(extent_check(device, traits, format));
        TRY(format_check(device, traits, format));
        TRY(samples_check(device, traits, format, has_data));
    }
    return usage_check(device, traits, has_data);
}
