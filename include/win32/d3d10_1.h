/* mingw-w64's header, and the one function that it leaves out. */
#ifndef CUEMU_D3D10_1_H
#define CUEMU_D3D10_1_H

#include <d3d10_1_mingw.h>

EXTERN_C HRESULT D3D10CreateDeviceAndSwapChain1(IDXGIAdapter *adapter, D3D10_DRIVER_TYPE type,
                                                HMODULE software, UINT flags,
                                                D3D10_FEATURE_LEVEL1 level, UINT sdk_version,
                                                DXGI_SWAP_CHAIN_DESC *description,
                                                IDXGISwapChain **swap_chain,
                                                ID3D10Device1 **device);

#endif
