/* What differs between Linux and Windows: gpu/ and windows/ each have a system.c. */
#pragma once

#include "format/schema.h"

#include <stdlib.h>

/* NULL if it is not there. */
void *library_open(const char *name);
trace_function library_symbol(void *library, const char *symbol);

/* Where a CUDA toolkit is unless CUDA_PATH says otherwise, and its libNVVM from there. */
extern const char usual_toolkit[], toolkit_nvvm[];

static inline const char *toolkit_directory(void)
{
    const char *chosen = getenv("CUDA_PATH");

    return chosen ? chosen : usual_toolkit;
}

/* Renames over a file that exists. False, with errno set, if it cannot. */
bool file_replace(const char *from, const char *to);
