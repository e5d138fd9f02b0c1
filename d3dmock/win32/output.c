/* Text for a person, which goes to stderr. */
#include "win32/call.h"
#include "win32/wide.h"

/* The first button; but never one that retries, which could go on for ever. */
static int answer_from_type(UINT type)
{
    switch (type & MB_TYPEMASK) {
    case MB_ABORTRETRYIGNORE:
        return IDABORT;
    case MB_YESNOCANCEL:
    case MB_YESNO:
        return IDYES;
    case MB_RETRYCANCEL:
    case MB_CANCELTRYCONTINUE:
        return IDCANCEL;
    default:
        return IDOK;
    }
}

int MessageBoxA(HWND owner UNUSED, LPCSTR text, LPCSTR caption, UINT type)
{
    fprintf(stderr, "MessageBox: %s: %s\n", caption ? caption : "Error", text ? text : "");
    return answer_from_type(type);
}

int MessageBoxW(HWND owner UNUSED, LPCWSTR text, LPCWSTR caption, UINT type)
{
    flockfile(stderr);
    fputs("MessageBox: ", stderr);
    wide_print(stderr, caption ? caption : L"Error");
    fputs(": ", stderr);
    wide_print(stderr, text);
    fputc('\n', stderr);
    funlockfile(stderr);
    return answer_from_type(type);
}

void OutputDebugStringA(LPCSTR text)
{
    if (text)
        fputs(text, stderr);
}

void OutputDebugStringW(LPCWSTR text)
{
    wide_print(stderr, text);
}
