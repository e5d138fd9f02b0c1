/* The file as lines, and errors that point into them. */
#include "reader/state.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>

enum { READ_SIZE = 1 << 16, BUFFER_SIZE = TRACE_LONGEST_LINE + 2 * READ_SIZE };

struct trace_reader *trace_reader_open(const char *path)
{
    struct stat facts;

    if (stat(path, &facts) != 0)
        return NULL;
    errno = EISDIR;

    gzFile file = S_ISDIR(facts.st_mode) ? NULL : gzopen(path, "rbe");
    if (!file)
        return NULL;

    struct trace_reader *reader = trace_needed(calloc(1, sizeof *reader));
    reader->path = trace_needed(strdup(path));
    reader->file = file;
    reader->file_size = S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0;
    reader->buffer = reader->unread = reader->filled = trace_needed(malloc(BUFFER_SIZE));
    gzbuffer(file, READ_SIZE / 2);
    return reader;
}

void trace_reader_close(struct trace_reader *reader)
{
    struct symbol *symbol = reader->symbols;

    HASH_CLEAR(hh, reader->symbols);
    for (struct symbol *next; symbol; symbol = next) {
        next = symbol->hh.next;
        free(symbol);
    }
    gzclose(reader->file);
    trace_arena_free(&reader->arena);
    free(reader->data);
    free(reader->buffer);
    free(reader->path);
    free(reader);
}

const char *trace_reader_path(const struct trace_reader *reader)
{
    return reader->path;
}

double trace_reader_progress(const struct trace_reader *reader)
{
    return reader->file_size ? (double)gzoffset(reader->file) / (double)reader->file_size : 0;
}

const char *trace_reader_error(const struct trace_reader *reader)
{
    return reader->error[0] ? reader->error : NULL;
}

__attribute__((format(printf, 4, 0))) static void error_set(struct trace_reader *reader,
                                                            uint64_t line, size_t column,
                                                            const char *format, va_list arguments)
{
    if (reader->error[0])
        return;

    const int length = snprintf(reader->error, ERROR_SIZE, "%.4000s:%" PRIu64 ":%u: ", reader->path,
                                max_u64(line, 1), (unsigned)max_u64(column, 1));
    vsnprintf(reader->error + length, (size_t)(ERROR_SIZE - length), format, arguments);
}

void trace_reader_refuse(struct trace_reader *reader, uint32_t column, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    error_set(reader, reader->statement.line, column, format, arguments);
    va_end(arguments);
}

void syntax_fail(struct trace_reader *reader, const char *where, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    error_set(reader, reader->line_number, where ? (size_t)(where - reader->line) + 1 : 0, format,
              arguments);
    va_end(arguments);
    longjmp(reader->escape, 1);
}

static void buffer_fill(struct trace_reader *reader)
{
    const size_t kept = (size_t)(reader->filled - reader->unread);
    int code;

    memmove(reader->buffer, reader->unread, kept);
    reader->unread = reader->buffer;
    reader->filled = reader->buffer + kept;

    const int size = gzread(reader->file, reader->filled, READ_SIZE);
    if (size > 0) {
        reader->filled += size;
        return;
    }
    reader->is_at_end = true;

    /* A recording that crashed has whole lines, but no end to its compressed stream. */
    const char *cause = strrchr(gzerror(reader->file, &code), ':');
    if (size < 0 || (code == Z_BUF_ERROR && kept > 0))
        syntax_fail(reader, NULL, "the file cannot be read any further%s", cause ? cause : "");
}

static char *first_line_check(struct trace_reader *reader, char *line)
{
    if (strncmp(line, "\xff\xfe", 2) == 0 || strncmp(line, "\xfe\xff", 2) == 0)
        syntax_fail(reader, NULL, "the file is in UTF-16; save it as UTF-8");
    if (strchr(line, '\r'))
        syntax_fail(reader, NULL, "the lines end in a bare CR; save the file with LF or CRLF");
    return strncmp(line, "\xef\xbb\xbf", 3) == 0 ? line + 3 : line;
}

char *line_read(struct trace_reader *reader)
{
    size_t searched = 0;
    char *end;

    reader->line_number++;
    while (!(end = memchr(reader->unread + searched, '\n',
                          (size_t)(reader->filled - reader->unread) - searched))) {
        searched = (size_t)(reader->filled - reader->unread);
        if (reader->is_at_end || searched > TRACE_LONGEST_LINE)
            break;
        buffer_fill(reader);
    }
    if (!end && searched == 0) {
        reader->line_number--;
        return NULL;
    }

    char *line = reader->unread;
    reader->unread = end ? end + 1 : (end = reader->filled);
    while (end > line && (end[-1] == ' ' || end[-1] == '\t' || end[-1] == '\r') &&
           reader->unread - line <= TRACE_LONGEST_LINE + 2)
        end--;
    *end = '\0';
    if (end - line > TRACE_LONGEST_LINE)
        syntax_fail(reader, NULL, "the line is longer than the limit of %d bytes",
                    TRACE_LONGEST_LINE);
    if (reader->line_number == 1)
        line = first_line_check(reader, line);
    reader->line = reader->at = line;
    if (line + strlen(line) != end)
        syntax_fail(reader, line + strlen(line), "the line holds a NUL byte, so it is not text");
    return line;
}
