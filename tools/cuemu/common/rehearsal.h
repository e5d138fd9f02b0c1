/* Replays that only gather facts, so that their findings are neither printed nor the exit status.
 */
#pragma once

#include "common/jobs.h"
#include "emulator/emulator.h"

/* Replays with the options of the environment over the trace's. */
void trace_rehearse(struct replay_settings settings);

/* Runs `function` as a job with no time limit. What it prints during a rehearsal is held back. */
struct job_result rehearsal_isolate(int (*function)(void *data), void *data);
