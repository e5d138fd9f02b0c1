/* What the simulated driver can do with each format. */
#pragma once

#include "d3d9/result.h"

/* The format's name, or a phrase for a code that has none. */
const char *format9_name(D3DFORMAT code);

bool format9_is_color(const struct format *format);
bool format9_has_stencil(const struct format *format);

/* Each gives D3DERR_NOTAVAILABLE for what cannot be done. The first may give D3DOK_NOAUTOGEN. */
HRESULT format9_check_use(D3DFORMAT code, D3DRESOURCETYPE type, DWORD usage);
HRESULT format9_check_multisampling(D3DFORMAT code, D3DMULTISAMPLE_TYPE type);
HRESULT format9_check_conversion(D3DFORMAT from, D3DFORMAT to);

HRESULT format9_check_indices(D3DFORMAT code);

DWORD multisampling9_quality_levels(D3DMULTISAMPLE_TYPE type);
uint32_t multisampling9_samples(D3DMULTISAMPLE_TYPE type, DWORD quality);
