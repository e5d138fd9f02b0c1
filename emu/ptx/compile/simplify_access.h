/* Moves the arithmetic of an address into its access, which does it once for a whole batch. */
#pragma once

#include "ptx/compile/optimizer.h"

void simplify_access(struct optimizer *optimizer, struct op *op);
void simplify_wide_product(struct optimizer *optimizer, struct op *op);
