/* Chooses among the builds of the executor. */
#pragma once

#include "ptx/run/worker.h"

/* Those that this CPU can run, the fastest first, then NULL. */
const struct variant *const *usable_variants(void);
