/* Reading traces, with messages for what goes wrong. */
#pragma once

#include "reader/reader.h"

/* Prints the cause if it gives NULL. */
struct trace_reader *trace_open(const char *path);
/* Prints the reader's error, if it has one, and closes it. Gives an exit status. */
int trace_close(struct trace_reader *reader);

/* Calls `visit` for each value in a call's arguments and result, in the order written. */
void statement_visit(const struct trace_statement *statement,
                     void (*visit)(struct trace_value *value, void *data), void *data);
