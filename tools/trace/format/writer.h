/* Writes a trace file, through zlib if its name ends in .gz. */
#pragma once

#include "format/statement.h"

struct trace_writer;

/* ".gz" or "": how the name of a draft must end to be written as `path` would be. */
const char *trace_compression_suffix(const char *path);

/* Writes the first line. NULL, with errno set, on failure: EEXIST unless it may overwrite. */
struct trace_writer *trace_writer_open(const char *path, bool may_overwrite);
void trace_write(struct trace_writer *writer, const struct trace_statement *statement);
/* Drops what has not gone to the file yet, as it may end in half a line. */
void trace_writer_retract(struct trace_writer *writer);
/* Afterwards the file is readable up to here, whatever becomes of the process. */
bool trace_writer_flush(struct trace_writer *writer);
/* Like a flush, false with errno set if any write has failed: E2BIG for a line past the limit. */
bool trace_writer_close(struct trace_writer *writer);

/* Whether a block of text would give exactly these bytes back. */
bool trace_content_is_text(const struct trace_content *content);
