#include "output.h"

#include "comgen/tokens.h"
#include "store.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static struct part {
    const char *type, *name;
    struct entry *links; /* by text */
    struct piece {
        const char *text;
        struct piece *next;
    } * first, *last;
    size_t size;
} tables[TABLE_COUNT] =
    {
        [TABLE_FUNCTIONS] = {.type = "const trace_function", .name = "functions"},
        [TABLE_GROUPS] = {.type = "struct trace_constant", .name = "groups"},
        [TABLE_TYPES] = {.type = "struct trace_type", .name = "types"},
        [TABLE_FIELDS] = {.type = "struct trace_field", .name = "fields"},
        [TABLE_CALLS] = {.type = "struct trace_call", .name = "calls"},
        [TABLE_CONSTANTS] = {.type = "struct trace_constant", .name = "constants"},
        [TABLE_GUIDS] = {.type = "struct trace_guid", .name = "guids"},
},
  texts = {.type = "const char", .name = "texts"};

static struct entry *functions;
static FILE *file;

void output_open(const char *path)
{
    if (!(file = fopen(path, "w")))
        stop("cannot write %s: %s", path, strerror(errno));
    fputs("/* Written by schemagen. Do not edit. */\n#include \"format/counts.h\"\n"
          "#include \"format/tables.h\"\n\n",
          file);
}

static void part_write(const struct part *part)
{
    fprintf(file, "static %s %s[] = {\n", part->type, part->name);
    for (const struct piece *piece = part->first; piece; piece = piece->next)
        fputs(piece->text, file);
    fputs("};\n", file);
}

void output_close(void)
{
    part_write(&texts);
    for (const struct part *table = tables; table < tables + TABLE_COUNT; table++)
        part_write(table);
    fputs("const struct trace_tables trace_tables = {\n    .texts = texts,\n", file);
    for (const struct part *table = tables; table < tables + TABLE_COUNT; table++)
        fprintf(file, "    .%s = {%s, ARRAY_SIZE(%s)},\n", table->name, table->name, table->name);
    fputs("};\n", file);
    if (ferror(file) || fclose(file) != 0)
        stop("cannot write the schema: %s", strerror(errno));
}

static const char *part_add(struct part *part, const char *text, size_t size)
{
    char *link = table_find(part->links, text, strlen(text));

    if (link)
        return link;

    struct piece *piece = allocate(sizeof *piece);
    piece->text = text;
    *(part->last ? &part->last->next : &part->first) = piece;
    part->last = piece;
    table_add(&part->links, text, link = format("LINK(%zu)", part->size));
    part->size += size;
    return link;
}

size_t rows_count(const char *rows)
{
    size_t count = 0;

    for (; *rows; rows++)
        count += *rows == '\n';
    return count;
}

const char *output_rows(enum table table, const char *rows)
{
    return part_add(&tables[table], rows, rows_count(rows));
}

const char *output_text(const char *text)
{
    return part_add(&texts, format("\"%s\\0\"\n", text), strlen(text) + 1);
}

const char *output_function(const char *result, const char *rest)
{
    const char *key = format("%s %s", result, rest);
    const char *link = table_find(functions, key, strlen(key));

    if (link)
        return link;

    const char *name = format("function%zu", tables[TABLE_FUNCTIONS].size);
    fprintf(file, "static %s %s%s\n", result, name, rest);
    link = output_rows(TABLE_FUNCTIONS, format("(trace_function)%s,\n", name));
    table_add(&functions, key, (void *)link);
    return link;
}
