/*
 * Checks a state's description, and gives the members that have no effect their usual values, as
 * Direct3D does. States that act alike are then equal byte for byte. `tidy` starts zeroed.
 */
#pragma once

#include "d3d1x/device.h"

enum status blend_tidy(const D3D11_BLEND_DESC1 *desc, D3D11_BLEND_DESC1 *tidy);
enum status depth_state_tidy(const D3D11_DEPTH_STENCIL_DESC *desc, D3D11_DEPTH_STENCIL_DESC *tidy);
enum status rasterizer_tidy(const D3D11_RASTERIZER_DESC1 *desc, D3D11_RASTERIZER_DESC1 *tidy);
enum status sampler_tidy(const D3D11_SAMPLER_DESC *desc, D3D11_SAMPLER_DESC *tidy);
