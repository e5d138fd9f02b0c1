/* ID3D10Multithread and ID3D11Multithread, which are one interface with two names. */
#pragma once

#include "d3d1x/device.h"

extern const struct ID3D10Multithread_methods multithread10_methods;
extern const struct ID3D11Multithread_methods multithread11_methods;
