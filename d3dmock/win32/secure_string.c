/* Copying, joining and converting strings within a stated size. */
#include "win32/constraint.h"

#include <strsafe.h>

/* One string's worth of work, for characters of either width. */
struct transfer {
    const char *call;
    size_t width;
    bool appends;
};

static size_t string_length(const void *text, size_t width, size_t most)
{
    return width == 1 ? strnlen(text, most) : wcsnlen(text, most);
}

static errno_t string_transfer(struct transfer how, void *target, size_t size, const void *source,
                               size_t count)
{
    if (!target || size == 0)
        return constraint_violate(how.call, EINVAL);

    const size_t kept = how.appends ? string_length(target, how.width, size) : 0;
    if ((!source && count) || kept == size) {
        memset(target, 0, how.width);
        return constraint_violate(how.call, EINVAL);
    }

    const size_t room = size - kept - 1;
    const size_t wanted = count ? string_length(source, how.width, min_u64(count, room + 1)) : 0;
    if (wanted > room && count != _TRUNCATE) {
        memset(target, 0, how.width);
        return constraint_violate(how.call, ERANGE);
    }

    const size_t length = min_u64(wanted, room);
    char *end = (char *)target + kept * how.width;
    if (length)
        memmove(end, source, length * how.width);
    memset(end + length * how.width, 0, how.width);
    return wanted > room ? STRUNCATE : 0;
}

#define COPYING(target) ((struct transfer){__func__, sizeof *(target), false})
#define APPENDING(target) ((struct transfer){__func__, sizeof *(target), true})
#define WHOLE (_TRUNCATE - 1)

errno_t strcpy_s(char *target, size_t size, const char *source)
{
    return string_transfer(COPYING(target), target, size, source, WHOLE);
}

errno_t wcscpy_s(wchar_t *target, size_t size, const wchar_t *source)
{
    return string_transfer(COPYING(target), target, size, source, WHOLE);
}

errno_t strncpy_s(char *target, size_t size, const char *source, size_t count)
{
    return string_transfer(COPYING(target), target, size, source, count);
}

errno_t wcsncpy_s(wchar_t *target, size_t size, const wchar_t *source, size_t count)
{
    return string_transfer(COPYING(target), target, size, source, count);
}

errno_t strcat_s(char *target, size_t size, const char *source)
{
    return string_transfer(APPENDING(target), target, size, source, WHOLE);
}

errno_t wcscat_s(wchar_t *target, size_t size, const wchar_t *source)
{
    return string_transfer(APPENDING(target), target, size, source, WHOLE);
}

static HRESULT string_transfer_cut(struct transfer how, void *target, size_t size,
                                   const void *source)
{
    if (!target || !source || size == 0 || size > INT32_MAX ||
        (how.appends && string_length(target, how.width, size) == size))
        return STRSAFE_E_INVALID_PARAMETER;
    return string_transfer(how, target, size, source, _TRUNCATE) ? STRSAFE_E_INSUFFICIENT_BUFFER
                                                                 : S_OK;
}

HRESULT StringCchCopyA(LPSTR target, size_t size, LPCSTR source)
{
    return string_transfer_cut(COPYING(target), target, size, source);
}

HRESULT StringCchCopyW(LPWSTR target, size_t size, LPCWSTR source)
{
    return string_transfer_cut(COPYING(target), target, size, source);
}

HRESULT StringCchCatA(LPSTR target, size_t size, LPCSTR source)
{
    return string_transfer_cut(APPENDING(target), target, size, source);
}

HRESULT StringCchCatW(LPWSTR target, size_t size, LPCWSTR source)
{
    return string_transfer_cut(APPENDING(target), target, size, source);
}

/* With no target it only measures. `*converted` counts the closing NUL too. */
static errno_t string_convert(struct transfer how, size_t *converted, void *target, size_t size,
                              const void *source, size_t count)
{
    const bool narrows = how.width == 1;
    size_t ignored;

    converted = converted ? converted : &ignored;
    *converted = 0;
    if (!source || !target != !size)
        return constraint_violate(how.call, EINVAL);

    const size_t length = narrows ? wcstombs(NULL, source, 0) : mbstowcs(NULL, source, 0);
    if (length == (size_t)-1) {
        if (target)
            memset(target, 0, how.width);
        return errno = EILSEQ;
    }
    if (!target) {
        *converted = length + 1;
        return 0;
    }
    if (count != _TRUNCATE && min_u64(length, count) >= size) {
        memset(target, 0, how.width);
        return constraint_violate(how.call, ERANGE);
    }

    const size_t most = min_u64(count, size - 1);
    const size_t written =
        narrows ? wcstombs(target, source, most) : mbstowcs(target, source, most);
    memset((char *)target + written * how.width, 0, how.width);
    *converted = written + 1;
    return count == _TRUNCATE && written < length ? STRUNCATE : 0;
}

errno_t wcstombs_s(size_t *converted, char *target, size_t size, const wchar_t *source,
                   size_t count)
{
    return string_convert(COPYING(target), converted, target, size, source, count);
}

errno_t mbstowcs_s(size_t *converted, wchar_t *target, size_t size, const char *source,
                   size_t count)
{
    return string_convert(COPYING(target), converted, target, size, source, count);
}

errno_t memcpy_s(void *target, size_t size, const void *source, size_t count)
{
    if (count == 0)
        return 0;
    if (!target)
        return constraint_violate(__func__, EINVAL);
    if (!source || count > size) {
        memset(target, 0, size);
        return constraint_violate(__func__, source ? ERANGE : EINVAL);
    }
    memcpy(target, source, count);
    return 0;
}

errno_t fopen_s(FILE **file, const char *path, const char *mode)
{
    if (!file || !path || !mode)
        return constraint_violate(__func__, EINVAL);
    *file = fopen(path, mode);
    return *file ? 0 : errno;
}
