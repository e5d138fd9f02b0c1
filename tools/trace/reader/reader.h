/* Reads a trace, a statement at a time, and checks it against the schema. */
#pragma once

#include "format/statement.h"

struct trace_reader;

/* The file may be compressed with gzip. NULL, with errno set, if it cannot be opened. */
struct trace_reader *trace_reader_open(const char *path);
void trace_reader_close(struct trace_reader *reader);

/*
 * The statement, which the caller may change, lasts until the next one; names last until the
 * reader is closed. NULL at the end, or once there is an error.
 */
struct trace_statement *trace_read(struct trace_reader *reader);
/* "FILE:LINE:COLUMN: what is wrong", or NULL. */
const char *trace_reader_error(const struct trace_reader *reader);
/* Makes an error of something in the latest statement. A `column` of 0 is the whole line. */
void trace_reader_refuse(struct trace_reader *reader, uint32_t column, const char *format, ...)
    PRINTF_LIKE(3);

/* Hands over the bytes of the latest data, to be freed by the caller. A NUL follows them. */
uint8_t *trace_reader_take_data(struct trace_reader *reader);
/* Where the latest statement's values are. */
struct trace_arena *trace_reader_arena(struct trace_reader *reader);
const char *trace_reader_path(const struct trace_reader *reader);
/* From 0 to 1; 0 if the file's size is not known. */
double trace_reader_progress(const struct trace_reader *reader);
