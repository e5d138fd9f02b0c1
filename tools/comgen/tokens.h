/* Splits C source into words and punctuation. */
#pragma once

#include "stop.h"

#include <stdbool.h>
#include <stddef.h>

struct token {
    const char *start;
    size_t length; /* 0 ends a list */
};

struct source {
    char *text;
    struct token *tokens;
};

/* Joins the files and drops their comments. */
struct source source_read(char *const *paths, size_t path_count);
/* The same for the Direct3D headers in a directory, which becomes the current one. */
struct source source_read_directory(const char *directory);
void source_free(struct source *source);

bool token_is(const struct token *token, const char *text);
bool token_is_word(const struct token *token);
/* Whether the tokens from here on spell `words`, which ends in NULL. */
bool tokens_match(const struct token *token, const char *const *words);
/* Writes [first, end) as a person would space it. */
void tokens_spell(const struct token *first, const struct token *end, char *text, size_t size);
