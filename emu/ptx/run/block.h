/* Runs the batches of one item in turn, until all have ended. */
#pragma once

#include "ptx/run/worker.h"

void block_run(struct worker *worker);
