#include "reader/state.h"

#include <inttypes.h>
#include <stdio.h>

void reader_note_error(struct trace_reader *reader, uint64_t line, size_t column,
                       const char *format, va_list arguments)
{
    if (reader->error[0])
        return;

    const int length = snprintf(reader->error, ERROR_SIZE, "%.4000s:%" PRIu64 ":%u: ", reader->path,
                                max_u64(line, 1), (unsigned)max_u64(column, 1));
    vsnprintf(reader->error + length, (size_t)(ERROR_SIZE - length), format, arguments);
}

void syntax_fail(struct trace_reader *reader, const char *where, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    reader_note_error(reader, reader->line_number, where ? (size_t)(where - reader->line) + 1 : 0,
                      format, arguments);
    va_end(arguments);
    longjmp(reader->escape, 1);
}
