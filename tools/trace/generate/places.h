/* Copies, fills and kernels, on mapped resources and on CUDA's own memory. */
#pragma once

#include "generate/model.h"

void place_fill(unsigned index);
void places_step(void);
