/* Runs a fuzz target on the files that are named. */
#include "target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    static uint8_t buffer[1 << 20];

    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");

        if (!file)
            return EXIT_FAILURE;
        const size_t size = fread(buffer, 1, sizeof buffer, file);
        uint8_t *exact = malloc(size + !size); /* so that ASan sees a read past the end */

        fclose(file);
        puts(argv[i]);
        LLVMFuzzerTestOneInput(memcpy(exact, buffer, size), size);
        free(exact);
    }
    return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
