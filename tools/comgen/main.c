/* Generates one room's COM thunks at build time. d3dmock/com/com.h explains how they are used. */
#include "emit.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    ARGUMENT_PREPROCESSED = 1,
    ARGUMENT_HEADERS,
    ARGUMENT_OUTPUT,
    ARGUMENT_ROOM,
    ARGUMENT_NAMES
};

static FILE *output_open(char **argv, const char *extension)
{
    char *path;

    if (asprintf(&path, "%s/%s.%s", argv[ARGUMENT_OUTPUT], argv[ARGUMENT_ROOM], extension) < 0)
        stop("out of memory");

    FILE *file = fopen(path, "w");
    if (!file)
        stop("cannot write %s: %s", path, strerror(errno));
    free(path);
    return file;
}

int main(int argc, char **argv)
{
    static struct interface interface;
    static struct signature function;
    struct headers headers;
    struct output output;
    int next = ARGUMENT_NAMES;

    if (argc < ARGUMENT_NAMES)
        stop("usage: comgen PREPROCESSED HEADER_DIR OUTPUT_DIR ROOM INTERFACE... -- FUNCTION...");
    headers.preprocessed = source_read(&argv[ARGUMENT_PREPROCESSED], 1);
    output = (struct output){output_open(argv, "h"), output_open(argv, "c")};
    headers.original = source_read_directory(argv[ARGUMENT_HEADERS]);

    emit_opening(&output, argv[ARGUMENT_ROOM]);
    for (; next < argc && strcmp(argv[next], "--") != 0; next++) {
        interface_parse(&headers, argv[next], &interface);
        emit_interface(&output, &interface);
    }
    while (++next < argc) {
        function_parse(&headers, argv[next], &function);
        emit_function(&output, &function);
    }

    if (fclose(output.header) != 0 || fclose(output.source) != 0)
        stop("cannot write to %s: %s", argv[ARGUMENT_OUTPUT], strerror(errno));
    source_free(&headers.preprocessed);
    source_free(&headers.original);
    return EXIT_SUCCESS;
}
