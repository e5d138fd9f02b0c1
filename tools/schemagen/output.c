#include "output.h"

#include "comgen/tokens.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <uthash.h>

struct entry {
    void *value;
    UT_hash_handle hh;
};

struct block {
    struct block *next;
    max_align_t bytes[];
};

static struct block *blocks;
static struct entry *definitions;
static FILE *file;

void *allocate(size_t size)
{
    struct block *block = calloc(1, sizeof *block + size);

    if (!block)
        stop("out of memory");
    block->next = blocks;
    blocks = block;
    return block->bytes;
}

const char *format(const char *pattern, ...)
{
    va_list arguments;

    va_start(arguments, pattern);
    const size_t size = (size_t)vsnprintf(NULL, 0, pattern, arguments) + 1;
    va_end(arguments);

    char *text = allocate(size);
    va_start(arguments, pattern);
    vsnprintf(text, size, pattern, arguments);
    va_end(arguments);
    return text;
}

void output_open(const char *path)
{
    if (!(file = fopen(path, "w")))
        stop("cannot write %s: %s", path, strerror(errno));
    output_print("/* Written by schemagen. Do not edit. */\n#include \"format/counts.h\"\n"
                 "#include \"format/schema.h\"\n\n");
}

void output_print(const char *pattern, ...)
{
    va_list arguments;

    va_start(arguments, pattern);
    vfprintf(file, pattern, arguments);
    va_end(arguments);
}

void output_close(void)
{
    if (fclose(file) != 0)
        stop("cannot write the schema: %s", strerror(errno));
}

const char *output_define(const char *head, const char *tail)
{
    const char *key = format("%s %s", head, tail);
    const char *name = table_find(definitions, key, strlen(key));

    if (name)
        return name;
    name = format("d%u", HASH_COUNT(definitions));
    table_add(&definitions, key, (void *)name);
    output_print("static %s %s%s\n", head, name, tail);
    return name;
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
