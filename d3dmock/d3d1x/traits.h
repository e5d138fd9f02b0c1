/* A resource's description in one form, and its flags as the other interfaces number them. */
#pragma once

#include "com/directx.h"
#include "resource/resource.h"

/* All four kinds of description in one. The flags are numbered as in Direct3D 11. */
struct traits {
    enum resource_kind kind;
    UINT width, height, depth, layers, levels;
    DXGI_FORMAT format;
    DXGI_SAMPLE_DESC samples;
    D3D11_USAGE usage;
    UINT bind, cpu_access, misc, stride;
};

enum {
    BIND_OUTPUTS = D3D11_BIND_RENDER_TARGET | D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_STREAM_OUTPUT |
                   D3D11_BIND_UNORDERED_ACCESS,
    MISC_SHARING = D3D11_RESOURCE_MISC_SHARED | D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX,
    CUBE_FACES = 6,
};

UINT misc_from_10(UINT misc);
UINT misc_to_10(UINT misc);
UINT binds_from_usage(DXGI_USAGE usage);
DXGI_USAGE usage_from_binds(UINT binds);

/* Such as "BIND_RENDER_TARGET", for the lowest flag that is set. */
const char *bind_flag_name(UINT flags);
