#include "win32/geometry.h"

#include "win32/window.h"

/* Programs size their windows with SM_CYMENU for the title bar, so the two must be equal. */
enum { BAR_HEIGHT = 20, SIZING_FRAME = 4, FIXED_FRAME = 3, THIN_FRAME = 1 };

static int clamp(int value, int least)
{
    if (value < least)
        return least;
    return value > INT16_MAX ? INT16_MAX : value;
}

RECT bounds_from_place(int x, int y, int width, int height)
{
    x = clamp(x, INT16_MIN);
    y = clamp(y, INT16_MIN);
    return (RECT){x, y, x + clamp(width, 0), y + clamp(height, 0)};
}

static int frame_width(DWORD style)
{
    if (style & WS_THICKFRAME)
        return SIZING_FRAME;
    if (style & WS_DLGFRAME)
        return FIXED_FRAME;
    return style & WS_BORDER ? THIN_FRAME : 0;
}

static int bars_height(DWORD style, bool has_menu)
{
    return ((style & WS_CAPTION) == WS_CAPTION ? BAR_HEIGHT : 0) + (has_menu ? BAR_HEIGHT : 0);
}

static RECT client_rectangle(const struct window *window)
{
    const RECT *bounds = &window->bounds;
    const int frames = 2 * frame_width(window->style);

    return bounds_from_place(0, 0, bounds->right - bounds->left - frames,
                             bounds->bottom - bounds->top - frames -
                                 bars_height(window->style, window->has_menu));
}

static void window_send_size(const struct window *window)
{
    const RECT client = client_rectangle(window);

    window_send(window, WM_SIZE, SIZE_RESTORED, MAKELPARAM(client.right, client.bottom));
}

static BOOL rectangle_store(const char *call, RECT *target, RECT value)
{
    if (!target)
        return win32_fail(call, ERROR_INVALID_PARAMETER, "the rectangle is NULL");
    *target = value;
    return TRUE;
}

bool window_client_size(HWND handle, UINT *width, UINT *height)
{
    const struct window *window = window_find(handle);

    if (!window)
        return false;
    *width = (UINT)client_rectangle(window).right;
    *height = (UINT)client_rectangle(window).bottom;
    return true;
}

BOOL GetClientRect(HWND handle, RECT *rectangle)
{
    LOCK_THIS_BLOCK();
    const struct window *window = window_require(__func__, handle);

    return window && rectangle_store(__func__, rectangle, client_rectangle(window));
}

BOOL GetWindowRect(HWND handle, RECT *rectangle)
{
    LOCK_THIS_BLOCK();
    const struct window *window = window_require(__func__, handle);

    return window && rectangle_store(__func__, rectangle, window->bounds);
}

BOOL SetRect(RECT *rectangle, int left, int top, int right, int bottom)
{
    return rectangle_store(__func__, rectangle, (RECT){left, top, right, bottom});
}

BOOL AdjustWindowRect(RECT *rectangle, DWORD style, BOOL has_menu)
{
    const int64_t frame = frame_width(style);
    const RECT client = rectangle ? *rectangle : (RECT){0};

    return rectangle_store(__func__, rectangle,
                           (RECT){(LONG)(client.left - frame),
                                  (LONG)(client.top - frame - bars_height(style, has_menu)),
                                  (LONG)(client.right + frame), (LONG)(client.bottom + frame)});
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
    const bool moves = !(flags & SWP_NOMOVE);
    const bool resizes = !(flags & SWP_NOSIZE) && (width != old_width || height != old_height);

    window->bounds = bounds_from_place(moves ? x : old.left, moves ? y : old.top,
                                       resizes ? width : old_width, resizes ? height : old_height);
    if (resizes) {
        window->needs_paint = true;
        window_send_size(window);
    }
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
        window->needs_paint = true;
        lock_notify();
        if (!window->was_shown) {
            window->was_shown = true;
            window_send_size(window);
        }
    }
    return was_visible;
}

int GetSystemMetrics(int index)
{
    static const short metrics[] = {
        [SM_CXSCREEN] = SCREEN_WIDTH,
        [SM_CYSCREEN] = SCREEN_HEIGHT,
        [SM_CYCAPTION] = BAR_HEIGHT,
        [SM_CYMENU] = BAR_HEIGHT,
        [SM_CXBORDER] = THIN_FRAME,
        [SM_CYBORDER] = THIN_FRAME,
        [SM_CXFIXEDFRAME] = FIXED_FRAME,
        [SM_CYFIXEDFRAME] = FIXED_FRAME,
        [SM_CXSIZEFRAME] = SIZING_FRAME,
        [SM_CYSIZEFRAME] = SIZING_FRAME,
        [SM_CMONITORS] = 1,
    };

    return index >= 0 && (size_t)index < ARRAY_SIZE(metrics) ? metrics[index] : 0;
}
