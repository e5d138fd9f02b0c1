#include "names.h"

#include "tokens.h"

#include <fnmatch.h>
#include <stdio.h>

void names_add(struct name **set, const char *text, size_t length, unsigned marks)
{
    struct name *name;

    HASH_FIND(hh, *set, text, (unsigned)length, name);
    if (!name) {
        name = calloc(1, sizeof *name + length + 1);
        if (name) {
            memcpy(name->text, text, length);
            HASH_ADD(hh, *set, text, (unsigned)length, name);
        }
        if (!name || !HASH_ADDED(name))
            stop("out of memory");
    }
    name->marks |= marks;
}

static int name_compare(const struct name *a, const struct name *b)
{
    return strcmp(a->text, b->text);
}

void names_sort(struct name **set)
{
    HASH_SORT(*set, name_compare);
}

void names_free(struct name **set)
{
    struct name *name = *set;

    HASH_CLEAR(hh, *set);
    while (name) {
        struct name *next = name->hh.next;

        free(name);
        name = next;
    }
}

void names_print(const struct name *set, const char *pattern, unsigned marks, size_t skip)
{
    const char *separator = "";

    for (; set; set = set->hh.next) {
        if (set->marks == marks && fnmatch(pattern, set->text, FNM_EXTMATCH) == 0) {
            printf("%s%s", separator, set->text + skip);
            separator = ", ";
        }
    }
}
