/* The immediate context of Direct3D 11. Its state is the device's. */
#pragma once

#include "com/com.h"

extern const struct com_class context_class;
