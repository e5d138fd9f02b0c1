#include "text.h"

#include "command.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Chained so that leak checkers see that the blocks are kept on purpose. */
static struct block {
    struct block *next;
    max_align_t bytes[];
} * blocks;

static void *lasting_allocate(size_t size)
{
    struct block *block = calloc(1, sizeof(*block) + size);

    if (!block)
        exit(command_fail("out of memory"));
    block->next = blocks;
    blocks = block;
    return block->bytes;
}

char *text_format(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = lasting_allocate(size);

    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

char *text_copy(const char *start, size_t length)
{
    return memcpy(lasting_allocate(length + 1), start, length);
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

void words_add(struct words *words, const char *word)
{
    if (words->count + 1 >= words->capacity) {
        words->capacity = words->capacity * 2 + 16;
        const char **items = lasting_allocate(words->capacity * sizeof(*items));

        if (words->count)
            memcpy(items, words->items, words->count * sizeof(*items));
        words->items = items;
    }
    words->items[words->count++] = word;
}

void words_add_until_null(struct words *words, const char *const *items)
{
    while (*items)
        words_add(words, *items++);
}

void words_extend(struct words *words, const struct words *more)
{
    if (more->count)
        words_add_until_null(words, more->items);
}

struct words words_from_text(const char *text, const char *separators)
{
    struct words words = {0};
    char *rest = text_copy(text, strlen(text));

    for (const char *word; (word = strsep(&rest, separators));)
        if (*word)
            words_add(&words, word);
    return words;
}

char *text_from_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    struct stat facts;
    char *text = NULL;

    if (file && fstat(fileno(file), &facts) == 0) {
        text = lasting_allocate((size_t)facts.st_size + 1);
        if (fread(text, 1, (size_t)facts.st_size, file) != (size_t)facts.st_size)
            text = NULL;
    }
    if (!text)
        command_fail("cannot read '%s': %s", path, strerror(errno));
    if (file)
        fclose(file);
    return text;
}

bool lines_write(const struct words *lines, const char *path, const char *mode)
{
    FILE *file = strcmp(path, "-") == 0 ? stdout : fopen(path, mode);
    bool written = file != NULL;

    for (size_t i = 0; written && i < lines->count; i++)
        written = fprintf(file, "%s\n", lines->items[i]) >= 0;
    if (file && file != stdout && fclose(file) != 0)
        written = false;
    if (!written)
        command_fail("cannot write '%s': %s", path, strerror(errno));
    return written;
}
