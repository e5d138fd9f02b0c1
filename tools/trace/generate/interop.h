/* Registers, maps and queries, in and out of order. */
#pragma once

#include "generate/model.h"

void interop_step(void);
/* Unmaps and unregisters it, in its own context. */
void resource_retire(unsigned index);
