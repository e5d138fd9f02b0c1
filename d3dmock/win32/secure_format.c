/* printf within a stated size, reading formats as Windows does. */
#include "win32/constraint.h"
#include "win32/format_rewrite.h"

#include <strsafe.h>

/* Every format here is the caller's own. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

enum { CUT = -1, NO_MEMORY = -2 };

/* The length, or one of those. The text always ends in NUL. */
static int format_print(void *target, size_t size, bool is_wide, const void *format,
                        va_list arguments)
{
    void *native = format_rewrite(format, is_wide);
    int length;

    memset(target, 0, is_wide ? sizeof(wchar_t) : 1);
    if (!native)
        return NO_MEMORY;
    if (is_wide) {
        length = vswprintf(target, size, native, arguments);
        ((wchar_t *)target)[length < 0 ? size - 1 : (size_t)length] = L'\0';
    } else {
        length = vsnprintf(target, size, native, arguments);
    }
    free(native);
    return length >= 0 && (size_t)length < size ? length : CUT;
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
    if (length == CUT && count >= size && count != _TRUNCATE) {
        memset(target, 0, is_wide ? sizeof(wchar_t) : 1);
        constraint_violate(call, ERANGE);
    }
    return length < 0 ? -1 : length;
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

/* Unlike vsnprintf, it leaves out a NUL that does not fit, and gives -1 when it cuts. */
int _vsnprintf(char *target, size_t size, const char *format, va_list arguments)
{
    if (!format || (!target && size > 0)) {
        constraint_violate("_snprintf", EINVAL);
        return -1;
    }

    char *native = format_rewrite(format, false), *text;
    const int length = native ? vasprintf(&text, native, arguments) : -1;
    free(native);
    if (length < 0)
        return -1;
    if (target)
        memcpy(target, text, min_u64((size_t)length + 1, size));
    free(text);
    return target && (size_t)length > size ? -1 : length;
}

static HRESULT format_print_cut(void *target, size_t size, bool is_wide, const void *format,
                                va_list arguments)
{
    if (!target || size == 0 || size > INT32_MAX || !format)
        return STRSAFE_E_INVALID_PARAMETER;

    const int length = format_print(target, size, is_wide, format, arguments);
    if (length == NO_MEMORY)
        return E_OUTOFMEMORY;
    return length == CUT ? STRSAFE_E_INSUFFICIENT_BUFFER : S_OK;
}

/* Returns `call`, in which `arguments` stands for those after `format`. */
#define RETURN_WITH_ARGUMENTS(call) \
    va_list arguments;              \
    va_start(arguments, format);    \
    const int result = (call);      \
    va_end(arguments);              \
    return result

int _snprintf(char *target, size_t size, const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(_vsnprintf(target, size, format, arguments));
}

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
