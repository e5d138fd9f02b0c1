/* The kernels `mix`, for linear memory, and `stamp`, for surfaces. */
#pragma once

#include "generate/model.h"

/* Names them mixN and stampN in context N, the current one. */
void kernels_load(void);
