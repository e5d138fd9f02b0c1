#include "common/text.h"

#include "common/array.h"
#include "format/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *memory_keep(void *memory)
{
    /* Listed so that leak checkers see that they are kept on purpose. */
    static void **kept;
    static size_t count, capacity;

    ARRAY_REACH(kept, capacity, count);
    return kept[count++] = trace_needed(memory);
}

char *text_format(const char *format, ...)
{
    va_list arguments;
    char *text;

    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return memory_keep(length < 0 ? NULL : text);
}

char *text_copy(const char *start, size_t length)
{
    return memory_keep(strndup(start, length));
}

char *text_replace(const char *text, char old, const char *replacement)
{
    struct trace_text result = {0};

    for (; *text; text++)
        trace_text_add(&result, *text == old ? replacement : (const char[]){*text, '\0'});
    trace_text_take(&result);
    return memory_keep(result.bytes);
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

void words_add(struct words *words, const char *word)
{
    if (words->count + 1 >= words->capacity) {
        words->capacity = words->capacity * 2 + 16;
        const char **items = memory_keep(calloc(words->capacity, sizeof *items));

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
