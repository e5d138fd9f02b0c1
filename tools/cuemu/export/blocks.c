#include "export/blocks.h"

#include "export/code.h"
#include "export/names.h"

#include <inttypes.h>
#include <string.h>

enum { SHORTEST_RUN = 4, COLUMNS = 88, ALIGNMENT = 16 };

static void text_write(const char *name, const struct trace_content *content)
{
    const uint8_t *end = content->bytes + content->width;

    fprintf(exporter.blocks, "static char %s[] =%s", name, content->width ? "" : " \"\"");
    for (const uint8_t *line = content->bytes, *stop; line < end; line = stop) {
        stop = memchr(line, '\n', (size_t)(end - line));
        stop = stop ? stop + 1 : end;
        fprintf(exporter.blocks, "\n    %s", code_from_bytes(line, (size_t)(stop - line)));
    }
    fputs(";\n\n", exporter.blocks);
}

/* How many of `count` pieces are like the first. */
static size_t run_length(const uint8_t *first, size_t size, size_t count)
{
    size_t length = 1;

    while (length < count && memcmp(first, first + length * size, size) == 0)
        length++;
    return length;
}

static void row_write(const uint8_t *row, size_t count, size_t size, const char *indent)
{
    int column = 0;

    for (size_t x = 0, length; x < count; x += length) {
        uint32_t element = 0;

        length = run_length(row + x * size, size, count - x);
        length = length < SHORTEST_RUN ? 1 : length;
        memcpy(&element, row + x * size, size);
        if (x > 0)
            fprintf(exporter.blocks, ",%s", column > COLUMNS - 12 ? indent : " ");
        column = column > COLUMNS - 12 ? 0 : column + 2;
        if (length > 1)
            column += fprintf(exporter.blocks, "[%zu ... %zu] = ", x, x + length - 1);
        column += fprintf(exporter.blocks, "0x%0*" PRIx32, 2 * (int)size, element);
    }
}

static void rows_write(const char *name, const struct trace_content *content)
{
    const size_t size = content->width % sizeof(uint32_t) == 0 ? sizeof(uint32_t) : 1;
    const size_t count = content->width / size;

    fprintf(exporter.blocks, "static _Alignas(%d) uint%zu_t %s", ALIGNMENT, 8 * size, name);
    if (content->rows == 1) {
        fprintf(exporter.blocks, "[%zu + 1] = {\n    ", count);
        row_write(content->bytes, count, size, "\n    ");
        fputs("\n};\n\n", exporter.blocks);
        return;
    }
    fprintf(exporter.blocks, "[%zu + 1][%zu] = {\n", content->rows, count);
    for (size_t y = 0, length; y < content->rows; y += length) {
        const uint8_t *row = content->bytes + y * content->width;

        length = run_length(row, content->width, content->rows - y);
        if (length > 1)
            fprintf(exporter.blocks, "    [%zu ... %zu] = {", y, y + length - 1);
        else
            fputs("    {", exporter.blocks);
        row_write(row, count, size, "\n     ");
        fputs("},\n", exporter.blocks);
    }
    fputs("};\n\n", exporter.blocks);
}

void block_export(const struct trace_statement *statement)
{
    const struct trace_content *content = &statement->content;
    const char *name = block_name(statement)->name;

    if (statement->comment)
        fprintf(exporter.blocks, "%s\n", code_from_comment(statement->comment));
    (statement->is_text || content->width == 0 ? text_write : rows_write)(name, content);
}
