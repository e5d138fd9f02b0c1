/* printf within a stated size, reading formats as Windows does. */
#include "win32/constraint.h"

#include <strsafe.h>

/* Every format here is the caller's own. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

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

/* The caller frees it. No conversion grows by as much as its own length. */
static void *format_rewrite(const void *format, bool is_wide)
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

/* The length, or -1 if the text was cut. It always ends in NUL. */
static int format_print(void *target, size_t size, bool is_wide, const void *format,
                        va_list arguments)
{
    void *native = format_rewrite(format, is_wide);
    int length = -1;

    memset(target, 0, is_wide ? sizeof(wchar_t) : 1);
    if (native && is_wide) {
        length = vswprintf(target, size, native, arguments);
        ((wchar_t *)target)[length < 0 ? size - 1 : (size_t)length] = L'\0';
    } else if (native) {
        length = vsnprintf(target, size, native, arguments);
    }
    free(native);
    return length >= 0 && (size_t)length < size ? length : -1;
}

static int format_print_checked(const char *call, void *target, size_t size, size_t count,
                                bool is_wide, const void *format, va_list arguments)
{
    if (!target || size == 0 || !format) {
        constraint_violate(call, EINVAL);
        return -1;
    }

    const int length =
        format_print(target, count < size ? count + 1 : size, is_wide, format, arguments);
    if (length < 0 && count >= size && count != _TRUNCATE) {
        memset(target, 0, is_wide ? sizeof(wchar_t) : 1);
        constraint_violate(call, ERANGE);
    }
    return length;
}

int _vsnprintf_s(char *target, size_t size, size_t count, const char *format, va_list arguments)
{
    return format_print_checked("_snprintf_s", target, size, count, false, format, arguments);
}

int _vsnwprintf_s(wchar_t *target, size_t size, size_t count, const wchar_t *format,
                  va_list arguments)
{
    return format_print_checked(__func__, target, size, count, true, format, arguments);
}

int vsprintf_s(char *target, size_t size, const char *format, va_list arguments)
{
    return format_print_checked("sprintf_s", target, size, size, false, format, arguments);
}

int vswprintf_s(wchar_t *target, size_t size, const wchar_t *format, va_list arguments)
{
    return format_print_checked("swprintf_s", target, size, size, true, format, arguments);
}

static HRESULT format_print_cut(void *target, size_t size, bool is_wide, const void *format,
                                va_list arguments)
{
    if (!target || size == 0 || size > INT32_MAX || !format)
        return STRSAFE_E_INVALID_PARAMETER;
    return format_print(target, size, is_wide, format, arguments) < 0
               ? STRSAFE_E_INSUFFICIENT_BUFFER
               : S_OK;
}

/* Returns `call`, in which `arguments` stands for those after `format`. */
#define RETURN_WITH_ARGUMENTS(call) \
    va_list arguments;              \
    va_start(arguments, format);    \
    const int result = (call);      \
    va_end(arguments);              \
    return result

int sprintf_s(char *target, size_t size, const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(vsprintf_s(target, size, format, arguments));
}

int swprintf_s(wchar_t *target, size_t size, const wchar_t *format, ...)
{
    RETURN_WITH_ARGUMENTS(vswprintf_s(target, size, format, arguments));
}

int _snprintf_s(char *target, size_t size, size_t count, const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(_vsnprintf_s(target, size, count, format, arguments));
}

HRESULT StringCchPrintfA(LPSTR target, size_t size, LPCSTR format, ...)
{
    RETURN_WITH_ARGUMENTS(format_print_cut(target, size, false, format, arguments));
}

HRESULT StringCchPrintfW(LPWSTR target, size_t size, LPCWSTR format, ...)
{
    RETURN_WITH_ARGUMENTS(format_print_cut(target, size, true, format, arguments));
}
