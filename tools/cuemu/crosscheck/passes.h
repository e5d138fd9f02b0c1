/* The emulator's two turns at a trace, each in a process of its own. They give an exit status. */
#pragma once

#include "common/output.h"

/* Rewrites the trace with the emulator's results, which tell a back end what is meant to fail. */
int expectations_write(const char *trace, const char *rewritten);
/* Writes a trace's entry of the JSON, with the lines of `source`, and the draft of any `kept`. */
int verdicts_write(const char *source, const char *result, const char *entry,
                   const struct output *kept);
