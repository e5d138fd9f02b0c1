/* Counts the threads that reach barriers, and opens them. */
#pragma once

#include "ptx/run/worker.h"

/* Whether it had all its threads, which may then go on. */
bool barrier_try_open(struct worker *worker, u32 id);
/* Ends the launch, at the barrier where the first threads of `batch` wait. */
void barrier_report_deadlock(struct worker *worker, struct batch *batch);
