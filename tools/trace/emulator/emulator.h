/* Replays a trace on the emulator that this process is linked with. */
#pragma once

#include "replay/replay.h"

/* Keeps a trace to its own memory and away from files. */
extern const struct replay_backend emulator_backend;

/*
 * replay_run on that back end, or on the one in `settings` that is built on it.
 * `options` win over the trace's, and may be NULL. The process then no longer looks for leaks at
 * its end, since a trace says when to.
 */
bool emulator_replay(struct replay_settings settings, const char *options,
                     struct replay_totals *totals);
