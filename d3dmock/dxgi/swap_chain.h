/* Swap chains. A chain's parent is its device, and it is the parent of its buffers. */
#pragma once

#include "com/com.h"

struct swap_chain_request {
    DXGI_SWAP_CHAIN_DESC1 desc;
    DXGI_SWAP_CHAIN_FULLSCREEN_DESC screen;
    HWND window;
    struct com_object *only_output; /* or NULL */
};

HRESULT swap_chain_create(struct com_object *factory, struct com_object *device,
                          const DXGI_SWAP_CHAIN_DESC *desc, IDXGISwapChain **pointer);
HRESULT swap_chain_create_1(struct com_object *factory, struct com_object *device,
                            const struct swap_chain_request *request, void **pointer);
