#include "win32/geometry.h"

#include "win32/screen.h"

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

RECT window_client_area(const struct window *window)
{
    const RECT *bounds = &window->bounds;
    const int frame = frame_width(window->style);
    const int left = bounds->left + frame;
    const int top = bounds->top + frame + bars_height(window->style, window->has_menu);

    return bounds_from_place(left, top, bounds->right - frame - left, bounds->bottom - frame - top);
}

static RECT rectangle_shift(RECT rectangle, int x, int y)
{
    return (RECT){rectangle.left + x, rectangle.top + y, rectangle.right + x, rectangle.bottom + y};
}

/* Sixteen bits a window, over as many windows as there can be, cannot overflow. */
RECT window_to_screen(const struct window *window, RECT rectangle)
{
    while ((window = window_parent(window))) {
        const RECT client = window_client_area(window);

        rectangle = rectangle_shift(rectangle, client.left, client.top);
    }
    return rectangle;
}

static BOOL rectangle_store(const char *call, RECT *target, RECT value)
{
    if (!target)
        return win32_fail(call, ERROR_INVALID_PARAMETER, "the rectangle is NULL");
    *target = value;
    return TRUE;
}

BOOL GetClientRect(HWND handle, RECT *rectangle)
{
    LOCK_THIS_BLOCK();
    const struct window *window = window_require(__func__, handle);

    if (!window)
        return FALSE;

    const RECT client = window_client_area(window);
    return rectangle_store(__func__, rectangle, rectangle_shift(client, -client.left, -client.top));
}

BOOL GetWindowRect(HWND handle, RECT *rectangle)
{
    LOCK_THIS_BLOCK();
    const struct window *window = window_require(__func__, handle);

    return window && rectangle_store(__func__, rectangle, window_to_screen(window, window->bounds));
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
