#include "store.h"

#include "comgen/tokens.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <uthash.h>

struct entry {
    void *value;
    UT_hash_handle hh;
};

/* Nothing is freed. This list is what tells LeakSanitizer so. */
static struct kept {
    struct kept *next;
    void *memory;
} * all_kept;

static void *keep(void *memory)
{
    struct kept *kept = malloc(sizeof *kept);

    if (!kept || !memory)
        stop("out of memory");
    *kept = (struct kept){all_kept, memory};
    all_kept = kept;
    return memory;
}

void *allocate(size_t size)
{
    return keep(calloc(1, size));
}

char *format(const char *pattern, ...)
{
    va_list arguments;
    char *text;

    va_start(arguments, pattern);
    const int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    return keep(length < 0 ? NULL : text);
}

void *table_find(struct entry *table, const char *key, size_t length)
{
    struct entry *entry;

    HASH_FIND(hh, table, key, length, entry);
    return entry ? entry->value : NULL;
}

void table_add(struct entry **table, const char *key, void *value)
{
    struct entry *entry = allocate(sizeof *entry);

    entry->value = value;
    HASH_ADD_KEYPTR(hh, *table, key, strlen(key), entry);
}
