/* Lays a statement's arguments out in memory. Every pointer that a call follows is made here. */
#pragma once

#include "replay/state.h"

/* Fills `arguments` with the address of each. */
void arguments_build(const struct trace_statement *statement, void **arguments);
