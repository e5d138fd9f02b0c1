#include "ptx/load/usage.h"

#include <ctype.h>
#include <string.h>

enum { MOST_COPIES = 8 };

static bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '%';
}

static bool operands_mention(const char *text, const char *end, const struct token *name)
{
    for (; (text = memmem(text, (size_t)(end - text), name->text, name->length)); text++) {
        if (!is_name_character(text[-1]) && !is_name_character(text[name->length]))
            return true;
    }
    return false;
}

/* Compilers write one instruction in each line. */
bool parameter_is_compared(const struct function *function, const struct token *name)
{
    struct token copies[MOST_COPIES] = {*name};
    size_t count = 1;
    const char *const last = function->body + function->body_length - 1;

    for (const char *line = function->body, *end; line < last; line = end + 1) {
        const char *opcode = line + strspn(line, " \t");
        const bool compares = strncmp(opcode, "setp.", 5) == 0 || strncmp(opcode, "min.", 4) == 0;
        const bool is_copy = strncmp(opcode, "ld.param.", 9) == 0 ||
                             strncmp(opcode, "mov.", 4) == 0 || strncmp(opcode, "cvt.", 4) == 0;

        end = memchr(line, '\n', (size_t)(last - line));
        end = end ? end : last;
        if (!compares && !is_copy)
            continue;

        const char *comma = memchr(line, ',', (size_t)(end - line));
        const char *result = comma ? memchr(line, '%', (size_t)(comma - line)) : NULL;
        size_t source = 0;
        while (result && source < count && !operands_mention(comma, end, &copies[source]))
            source++;
        if (!result || source == count)
            continue;
        if (compares)
            return true;
        if (count < MOST_COPIES)
            copies[count++] = (struct token){.text = result, .length = (u32)(comma - result)};
    }
    return false;
}
