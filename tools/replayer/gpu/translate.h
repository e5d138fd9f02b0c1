/* CUDA's Direct3D calls, which Linux lacks, carried out through the graphics calls. */
#pragma once

#include "replay/replay.h"

/* False if it is no such call. Otherwise it has been stood in for, or declined with an excuse. */
bool call_translate(const struct trace_call *call, void *const *arguments,
                    enum replay_outcome *outcome);
