/* What a screen would show. Only whether a window wants painting is kept. */
#include "win32/sending.h"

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
