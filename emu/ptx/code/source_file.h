/* The files that a module's line information names. */
#pragma once

#include "ptx/code/bits.h"

#include <stdbool.h>
#include <stdlib.h>

struct source_file {
    u32 number;
    const char *path;
    bool is_toolkit_header;
};

static inline int source_file_compare(const void *a, const void *b)
{
    const struct source_file *first = a, *second = b;

    return (first->number > second->number) - (first->number < second->number);
}

/* `files` are sorted. NULL if none has that number. */
static inline const struct source_file *source_file_find(const struct source_file *files, u32 count,
                                                         u32 number)
{
    return count ? bsearch(&(struct source_file){.number = number}, files, count, sizeof *files,
                           source_file_compare)
                 : NULL;
}
