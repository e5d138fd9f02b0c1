/* Replays a trace on the emulator that this process is linked with. */
#pragma once

#include "replay/replay.h"

/*
 * replay_run on that back end, which keeps the trace to its own memory and away from files.
 * `options` win over the trace's, and may be NULL. The process then no longer looks for leaks at
 * its end, since a trace says when to.
 */
bool emulator_replay(struct replay_settings settings, const char *options,
                     struct replay_totals *totals);
