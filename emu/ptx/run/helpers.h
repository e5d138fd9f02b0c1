/* Starts the other workers once a launch has shown itself long enough to repay waking them. */
#pragma once

#include "ptx/run/worker.h"

void helpers_start_clock(struct run *run);
void helpers_consider(struct worker *worker);
