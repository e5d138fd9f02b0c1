/* Finds the function or method that a statement names, and calls it. */
#pragma once

#include "replay/state.h"

void call_make(const struct trace_statement *statement, void *const *arguments, void *result);
void functions_forget(void);
