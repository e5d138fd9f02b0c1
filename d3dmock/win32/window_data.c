/* What a program keeps in a window. */
#include "win32/window_table.h"

/* An index from 0 is an offset in the class's cbWndExtra bytes, so it need not be aligned. */
static void *window_find_long(const char *call, HWND handle, int index)
{
    struct window *window = window_require(call, handle);

    if (!window)
        return NULL;
    if (index == GWLP_USERDATA)
        return &window->user_data;
    if (index >= 0 && range_fits((size_t)index, sizeof(LONG_PTR), window->extra_size))
        return window->extra + index;
    win32_fail(call, ERROR_INVALID_INDEX,
               "index %d is neither GWLP_USERDATA nor within the window's %zu extra bytes", index,
               window->extra_size);
    return NULL;
}

static LONG_PTR long_exchange(const char *call, HWND handle, int index, const LONG_PTR *value)
{
    LOCK_THIS_BLOCK();
    void *stored = window_find_long(call, handle, index);
    LONG_PTR previous = 0;

    if (stored)
        memcpy(&previous, stored, sizeof previous);
    if (stored && value)
        memcpy(stored, value, sizeof *value);
    return previous;
}

LONG_PTR GetWindowLongPtrA(HWND handle, int index)
{
    return long_exchange("GetWindowLongPtr", handle, index, NULL);
}

LONG_PTR SetWindowLongPtrA(HWND handle, int index, LONG_PTR value)
{
    return long_exchange("SetWindowLongPtr", handle, index, &value);
}

SAME_WHEN_WIDE(GetWindowLongPtr);
SAME_WHEN_WIDE(SetWindowLongPtr);

/* No function here reads a title back, so none is kept. */
BOOL SetWindowTextA(HWND handle, LPCSTR title UNUSED)
{
    LOCK_THIS_BLOCK();

    return window_require("SetWindowText", handle) != NULL;
}

BOOL SetWindowTextW(HWND handle, LPCWSTR title UNUSED)
{
    return SetWindowTextA(handle, NULL);
}
