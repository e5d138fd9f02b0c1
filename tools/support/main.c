/* Prints docs/support.md. */
#include "page.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 3)
        stop("usage: cuemu_support LIBRARY PREPROCESSED_HEADERS");

    struct source headers = source_read(&argv[2], 1);
    printf("# Supported functions and methods\n\n"
           "This page is generated from the library's exports and method tables, by\n"
           "`cmake --build build --target support_page`. A test fails when it is out of date.\n\n");
    functions_print(argv[1], &headers);
    methods_print(&headers);
    source_free(&headers);
    return fflush(stdout) != 0;
}
