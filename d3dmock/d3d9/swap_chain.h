/* IDirect3DSwapChain9 and IDirect3DSwapChain9Ex. */
#pragma once

#include "d3d9/back_buffers.h"

struct swap_chain9 {
    struct com_object object;
    struct back_buffers9 buffers;
    struct resource *front, *spare; /* made when a Present first has pixels to show */
    struct box shown, shown_at;     /* the part of `front` that is on the screen, and where */
    UINT present_count;
    UINT scan_line; /* at the next look; 0 is the vertical blank */
    LARGE_INTEGER presented_at;
};

extern const struct com_class swap_chain9_class;
/* The device passes its own methods of the same names on to these. */
extern const struct IDirect3DSwapChain9Ex_methods swap_chain9_methods;

/* Takes over `buffers`, and tells the caller, in `asked`, the values that it left to defaults. */
void swap_chain9_adopt(struct swap_chain9 *chain, const struct back_buffers9 *buffers,
                       D3DPRESENT_PARAMETERS *asked);

/* That of a full-screen swap chain on the adapter, or else the desktop's. */
D3DDISPLAYMODE swap_chain9_adapter_mode(UINT adapter);
