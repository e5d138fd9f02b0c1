/* Blocks as arrays. Each has a zero after its bytes, and can be written to, as in a replay. */
#pragma once

#include "export/state.h"

void block_export(const struct trace_statement *statement);
