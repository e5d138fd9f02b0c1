/*
 * The generated file. Its tables hold each run of rows once, and in the place of a pointer they
 * have a link, as tools/trace/format/tables.h explains.
 */
#pragma once

#include <stddef.h>

enum table {
    TABLE_FUNCTIONS,
    TABLE_GROUPS,
    TABLE_TYPES,
    TABLE_FIELDS,
    TABLE_CALLS,
    TABLE_CONSTANTS,
    TABLE_GUIDS,
    TABLE_COUNT,
};

void output_open(const char *path);
void output_close(void);

/* These give a link to what they have added, or to an equal one that was there. */

/* Each row ends with a line feed. */
const char *output_rows(enum table table, const char *rows);
const char *output_text(const char *text);
/* Writes "static RESULT NAME REST". */
const char *output_function(const char *result, const char *rest);

size_t rows_count(const char *rows);
