#include "win32/wide.h"

#include "base/util.h"

#include <string.h>

enum { LONGEST_UTF8 = 4, LAST_CODE_POINT = 0x10ffff };

static size_t utf8_write(uint32_t code, char *bytes)
{
    static const uint8_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    const size_t last = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

    for (size_t i = last; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(lead[last] | code);
    return last + 1;
}

/* Returns what did not fit. */
static const wchar_t *narrow_fill(struct narrow_text *narrow, const wchar_t *wide)
{
    size_t length = 0;

    for (; wide && *wide && length + LONGEST_UTF8 < sizeof narrow->text; wide++) {
        const uint32_t code = (uint32_t)*wide;

        length += utf8_write(code <= LAST_CODE_POINT ? code : '?', narrow->text + length);
    }
    narrow->text[length] = '\0';
    return wide;
}

struct narrow_text narrow_from_wide(const wchar_t *wide)
{
    struct narrow_text narrow;

    narrow_fill(&narrow, wide);
    return narrow;
}

struct narrow_text path_from_wide(const wchar_t *wide)
{
    struct narrow_text path = narrow_from_wide(wide);

    for (char *mark = path.text; (mark = strchr(mark, '\\'));)
        *mark = '/';
    return path;
}

void wide_print(FILE *file, const wchar_t *wide)
{
    struct narrow_text piece;

    while (wide && *wide) {
        wide = narrow_fill(&piece, wide);
        fputs(piece.text, file);
    }
}

/* Returns the bytes read. One that starts no UTF-8 character stands for itself, as in Latin-1. */
static size_t utf8_read(const unsigned char *bytes, wchar_t *character)
{
    const size_t length = (size_t)1 + (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & 0x7fu >> length;
    char again[LONGEST_UTF8];
    size_t count = 1;

    for (; count < length && (bytes[count] & 0xc0) == 0x80; count++)
        code = code << 6 | (bytes[count] & 0x3f);

    const bool is_utf8 = count == length && code <= LAST_CODE_POINT &&
                         utf8_write(code, again) == length && again[0] == (char)bytes[0];
    *character = is_utf8 ? (wchar_t)code : bytes[0];
    return is_utf8 ? length : 1;
}

void wide_fill(wchar_t *wide, size_t size, const char *narrow)
{
    size_t length = 0;

    while (narrow && *narrow && length + 1 < size)
        narrow += utf8_read((const unsigned char *)narrow, &wide[length++]);
    wide[length] = L'\0';
}
