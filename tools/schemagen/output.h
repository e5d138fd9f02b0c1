/* The text that the generator builds, and the definitions that it writes once each. */
#pragma once

#include <stddef.h>
#include <stdio.h>

/* Both last until the generator ends. */
void *allocate(size_t size) __attribute__((returns_nonnull));
const char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

void output_open(const char *path);
void output_print(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
void output_close(void);

/* Writes "static HEAD NAME TAIL" unless an equal one has been written, and returns its NAME. */
const char *output_define(const char *head, const char *tail);

/* Looks things up by text. A table starts as NULL. */
struct entry;
void *table_find(struct entry *table, const char *key, size_t length);
void table_add(struct entry **table, const char *key, void *value);
