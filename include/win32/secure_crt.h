/* The bounds-checked and underscored functions of Microsoft's C library. */
#ifndef CUEMU_SECURE_CRT_H
#define CUEMU_SECURE_CRT_H

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <wchar.h>

typedef int errno_t;
#define _TRUNCATE ((size_t)-1)
#define STRUNCATE 80

#define _stricmp strcasecmp
#define _strnicmp strncasecmp
#define _wcsicmp wcscasecmp
#define _strdup strdup

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

errno_t memcpy_s(void *target, size_t size, const void *source, size_t count);
errno_t strcpy_s(char *target, size_t size, const char *source);
errno_t wcscpy_s(wchar_t *target, size_t size, const wchar_t *source);
errno_t strncpy_s(char *target, size_t size, const char *source, size_t count);
errno_t wcsncpy_s(wchar_t *target, size_t size, const wchar_t *source, size_t count);
errno_t strcat_s(char *target, size_t size, const char *source);
errno_t wcscat_s(wchar_t *target, size_t size, const wchar_t *source);
errno_t wcstombs_s(size_t *converted, char *target, size_t size, const wchar_t *source,
                   size_t count);
errno_t mbstowcs_s(size_t *converted, wchar_t *target, size_t size, const char *source,
                   size_t count);
errno_t fopen_s(FILE **file, const char *path, const char *mode);

/* Formats mean what they do on Windows: %ld is 32 bits, and in a wide one %s is a wide string. */
int sprintf_s(char *target, size_t size, const char *format, ...);
int swprintf_s(wchar_t *target, size_t size, const wchar_t *format, ...);
int vsprintf_s(char *target, size_t size, const char *format, va_list arguments);
int vswprintf_s(wchar_t *target, size_t size, const wchar_t *format, va_list arguments);
int _snprintf_s(char *target, size_t size, size_t count, const char *format, ...);
int _vsnprintf_s(char *target, size_t size, size_t count, const char *format, va_list arguments);
int _vsnwprintf_s(wchar_t *target, size_t size, size_t count, const wchar_t *format,
                  va_list arguments);
int _snprintf(char *target, size_t size, const char *format, ...);
int _vsnprintf(char *target, size_t size, const char *format, va_list arguments);
int cuemu_sscanf_s(unsigned long_marks, const char *text, const char *format, ...);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

/* %ld fills a LONG or a long, which differ in width here. A bit marks each pointer to a long. */
#ifdef __cplusplus
extern "C++" {
template <typename T> char cuemu_long_probe(T);
short cuemu_long_probe(long *);
short cuemu_long_probe(unsigned long *);
}
#define CUEMU_LONG_MARK(x) (sizeof(cuemu_long_probe(x)) == sizeof(short) ? 1u : 0u)
#else
#define CUEMU_LONG_MARK(x) \
    (__extension__ _Generic((x), long * : 1u, unsigned long * : 1u, default : 0u))
#endif
#define CUEMU_MARKED_ARGUMENTS 16
#define CUEMU_FOUR_MARKS(a, b, c, d)                                          \
    (CUEMU_LONG_MARK(a) | CUEMU_LONG_MARK(b) << 1 | CUEMU_LONG_MARK(c) << 2 | \
     CUEMU_LONG_MARK(d) << 3)
#define CUEMU_LONG_MARKS(text, format, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...) \
    (CUEMU_FOUR_MARKS(a, b, c, d) | CUEMU_FOUR_MARKS(e, f, g, h) << 4 |                     \
     CUEMU_FOUR_MARKS(i, j, k, l) << 8 | CUEMU_FOUR_MARKS(m, n, o, p) << 12)
#define sscanf_s(...)                                                                     \
    cuemu_sscanf_s(                                                                       \
        CUEMU_LONG_MARKS(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), \
        __VA_ARGS__)

#if defined(__cplusplus) && __cplusplus >= 201103L
/* The overloads that take the size from an array. */
#define CUEMU_SIZED_OVERLOAD(name, character)                               \
    template <size_t size, typename... Rest>                                \
    int name(character(&target)[size], const character *text, Rest... rest) \
    {                                                                       \
        return name(static_cast<character *>(target), size, text, rest...); \
    }
extern "C++" {
CUEMU_SIZED_OVERLOAD(strcpy_s, char)
CUEMU_SIZED_OVERLOAD(wcscpy_s, wchar_t)
CUEMU_SIZED_OVERLOAD(strncpy_s, char)
CUEMU_SIZED_OVERLOAD(wcsncpy_s, wchar_t)
CUEMU_SIZED_OVERLOAD(strcat_s, char)
CUEMU_SIZED_OVERLOAD(wcscat_s, wchar_t)
CUEMU_SIZED_OVERLOAD(sprintf_s, char)
CUEMU_SIZED_OVERLOAD(swprintf_s, wchar_t)
CUEMU_SIZED_OVERLOAD(vsprintf_s, char)
CUEMU_SIZED_OVERLOAD(vswprintf_s, wchar_t)
}
#endif

#endif
