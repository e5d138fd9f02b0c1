/* Sorted sets of names, and how the page prints them. */
#pragma once

#include "base/hash.h"

#include <stdbool.h>

struct name {
    unsigned marks; /* the union of those it was added with */
    UT_hash_handle hh;
    char text[];
};

void names_add(struct name **set, const char *text, size_t length, unsigned marks);
void names_sort(struct name **set);
void names_free(struct name **set);

/* Prints those that match `pattern` and have just `marks`, without their first `skip` letters. */
void names_print(const struct name *set, const char *pattern, unsigned marks, size_t skip);
