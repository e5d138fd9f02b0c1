/* Between wide strings and UTF-8, whatever the locale. NULL is taken as empty. */
#pragma once

#include <limits.h>
#include <stdio.h>
#include <wchar.h>

struct narrow_text {
    char text[PATH_MAX];
};

/* For names and paths. It cuts what does not fit. */
struct narrow_text narrow_from_wide(const wchar_t *wide);
/* The result lasts to the end of the statement. NULL stays NULL. */
#define NARROW(wide) ((wide) ? narrow_from_wide(wide).text : NULL)
/* The same, with slashes for backslashes. */
struct narrow_text path_from_wide(const wchar_t *wide);

void wide_print(FILE *file, const wchar_t *wide);
/* Writes at most `size` characters, the closing NUL among them. */
void wide_fill(wchar_t *wide, size_t size, const char *narrow);
