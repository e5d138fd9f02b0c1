/* The back buffers that presentation parameters ask for. */
#pragma once

#include "d3d9/surface.h"

struct back_buffers9 {
    D3DPRESENT_PARAMETERS parameters; /* with nothing left to a default */
    D3DDISPLAYMODE mode;
    struct com_object *back[D3DPRESENT_BACK_BUFFERS_MAX_EX]; /* held */
};

HRESULT back_buffers9_create(struct device9 *device, const D3DPRESENT_PARAMETERS *asked,
                             struct back_buffers9 *buffers);
/* One that the program still references becomes an ordinary render target. */
void back_buffers9_drop(struct back_buffers9 *buffers);

/* Fails if GDI could not draw dialog boxes over such a full-screen swap chain. */
HRESULT back_buffers9_check_dialogs(const D3DPRESENT_PARAMETERS *parameters);

/* That of a back buffer. */
struct recipe9 recipe9_from_presentation(const D3DPRESENT_PARAMETERS *complete);
