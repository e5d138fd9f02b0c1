/* The modes of the simulated display. Every adapter has the same ones. */
#pragma once

#include "d3d9/result.h"

D3DDISPLAYMODE display9_desktop_mode(void);
UINT display9_mode_count(D3DFORMAT format);
/* `index` is below display9_mode_count. */
D3DDISPLAYMODE display9_mode_at(D3DFORMAT format, UINT index);

/* The display format that shows such a back buffer, or D3DFMT_UNKNOWN if it cannot be one. */
D3DFORMAT display9_format_for(D3DFORMAT back_buffer);
/* The mode that full-screen parameters ask for. */
HRESULT display9_find_mode(const D3DPRESENT_PARAMETERS *parameters, D3DDISPLAYMODE *mode);
/* Fails unless the mode that an Ex method is given agrees with the parameters. */
HRESULT display9_check_ex(const D3DPRESENT_PARAMETERS *parameters, const D3DDISPLAYMODEEX *mode);

/* Either output may be NULL. */
HRESULT display9_give_ex(D3DDISPLAYMODE mode, D3DDISPLAYMODEEX *output,
                         D3DDISPLAYROTATION *rotation);
