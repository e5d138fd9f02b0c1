#include "d3d1x/traits.h"

/* Two flags moved up by four bits between the versions. */
enum {
    MISC_MOVED_10 = D3D10_RESOURCE_MISC_SHARED_KEYEDMUTEX | D3D10_RESOURCE_MISC_GDI_COMPATIBLE,
    MISC_MOVE = 4,
    MISC_KEPT = D3D10_RESOURCE_MISC_GENERATE_MIPS | D3D10_RESOURCE_MISC_SHARED |
                D3D10_RESOURCE_MISC_TEXTURECUBE,
    MISC_UNKNOWN = 1 << 30,
};

static const struct {
    DXGI_USAGE usage;
    UINT bind;
} dxgi_binds[] = {{DXGI_USAGE_SHADER_INPUT, D3D11_BIND_SHADER_RESOURCE},
                  {DXGI_USAGE_RENDER_TARGET_OUTPUT, D3D11_BIND_RENDER_TARGET},
                  {DXGI_USAGE_UNORDERED_ACCESS, D3D11_BIND_UNORDERED_ACCESS}};

UINT misc_from_10(UINT misc)
{
    return (misc & MISC_KEPT) | (misc & MISC_MOVED_10) << MISC_MOVE |
           (misc & ~(UINT)(MISC_KEPT | MISC_MOVED_10) ? MISC_UNKNOWN : 0);
}

UINT misc_to_10(UINT misc)
{
    return (misc & MISC_KEPT) | (misc >> MISC_MOVE & MISC_MOVED_10);
}

UINT binds_from_usage(DXGI_USAGE usage)
{
    UINT binds = 0;

    for (size_t i = 0; i < ARRAY_SIZE(dxgi_binds); i++)
        binds |= usage & dxgi_binds[i].usage ? dxgi_binds[i].bind : 0;
    return binds;
}

DXGI_USAGE usage_from_binds(UINT binds)
{
    DXGI_USAGE usage = 0;

    for (size_t i = 0; i < ARRAY_SIZE(dxgi_binds); i++)
        usage |= binds & dxgi_binds[i].bind ? dxgi_binds[i].usage : 0;
    return usage;
}

const char *bind_flag_name(UINT flags)
{
    static const char *const names[] = {
        "BIND_VERTEX_BUFFER",   "BIND_INDEX_BUFFER",     "BIND_CONSTANT_BUFFER",
        "BIND_SHADER_RESOURCE", "BIND_STREAM_OUTPUT",    "BIND_RENDER_TARGET",
        "BIND_DEPTH_STENCIL",   "BIND_UNORDERED_ACCESS", "an unknown bind flag",
        "BIND_DECODER",         "BIND_VIDEO_ENCODER"};

    return names[__builtin_ctz(flags)];
}
