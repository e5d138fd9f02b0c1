/* The first line is options, and the rest is a suppression file. */
#include "target.h"

#include <cuda_runtime_api.h>
#include <cuemu/cuemu.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Input must not choose a file to read or write. */
static bool names_a_file(const char *text)
{
    static const char *const keys[] = {"call_log", "dump_dir", "record", "sarif", "suppressions"};

    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (strstr(text, keys[i]))
            return true;
    }
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *newline = memchr(data, '\n', size);
    const size_t length = newline ? (size_t)(newline - data) : size;
    char *text = strndup((const char *)data, length), option[64];
    void *pointer;

    run_begin();
    snprintf(option, sizeof option, "suppressions=%s", file_holding(data + length, size - length));
    succeeded(!cuemu_set_options(option));
    if (!names_a_file(text))
        succeeded(!cuemu_set_options(text));
    if (succeeded(cudaMalloc(&pointer, 64)) && succeeded(cudaFree(pointer)))
        succeeded(cudaFree(pointer));
    run_end();
    free(text);
    return 0;
}
