/* ID3D10Device1 and ID3D11Device1. */
#pragma once

#include "com/com.h"

extern const struct com_class device_class;
