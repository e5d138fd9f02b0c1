/* A whole call as a statement. */
#pragma once

#include "record/state.h"

/* Fills in the statement, and writes those that must come before it. */
void arguments_capture(struct recorded_call *call, struct trace_statement *statement,
                       const void *result);
