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
#define _snprintf snprintf
#define _vsnprintf vsnprintf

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
int sscanf_s(const char *text, const char *format, ...);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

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
