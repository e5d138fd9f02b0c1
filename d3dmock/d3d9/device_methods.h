/* Declares the rows of the device's table of slots. */
#pragma once

#include "d3d9/device.h"

#define METHOD(name) __typeof__(*((struct IDirect3DDevice9Ex_methods *)NULL)->name) device9_##name;
#include "d3d9/device_methods.def"
#undef METHOD
