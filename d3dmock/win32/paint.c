/* What a screen would show. Only where a window wants painting is kept. */
#include "win32/sending.h"

#include <sys/param.h>

/* NULL is the whole client area, and corners may come in either order. */
static RECT client_part(HWND handle, const RECT *part)
{
    RECT client;

    GetClientRect(handle, &client);
    if (!part)
        return client;
    return rectangle_overlap(client,
                             (RECT){MIN(part->left, part->right), MIN(part->top, part->bottom),
                                    MAX(part->left, part->right), MAX(part->top, part->bottom)});
}

BOOL InvalidateRect(HWND handle, const RECT *rectangle, BOOL erase UNUSED)
{
    LOCK_THIS_BLOCK();
    struct window *window = window_require(__func__, handle);

    if (!window)
        return FALSE;
    /* The window may have shrunk since. */
    if (!rectangle)
        window->unpainted.count = 0;
    screen_region_add(&window->unpainted, client_part(handle, rectangle));
    lock_notify();
    return TRUE;
}

BOOL ValidateRect(HWND handle, const RECT *rectangle)
{
    LOCK_THIS_BLOCK();
    struct window *window = window_require(__func__, handle);

    if (window)
        screen_region_remove(&window->unpainted, client_part(handle, rectangle));
    return window != NULL;
}

BOOL UpdateWindow(HWND handle)
{
    LOCK_THIS_BLOCK();
    const struct window *window = window_require(__func__, handle);

    if (!window)
        return FALSE;
    if (window_needs_paint(window))
        window_send(window, WM_PAINT, 0, 0);
    return TRUE;
}

HDC BeginPaint(HWND handle, PAINTSTRUCT *paint)
{
    if (!paint) {
        win32_fail(__func__, ERROR_INVALID_PARAMETER, "the PAINTSTRUCT is NULL");
        return NULL;
    }

    LOCK_THIS_BLOCK();
    struct window *window = window_require(__func__, handle);
    if (!window)
        return NULL;
    /* No function here takes a device context, so any value but NULL serves. */
    *paint = (PAINTSTRUCT){.hdc = (HDC)handle, .rcPaint = screen_region_bounds(&window->unpainted)};
    window->unpainted.count = 0;
    return paint->hdc;
}

BOOL EndPaint(HWND handle UNUSED, const PAINTSTRUCT *paint UNUSED)
{
    return TRUE;
}
