/* The result trace. An old one is replaced only when the new one is whole. */
#pragma once

#include "format/writer.h"

/* Each prints the cause when it fails. */
struct trace_writer *result_file_open(const char *path, bool may_overwrite);
/* A result that is not `is_sound` replaces nothing. */
bool result_file_close(struct trace_writer *writer, bool is_sound);
