/* Floating-point patterns. Only fusing changes a result, and there the GPU does the same. */
#pragma once

#include "ptx/compile/optimizer.h"

void simplify_float(struct optimizer *optimizer, struct op *op);
