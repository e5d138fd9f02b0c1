/* Blocks of data and of text. */
#pragma once

#include "reader/state.h"

/* Reads the lines of a block, up to its `end`, into the statement. */
void block_read(struct trace_reader *reader, struct trace_statement *statement);
