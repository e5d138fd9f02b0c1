/* PTX from clang calls __nv_ maths that no driver has. A toolkit's libdevice supplies it. */
#pragma once

#include "replay/replay.h"

/* Completes the PTX, if the call loads some. False, with an excuse, if it cannot be completed. */
bool libdevice_supply(const struct trace_call *call, void *const *arguments);
