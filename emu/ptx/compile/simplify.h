/* Integer and control patterns that compilers emit all the time. */
#pragma once

#include "ptx/compile/optimizer.h"

/* Rewrites an operation into a cheaper one with the same result. */
void simplify(struct optimizer *optimizer, struct op *op);
/* Comes last, as it hides the sums that the others look for. */
void join_operations(struct optimizer *optimizer, struct op *op);
