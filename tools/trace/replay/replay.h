/*
 * Runs a trace on a back end and compares what happens with what the trace expects. It uses
 * public APIs only, and builds on Linux and under MinGW. A process runs one replay at a time.
 */
#pragma once

#include "replay/settings.h"

/*
 * False if the trace is at fault, as trace_reader_error then explains. The modules and host memory
 * that the back end has kept last until the next replay, so reset the back end before that.
 */
bool replay_run(const struct replay_settings *settings, struct replay_totals *totals);
