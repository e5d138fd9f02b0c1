/* Readies a worker and its batches for a launch. */
#pragma once

#include "ptx/run/worker.h"

/* False if the host has no memory for it. */
bool worker_set_up(struct worker *worker, struct run *run, unsigned number);
