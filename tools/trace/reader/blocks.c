#include "reader/blocks.h"

#include "reader/lines.h"
#include "reader/scalars.h"
#include "reader/words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct block {
    struct trace_reader *reader;
    size_t size, capacity;
    size_t comment_bytes; /* which count towards the limit */
    struct trace_row_comment **last_comment;
};

static void limit_check(const struct block *block, uint64_t count, size_t size)
{
    if (size > 0 && count > (TRACE_LARGEST_DATA - block->comment_bytes - block->size) / size)
        syntax_fail(block->reader, NULL, "the block is larger than the limit of %d bytes",
                    TRACE_LARGEST_DATA);
}

/* Where `count` more pieces of `size` bytes go. A NUL will fit after them. */
static uint8_t *block_room(struct block *block, uint64_t count, size_t size)
{
    struct trace_reader *reader = block->reader;

    limit_check(block, count, size);

    const size_t needed = block->size + count * size + 1;
    if (needed > block->capacity) {
        block->capacity = max_u64(needed, min_u64(2 * block->capacity, TRACE_LARGEST_DATA + 1));

        uint8_t *bytes = realloc(reader->data, block->capacity);
        if (!bytes)
            syntax_fail(reader, NULL, "there is no memory for a block of %" PRIu64 " bytes",
                        (uint64_t)needed);
        reader->data = bytes;
    }
    return reader->data + block->size;
}

/* Adds `copies` of the last `size` bytes, doubling what it copies as it goes. */
static void block_repeat(struct block *block, size_t size, uint64_t copies)
{
    uint8_t *first = block_room(block, copies, size) - size;
    const size_t total = size + copies * size;

    for (size_t done = size; done < total; done *= 2)
        memcpy(first + done, first, min_u64(done, total - done));
    block->size += copies * size;
}

static void group_parse(struct block *block)
{
    struct trace_reader *reader = block->reader;
    const char *start = reader->at;
    const size_t digits = strspn(start, "0123456789abcdefABCDEF"), size = digits / 2;

    if (digits == 0)
        syntax_expect(reader, "hexadecimal bytes, repeat or end");
    if (digits % 2)
        syntax_fail(reader, start, "a byte has two digits, and this group has an odd number");

    uint8_t *bytes = block_room(block, 1, size);
    for (size_t i = 0; i < size; i++) {
        const int high = (uint8_t)start[2 * i], low = (uint8_t)start[2 * i + 1];

        bytes[i] = (uint8_t)(((high & 15) + 9 * (high >> 6)) << 4 | ((low & 15) + 9 * (low >> 6)));
    }
    block->size += size;
    reader->at += digits;
    if (!mark_accept(reader, '*'))
        return;

    const uint64_t count = number_parse(reader);
    if (count == 0)
        block->size -= size;
    else
        block_repeat(block, size, count - 1);
}

static void line_require(struct trace_reader *reader, const struct trace_statement *statement)
{
    if (!line_read(reader))
        syntax_fail(reader, NULL, "the block '%s' from line %" PRIu64 " has no 'end'",
                    statement->name->text, statement->line);
}

/* Whether only a comment is left, which then goes with that row. */
static bool line_end_accept(struct block *block, size_t row)
{
    struct trace_reader *reader = block->reader;

    if (!line_is_over(reader))
        return false;
    if (!*reader->at)
        return true;

    const size_t length = strlen(reader->at), size = sizeof **block->last_comment + length;
    limit_check(block, 1, size);
    block->comment_bytes += size;

    struct trace_row_comment *comment = trace_allocate(&reader->arena, sizeof *comment);
    *comment =
        (struct trace_row_comment){trace_copy(&reader->arena, reader->at, length), row, NULL};
    *block->last_comment = comment;
    block->last_comment = &comment->next;
    reader->at += length;
    return true;
}

static void line_end_require(struct block *block, size_t row)
{
    if (!line_end_accept(block, row))
        syntax_expect(block->reader, "the end of the line");
}

static void row_parse(struct block *block, const struct trace_statement *statement, size_t row)
{
    struct trace_reader *reader = block->reader;

    while (!line_end_accept(block, row)) {
        if (!mark_accept(reader, '\\')) {
            group_parse(block);
            continue;
        }
        line_end_require(block, row);
        do
            line_require(reader, statement);
        while (line_end_accept(block, row));
    }
}

static void rows_read(struct block *block, struct trace_statement *statement)
{
    struct trace_reader *reader = block->reader;
    size_t width = 0;

    for (;;) {
        const size_t before = block->size, row = width ? before / width : 0;

        line_require(reader, statement);
        if (next_peek(reader) == 'e' && reader->at[1] == 'n' && word_accept(reader, "end"))
            break;
        if (word_accept(reader, "repeat")) {
            if (width == 0)
                syntax_fail(reader, NULL, "there is no row to repeat");
            block_repeat(block, width, number_parse(reader));
            line_end_require(block, row);
            continue;
        }
        row_parse(block, statement, row);
        if (width == 0)
            width = block->size;
        else if (block->size != before && block->size - before != width)
            syntax_fail(reader, NULL,
                        "the row has %" PRIu64 " bytes, but the first has %" PRIu64
                        "; end a line with \\ to go on with its row",
                        (uint64_t)(block->size - before), (uint64_t)width);
    }
    line_end_require(block, width ? block->size / width : 0);
    statement->content.width = width;
}

static void text_read(struct block *block, struct trace_statement *statement)
{
    struct trace_reader *reader = block->reader;

    for (;;) {
        line_require(reader, statement);
        if (next_peek(reader) == 'e' && strcmp(reader->at, "end") == 0)
            break;

        const size_t length = strlen(reader->line);
        uint8_t *bytes = memcpy(block_room(block, 1, length + 1), reader->line, length);
        bytes[length] = '\n';
        block->size += length + 1;
    }
    statement->content.width = block->size;
}

void block_read(struct trace_reader *reader, struct trace_statement *statement)
{
    struct block block = {.reader = reader, .last_comment = &statement->row_comments};
    struct trace_content *content = &statement->content;

    (statement->is_text ? text_read : rows_read)(&block, statement);
    *block_room(&block, 0, 0) = '\0';
    content->bytes = reader->data;
    content->pitch = content->width;
    content->rows = content->width ? block.size / content->width : 1;
}
