/* Generates the schema of traces at build time. tools/trace/format/schema.h says what it holds. */
#include "calls.h"
#include "constants.h"
#include "output.h"
#include "types.h"

#include <stdlib.h>
#include <string.h>

enum {
    ARGUMENT_PREPROCESSED = 1,
    ARGUMENT_HEADERS,
    ARGUMENT_NOTES,
    ARGUMENT_OUTPUT,
    ARGUMENT_NAMES
};

int main(int argc, char **argv)
{
    static struct headers headers;
    int next = ARGUMENT_NAMES;

    if (argc < ARGUMENT_NAMES)
        stop("usage: schemagen PREPROCESSED HEADER_DIR NOTES OUTPUT INTERFACE... -- FUNCTION...");
    notes_read(argv[ARGUMENT_NOTES]);
    output_open(argv[ARGUMENT_OUTPUT]);
    headers.preprocessed = source_read(&argv[ARGUMENT_PREPROCESSED], 1);
    headers.original = source_read_directory(argv[ARGUMENT_HEADERS]);

    const struct declarations declarations = declarations_parse(&headers.preprocessed);
    types_start(&headers);
    constants_start(&declarations);
    calls_add_rows(declarations.rows);
    for (; next < argc && strcmp(argv[next], "--") != 0; next++)
        calls_add_interface(argv[next]);
    while (++next < argc)
        calls_add_function(argv[next]);
    calls_write();
    guids_write(declarations.guids);
    constants_write();
    notes_check_used();
    output_close();
    return EXIT_SUCCESS;
}
