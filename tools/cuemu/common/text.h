/* Strings that last until the command exits. Running out of memory ends it with a message. */
#pragma once

#include "base/util.h"

/* Takes what an allocation gave, and makes it last likewise. */
void *memory_keep(void *memory) __attribute__((returns_nonnull));

char *text_format(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
char *text_copy(const char *start, size_t length) __attribute__((returns_nonnull));
char *text_replace(const char *text, char old, const char *replacement);
bool text_starts_with(const char *text, const char *prefix);

/* Starts zeroed. Once anything is added, `items` ends with NULL, as exec wants. */
struct words {
    const char **items;
    size_t count, capacity;
};

void words_add(struct words *words, const char *word);
/* Adds every argument after the first. */
#define WORDS_ADD(words, ...) words_add_until_null(words, (const char *const[]){__VA_ARGS__, NULL})
void words_add_until_null(struct words *words, const char *const *items);
void words_extend(struct words *words, const struct words *more);
/* The non-empty pieces of `text` between any of `separators`. */
struct words words_from_text(const char *text, const char *separators);
