/* Every Direct3D declaration that the mock serves. */
#pragma once

#include <d3d10_1.h>
#include <d3d11_4.h>
#include <d3d9.h>
#include <d3dcompiler.h>
#include <dxgi1_6.h>
#include <dxgidebug.h>
