/* Between wide strings and narrow ones. Both conversions cut what does not fit, and take NULL. */
#pragma once

#include <limits.h>
#include <wchar.h>

struct narrow_text {
    char text[PATH_MAX];
};

struct wide_text {
    wchar_t text[PATH_MAX];
};

/* UTF-8, whatever the locale. */
struct narrow_text narrow_from_wide(const wchar_t *wide);
/* One character a byte, as in a Western code page. */
struct wide_text wide_from_narrow(const char *narrow);

/* The result lasts to the end of the statement. NULL stays NULL. */
#define NARROW(wide) ((wide) ? narrow_from_wide(wide).text : NULL)
