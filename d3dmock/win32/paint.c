/* What a screen would show. Only whether a window wants painting is kept. */
#include "win32/wide.h"
#include "win32/window_table.h"

#include <stdio.h>

static BOOL window_set_needs_paint(const char *call, HWND handle, bool needs_paint)
{
    LOCK_THIS_BLOCK();
    struct window *window = window_require(call, handle);

    if (window) {
        window->needs_paint = needs_paint;
        lock_notify();
    }
    return window != NULL;
}

BOOL InvalidateRect(HWND handle, const RECT *rectangle UNUSED, BOOL erase UNUSED)
{
    return window_set_needs_paint(__func__, handle, true);
}

BOOL ValidateRect(HWND handle, const RECT *rectangle UNUSED)
{
    return window_set_needs_paint(__func__, handle, false);
}

BOOL UpdateWindow(HWND handle)
{
    LOCK_THIS_BLOCK();
    const struct window *window = window_require(__func__, handle);

    if (!window)
        return FALSE;
    if (window->needs_paint && (window->style & WS_VISIBLE))
        window_send(window, WM_PAINT, 0, 0);
    return TRUE;
}

HDC BeginPaint(HWND handle, PAINTSTRUCT *paint)
{
    if (!paint) {
        win32_fail(__func__, ERROR_INVALID_PARAMETER, "the PAINTSTRUCT is NULL");
        return NULL;
    }
    if (!window_set_needs_paint(__func__, handle, false))
        return NULL;
    /* No function here takes a device context, so any value but NULL serves. */
    *paint = (PAINTSTRUCT){.hdc = (HDC)handle};
    GetClientRect(handle, &paint->rcPaint);
    return paint->hdc;
}

BOOL EndPaint(HWND handle UNUSED, const PAINTSTRUCT *paint UNUSED)
{
    return TRUE;
}

BOOL SetWindowTextA(HWND handle, LPCSTR title UNUSED)
{
    LOCK_THIS_BLOCK();

    return window_require("SetWindowText", handle) != NULL;
}

BOOL SetWindowTextW(HWND handle, LPCWSTR title UNUSED)
{
    return SetWindowTextA(handle, NULL);
}

/* Nothing looks inside a cursor or an icon, so its name stands for it. */
HICON LoadIconA(HINSTANCE instance UNUSED, LPCSTR name)
{
    return (HICON)name;
}

HICON LoadIconW(HINSTANCE instance UNUSED, LPCWSTR name)
{
    return (HICON)name;
}

HCURSOR LoadCursorA(HINSTANCE instance, LPCSTR name)
{
    return LoadIconA(instance, name);
}

HCURSOR LoadCursorW(HINSTANCE instance, LPCWSTR name)
{
    return LoadIconW(instance, name);
}

int MessageBoxA(HWND owner UNUSED, LPCSTR text, LPCSTR caption, UINT type UNUSED)
{
    fprintf(stderr, "MessageBox: %s: %s\n", caption ? caption : "Error", text ? text : "");
    return IDOK;
}

int MessageBoxW(HWND owner, LPCWSTR text, LPCWSTR caption, UINT type)
{
    return MessageBoxA(owner, NARROW(text), NARROW(caption), type);
}

void OutputDebugStringA(LPCSTR text)
{
    if (text)
        fputs(text, stderr);
}

void OutputDebugStringW(LPCWSTR text)
{
    OutputDebugStringA(NARROW(text));
}
