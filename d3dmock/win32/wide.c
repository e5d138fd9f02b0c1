#include "win32/wide.h"

#include "base/util.h"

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

struct narrow_text narrow_from_wide(const wchar_t *wide)
{
    struct narrow_text narrow;
    size_t length = 0;

    for (; wide && *wide && length + LONGEST_UTF8 < sizeof narrow.text; wide++) {
        const uint32_t code = (uint32_t)*wide;

        length += utf8_write(code <= LAST_CODE_POINT ? code : '?', narrow.text + length);
    }
    narrow.text[length] = '\0';
    return narrow;
}

struct wide_text wide_from_narrow(const char *narrow)
{
    struct wide_text wide;
    size_t length = 0;

    for (; narrow && narrow[length] && length + 1 < ARRAY_SIZE(wide.text); length++)
        wide.text[length] = (unsigned char)narrow[length];
    wide.text[length] = L'\0';
    return wide;
}
