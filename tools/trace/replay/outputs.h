/* Compares a call's outputs with the statement, and gives names their values. */
#pragma once

#include "replay/state.h"

/* Compares and binds. With a writer, it also puts what it saw into the statement. */
void outputs_take(struct trace_statement *statement, void *const *arguments, const void *result);
