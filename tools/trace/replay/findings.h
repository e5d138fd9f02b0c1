/* The findings that a back end reports, and those that the trace says it will. */
#pragma once

#include "replay/state.h"

void findings_expect(const struct trace_statement *statement);
/* Those noted since the last time, in the arena. */
struct replay_finding *findings_take(void);
/* Reports the ones that were expected and did not come. */
void findings_conclude(bool is_complete);
