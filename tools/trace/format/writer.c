#include "format/writer.h"

#include "format/hex.h"
#include "format/print.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#ifdef _WIN32
#define OPEN_FLAGS O_BINARY
#else
#define OPEN_FLAGS O_CLOEXEC
#endif

enum {
    DRAIN_SIZE = 1 << 18,
    BYTES_IN_LINE = 1 << 15,
    WORD = 4,
    GROUP = 32,
    SHORTEST_RUN = 4 * WORD
};

struct trace_writer {
    gzFile file;
    struct trace_text text;
    int error;
};

static void outcome_note(struct trace_writer *writer, bool is_fine)
{
    if (!is_fine && !writer->error)
        writer->error = errno ? errno : EIO;
}

const char *trace_compression_suffix(const char *path)
{
    const char *extension = strrchr(path, '.');

    return extension && strcmp(extension, ".gz") == 0 ? ".gz" : "";
}

struct trace_writer *trace_writer_open(const char *path, bool may_overwrite)
{
    const int flags = O_WRONLY | O_CREAT | OPEN_FLAGS | (may_overwrite ? O_TRUNC : O_EXCL);
    struct trace_writer *writer = calloc(1, sizeof *writer);
    const int descriptor = writer ? open(path, flags, 0666) : -1;

    if (descriptor < 0)
        goto failed;
    writer->file = gzdopen(descriptor, *trace_compression_suffix(path) ? "wb1" : "wbT");
    if (!writer->file) {
        close(descriptor);
        errno = ENOMEM;
        goto failed;
    }
    outcome_note(writer, gzprintf(writer->file, "cuemu-trace %d\n", TRACE_VERSION) > 0);
    return writer;
failed:
    free(writer);
    return NULL;
}

static void writer_drain(struct trace_writer *writer, size_t least)
{
    struct trace_text *text = &writer->text;

    if (text->length < least)
        return;
    outcome_note(writer, gzfwrite(text->bytes, 1, text->length, writer->file) == text->length);
    text->length = 0;
}

/* How many bytes repeat the word at `bytes`. */
static size_t run_length(const uint8_t *bytes, size_t size)
{
    size_t length = WORD;

    while (length + WORD <= size && memcmp(bytes, bytes + length, WORD) == 0)
        length += WORD;
    return length;
}

/* Most of a photograph is whole groups that start no run. Returns how many bytes those were. */
static size_t groups_print(struct trace_text *text, const uint8_t *bytes, size_t size)
{
    char *digits = trace_text_room(text, min_u64(size, BYTES_IN_LINE) / GROUP * (2 * GROUP + 1));
    size_t done = 0;

    for (; done + GROUP <= min_u64(size, BYTES_IN_LINE) &&
           memcmp(bytes + done, bytes + done + WORD, SHORTEST_RUN - WORD) != 0;
         done += GROUP) {
        *digits = ' ';
        trace_hex_encode(digits + 1, bytes + done, GROUP);
        digits += 2 * GROUP + 1;
    }
    text->length = (size_t)(digits - text->bytes);
    return done;
}

static void piece_print(struct trace_text *text, const uint8_t *bytes, size_t size)
{
    const bool is_short = size <= 2 * (size_t)GROUP;

    for (size_t done = 0; done < size;) {
        if (!is_short && (done += groups_print(text, bytes + done, size - done)) == size)
            break;

        const size_t run = run_length(bytes + done, size - done), word = min_u64(WORD, size - done);
        trace_text_add(text, " ");
        trace_print_hex(text, bytes + done, word);
        if (run >= SHORTEST_RUN) {
            trace_text_add(text, "*");
            trace_print_number(text, run / WORD);
        }
        done += run >= SHORTEST_RUN ? run : word;
    }
}

static void row_write(struct trace_writer *writer, const uint8_t *row, size_t width)
{
    for (size_t done = 0; done < width;) {
        const size_t size = max_u64(min_u64(width - done, BYTES_IN_LINE),
                                    min_u64(run_length(row + done, width - done), width - done));

        trace_text_add(&writer->text, "   ");
        piece_print(&writer->text, row + done, size);
        done += size;
        trace_text_add(&writer->text, done < width ? " \\\n" : "\n");
        writer_drain(writer, DRAIN_SIZE);
    }
}

/* Those up to that row's. Returns the next. */
static const struct trace_row_comment *
comments_write(struct trace_writer *writer, const struct trace_row_comment *comment, size_t row)
{
    for (; comment && comment->row <= row; comment = comment->next) {
        trace_text_add(&writer->text, "    ");
        trace_text_add(&writer->text, comment->text);
        trace_text_add(&writer->text, "\n");
    }
    return comment;
}

static void rows_write(struct trace_writer *writer, const struct trace_content *content,
                       const struct trace_row_comment *comment)
{
    for (size_t y = 0; y < content->rows && content->width > 0;) {
        const uint8_t *row = content->bytes + y * content->pitch;
        size_t copies = 0;

        comment = comments_write(writer, comment, y);
        row_write(writer, row, content->width);
        while (++y < (comment ? comment->row : content->rows) &&
               memcmp(row, content->bytes + y * content->pitch, content->width) == 0)
            copies++;
        if (copies > 0) {
            trace_text_add(&writer->text, "    repeat ");
            trace_print_number(&writer->text, copies);
            trace_text_add(&writer->text, "\n");
        }
    }
    comments_write(writer, comment, SIZE_MAX);
}

static void line_end(struct trace_writer *writer, const struct trace_statement *statement)
{
    if (statement->comment) {
        trace_text_add(&writer->text, statement->kind == TRACE_REMARK ? "" : "  ");
        trace_text_add(&writer->text, statement->comment);
    }
    trace_text_add(&writer->text, "\n");
}

static void data_write(struct trace_writer *writer, const struct trace_statement *statement)
{
    const struct trace_content *content = &statement->content;

    trace_text_add(&writer->text, statement->is_text ? "text " : "data ");
    trace_text_add(&writer->text, statement->name->text);
    line_end(writer, statement);
    if (statement->is_text) {
        memcpy(trace_text_room(&writer->text, content->width), content->bytes, content->width);
        writer->text.length += content->width;
    } else {
        rows_write(writer, content, statement->row_comments);
    }
    trace_text_add(&writer->text, "end\n");
}

void trace_write(struct trace_writer *writer, const struct trace_statement *statement)
{
    const size_t start = writer->text.length;

    if (writer->error)
        return;
    if (statement->kind == TRACE_CALL)
        trace_print_call(&writer->text, statement);
    (statement->kind == TRACE_DATA ? data_write : line_end)(writer, statement);
    /* No reader would take it. */
    if (statement->kind != TRACE_DATA && writer->text.length - start > TRACE_LONGEST_LINE + 1) {
        writer->text.length = start;
        writer->error = E2BIG;
    }
    writer_drain(writer, DRAIN_SIZE);
}

void trace_writer_retract(struct trace_writer *writer)
{
    writer->text.length = 0;
}

bool trace_writer_flush(struct trace_writer *writer)
{
    writer_drain(writer, 1);
    outcome_note(writer, gzflush(writer->file, Z_SYNC_FLUSH) == Z_OK);
    errno = writer->error;
    return !writer->error;
}

bool trace_writer_close(struct trace_writer *writer)
{
    writer_drain(writer, 1);
    outcome_note(writer, gzclose(writer->file) == Z_OK);

    const int error = writer->error;
    free(writer->text.bytes);
    free(writer);
    errno = error;
    return !error;
}

static bool line_is_text(const uint8_t *line, size_t length)
{
    size_t indent = 0;

    for (size_t i = 0; i < length; i++) {
        if (line[i] < ' ' && line[i] != '\t')
            return false;
    }
    while (indent < length && line[indent] <= ' ')
        indent++;
    return length < TRACE_LONGEST_LINE && (length == 0 || line[length - 1] > ' ') &&
           (length - indent != 3 || memcmp(line + indent, "end", 3) != 0);
}

bool trace_content_is_text(const struct trace_content *content)
{
    const uint8_t *line = content->bytes, *end = line + content->width;

    for (const uint8_t *stop; line < end && content->rows == 1; line = stop + 1) {
        stop = memchr(line, '\n', (size_t)(end - line));
        if (!stop || !line_is_text(line, (size_t)(stop - line)))
            return false;
    }
    return line == end && content->width > 0;
}
