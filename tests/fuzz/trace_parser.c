/* Reads a trace and writes it again. What is written must be readable, and print the same. */
#include "target.h"

#include "format/print.h"
#include "reader/reader.h"

#include <stdlib.h>
#include <string.h>

/* Prints each call after the blocks that came before it, which it leaves empty. */
static char *trace_reprint(const char *path, bool must_be_sound)
{
    struct trace_reader *reader = trace_reader_open(path);
    struct trace_text text = {0};

    trace_text_add(&text, "cuemu-trace 1\n");
    for (const struct trace_statement *statement; (statement = trace_read(reader));) {
        if (statement->kind == TRACE_CALL) {
            trace_print_call(&text, statement);
            trace_text_add(&text, "\n");
        } else if (statement->kind == TRACE_DATA) {
            trace_text_add(&text, "data ");
            trace_text_add(&text, statement->name->text);
            trace_text_add(&text, "\nend\n");
        }
    }
    if (must_be_sound && trace_reader_error(reader))
        abort();
    trace_reader_close(reader);
    return text.bytes;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *once = trace_reprint(file_holding(data, size), false);
    char *twice = trace_reprint(file_holding((const uint8_t *)once, strlen(once)), true);

    if (strcmp(once, twice) != 0)
        abort();
    free(once);
    free(twice);
    return 0;
}
