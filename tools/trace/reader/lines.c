#include "reader/lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* zlib reads twice its buffer's size straight into ours. */
enum { ZLIB_BUFFER_SIZE = 1 << 13, READ_SIZE = 2 * ZLIB_BUFFER_SIZE };

bool lines_open(struct trace_reader *reader, const char *path)
{
    struct stat facts;

    if (stat(path, &facts) != 0)
        return false;
    errno = EISDIR;
    if (S_ISDIR(facts.st_mode) || !(reader->file = gzopen(path, "rbe")))
        return false;
    reader->file_size = S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0;
    gzbuffer(reader->file, ZLIB_BUFFER_SIZE);
    reader->unread = reader->filled = trace_text_room(&reader->buffer, 0);
    return true;
}

void lines_close(struct trace_reader *reader)
{
    gzclose(reader->file);
    free(reader->buffer.bytes);
}

static void buffer_fill(struct trace_reader *reader)
{
    const size_t kept = (size_t)(reader->filled - reader->unread);
    int code;

    memmove(reader->buffer.bytes, reader->unread, kept);
    reader->buffer.length = kept;
    reader->filled = trace_text_room(&reader->buffer, READ_SIZE);
    reader->unread = reader->buffer.bytes;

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
