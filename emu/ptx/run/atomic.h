/* Atomic operations, in lane order. */
#pragma once

#include "ptx/run/access.h"

/* `plan` is NULL if the lanes have yet to be checked. */
const struct op *atomic_apply(struct batch *batch, const struct op *op, const struct plan *plan);
