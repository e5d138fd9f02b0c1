#include "tokens.h"

#include <ctype.h>
#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *files_join(char *const *paths, size_t path_count)
{
    char *text, block[BUFSIZ];
    size_t size, length;
    FILE *joined = open_memstream(&text, &size);

    for (size_t i = 0; joined && i < path_count; i++) {
        FILE *file = fopen(paths[i], "r");

        while (file && (length = fread(block, 1, sizeof block, file)))
            fwrite(block, 1, length, joined);
        if (!file || ferror(file))
            stop("cannot read %s: %s", paths[i], strerror(errno));
        fclose(file);
    }
    if (!joined || fclose(joined) != 0)
        stop("out of memory");
    return text;
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static const char *skip_past(const char *text, const char *end)
{
    const char *found = strstr(text, end);

    return found ? found + strlen(end) : text + strlen(text);
}

static struct token token_next(const char *text)
{
    size_t length = 0;

    for (;;) {
        if (isspace((unsigned char)*text))
            text++;
        else if (text[0] == '/' && text[1] == '*')
            text = skip_past(text + 2, "*/");
        else if ((text[0] == '/' && text[1] == '/') || text[0] == '#')
            text = skip_past(text, "\n");
        else
            break;
    }
    while (is_word_character(text[length]))
        length++;
    return (struct token){text, length ? length : *text != '\0'};
}

struct source source_read(char *const *paths, size_t path_count)
{
    struct source source = {.text = files_join(paths, path_count)};
    struct token *token = calloc(strlen(source.text) + 1, sizeof *token);

    if (!token)
        stop("out of memory");
    source.tokens = token;
    for (*token = token_next(source.text); token->length; token++)
        token[1] = token_next(token->start + token->length);
    return source;
}

struct source source_read_directory(const char *directory)
{
    struct source source;
    glob_t found;

    if (chdir(directory) != 0 || glob("d*.h", 0, NULL, &found) != 0)
        stop("there are no Direct3D headers in %s", directory);
    source = source_read(found.gl_pathv, found.gl_pathc);
    globfree(&found);
    return source;
}

void source_free(struct source *source)
{
    free(source->tokens);
    free(source->text);
}

bool token_is(const struct token *token, const char *text)
{
    return token->length && token->start[0] == text[0] && strlen(text) == token->length &&
           memcmp(token->start, text, token->length) == 0;
}

bool token_is_word(const struct token *token)
{
    return is_word_character(token->start[0]);
}

bool tokens_match(const struct token *token, const char *const *words)
{
    while (*words && token_is(token++, *words))
        words++;
    return !*words;
}

void tokens_spell(const struct token *first, const struct token *end, char *text, size_t size)
{
    size_t used = 0;

    *text = '\0';
    for (const struct token *token = first; token < end; token++) {
        const bool is_spaced = token > first && token_is_word(token - 1) &&
                               (token_is_word(token) || token_is(token, "*"));

        used += (size_t)snprintf(text + used, size - used, "%s%.*s", is_spaced ? " " : "",
                                 (int)token->length, token->start);
        if (used >= size)
            stop("a declaration is too long: %s...", text);
    }
}
