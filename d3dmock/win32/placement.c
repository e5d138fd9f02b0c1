#include "win32/placement.h"

#include "win32/geometry.h"
#include "win32/sending.h"

/*
 * These take handles, since any message may destroy the window. None needs an answer, so nobody
 * waits for another thread.
 */
static void window_tell(HWND handle, UINT message, WPARAM wparam, LPARAM lparam)
{
    const struct window *window = window_find(handle);

    if (window && window_is_foreign(window))
        PostMessageA(handle, message, wparam, lparam);
    else if (window)
        window_send(window, message, wparam, lparam);
}

static void window_tell_place(HWND handle, UINT message)
{
    const struct window *window = window_find(handle);

    if (!window)
        return;

    const RECT client = window_client_area(window);
    if (message == WM_MOVE)
        window_tell(handle, WM_MOVE, 0, MAKELPARAM(client.left, client.top));
    else
        window_tell(handle, WM_SIZE, SIZE_RESTORED,
                    MAKELPARAM(client.right - client.left, client.bottom - client.top));
}

void window_tell_first_place(HWND handle)
{
    struct window *window = window_find(handle);

    if (!window || window->knows_its_place)
        return;
    window->knows_its_place = true;
    window_tell_place(handle, WM_SIZE);
    window_tell_place(handle, WM_MOVE);
}

BOOL SetWindowPos(HWND handle, HWND after UNUSED, int x, int y, int width, int height, UINT flags)
{
    LOCK_THIS_BLOCK();
    struct window *window = window_require(__func__, handle);

    if (!window)
        return FALSE;
    if (handle == GetDesktopWindow())
        return win32_fail(__func__, ERROR_ACCESS_DENIED, "the desktop cannot be moved");

    const RECT old = window->bounds;
    const int old_width = old.right - old.left, old_height = old.bottom - old.top;
    const bool moves = !(flags & SWP_NOMOVE) && (x != old.left || y != old.top);
    const bool resizes = !(flags & SWP_NOSIZE) && (width != old_width || height != old_height);

    window->bounds = bounds_from_place(moves ? x : old.left, moves ? y : old.top,
                                       resizes ? width : old_width, resizes ? height : old_height);
    if (resizes)
        InvalidateRect(handle, NULL, FALSE);
    if (moves)
        window_tell_place(handle, WM_MOVE);
    if (resizes)
        window_tell_place(handle, WM_SIZE);
    return TRUE;
}

BOOL ShowWindow(HWND handle, int command)
{
    LOCK_THIS_BLOCK();
    struct window *window = window_require(__func__, handle);

    if (!window)
        return FALSE;

    const bool was_visible = window->style & WS_VISIBLE;
    if (command == SW_HIDE) {
        window->style &= ~WS_VISIBLE;
    } else if (!was_visible) {
        window->style |= WS_VISIBLE;
        InvalidateRect(handle, NULL, FALSE);
        if (!(window->style & WS_CHILD))
            window_tell(handle, WM_ACTIVATE, WA_ACTIVE, 0);
        window_tell_first_place(handle);
    }
    return was_visible;
}
