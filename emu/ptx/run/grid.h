/* Cuts a grid into items, and tells each lane which thread it is. */
#pragma once

#include "ptx/run/worker.h"

void tiling_choose(struct run *run);
/* Fills the special registers that stay the same for a whole launch, or for one item. */
void grid_prepare_batch(const struct run *run, struct batch *batch, u32 index);
void grid_start_item(struct worker *worker);
