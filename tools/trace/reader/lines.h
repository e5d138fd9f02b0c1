/* The file as lines. */
#pragma once

#include "reader/state.h"

/* False, with errno set, if the file cannot be opened. */
bool lines_open(struct trace_reader *reader, const char *path);
void lines_close(struct trace_reader *reader);
/* Gives the next line, with no line end and no spaces at its end. NULL at the end of the file. */
char *line_read(struct trace_reader *reader);
