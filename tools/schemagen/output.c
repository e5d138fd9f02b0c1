#include "output.h"

#include "comgen/tokens.h"
#include "store.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static struct entry *definitions;
static unsigned definition_count;
static FILE *file;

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
    if (ferror(file) || fclose(file) != 0)
        stop("cannot write the schema: %s", strerror(errno));
}

const char *output_define(const char *head, const char *tail)
{
    const char *key = format("%s %s", head, tail);
    const char *name = table_find(definitions, key, strlen(key));

    if (name)
        return name;
    name = format("d%u", definition_count++);
    table_add(&definitions, key, (void *)name);
    output_print("static %s %s%s\n", head, name, tail);
    return name;
}
