#include "win32/format_rewrite.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* A format of either width is rewritten into one of the same width for the C library. */
struct rewrite {
    const void *from;
    void *to;
    bool is_wide;
    size_t read, written;
};

static wchar_t rewrite_peek(const struct rewrite *rewrite, size_t ahead)
{
    const size_t at = rewrite->read + ahead;

    return rewrite->is_wide ? ((const wchar_t *)rewrite->from)[at]
                            : ((const unsigned char *)rewrite->from)[at];
}

static void rewrite_put(struct rewrite *rewrite, wchar_t character)
{
    if (rewrite->is_wide)
        ((wchar_t *)rewrite->to)[rewrite->written++] = character;
    else
        ((char *)rewrite->to)[rewrite->written++] = (char)character;
}

static bool rewrite_skip(struct rewrite *rewrite, const char *text)
{
    size_t length = 0;

    for (; text[length]; length++) {
        if (rewrite_peek(rewrite, length) != text[length])
            return false;
    }
    rewrite->read += length;
    return true;
}

static bool rewrite_is_at(const struct rewrite *rewrite, const wchar_t *characters)
{
    return rewrite_peek(rewrite, 0) && wcschr(characters, rewrite_peek(rewrite, 0));
}

static void rewrite_copy(struct rewrite *rewrite)
{
    rewrite_put(rewrite, rewrite_peek(rewrite, 0));
    rewrite->read++;
}

/* From after the percent sign. `l` on an integer is dropped: LONG and DWORD are ints here. */
static void conversion_rewrite(struct rewrite *rewrite)
{
    while (rewrite_is_at(rewrite, L"-+ #0123456789.*"))
        rewrite_copy(rewrite);

    const bool is_64_bits = rewrite_skip(rewrite, "ll") || rewrite_skip(rewrite, "I64") ||
                            (!rewrite_skip(rewrite, "I32") && rewrite_skip(rewrite, "I"));
    const bool says_wide = rewrite_skip(rewrite, "l") || rewrite_skip(rewrite, "w");
    const bool says_narrow = rewrite_skip(rewrite, "h");

    if (rewrite_is_at(rewrite, L"scSC")) {
        const bool is_other_width = rewrite_is_at(rewrite, L"SC");

        if (says_wide || (!says_narrow && rewrite->is_wide != is_other_width))
            rewrite_put(rewrite, 'l');
        rewrite_put(rewrite, rewrite_is_at(rewrite, L"sS") ? 's' : 'c');
        rewrite->read++;
        return;
    }
    for (int i = 0; is_64_bits && i < 2; i++)
        rewrite_put(rewrite, 'l');
    if (says_narrow)
        rewrite_put(rewrite, 'h');
    if (rewrite_peek(rewrite, 0))
        rewrite_copy(rewrite);
}

/* No conversion grows by as much as its own length. */
void *format_rewrite(const void *format, bool is_wide)
{
    const size_t length = is_wide ? wcslen(format) : strlen(format);
    struct rewrite rewrite = {format, calloc(2 * length + 1, sizeof(wchar_t)), is_wide, 0, 0};

    while (rewrite.to && rewrite_peek(&rewrite, 0)) {
        const bool converts = rewrite_is_at(&rewrite, L"%");

        rewrite_copy(&rewrite);
        if (converts)
            conversion_rewrite(&rewrite);
    }
    return rewrite.to;
}
