/* Memory, text and tables, all of which last until the generator ends. */
#pragma once

#include <stddef.h>

void *allocate(size_t size) __attribute__((returns_nonnull));
char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* Looks things up by text. A table starts as NULL. */
struct entry;
void *table_find(struct entry *table, const char *key, size_t length);
void table_add(struct entry **table, const char *key, void *value);
