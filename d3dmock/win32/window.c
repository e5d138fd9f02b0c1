#include "win32/window.h"

#include "base/options.h"
#include "win32/geometry.h"

#include <utlist.h>

bool window_client_size(HWND handle, UINT *width, UINT *height)
{
    const struct window *window = window_find(handle);

    if (!window)
        return false;

    const RECT client = window_client_area(window);
    *width = (UINT)(client.right - client.left);
    *height = (UINT)(client.bottom - client.top);
    return true;
}

bool window_client_on_screen(HWND handle, RECT *area)
{
    const struct window *window = window_find(handle);

    if (window)
        *area = window_to_screen(window, window_client_area(window));
    return window != NULL;
}

static void window_count_present(struct window *window)
{
    const uint64_t limit = options.close_after_presents;

    if (limit && ++window->presents >= limit && !window->is_closing)
        window->is_closing = PostMessageA(window_handle(window), WM_CLOSE, 0, 0);
}

void window_note_present(HWND handle)
{
    struct window *window = window_find(handle);

    while (window && (window->style & WS_CHILD))
        window = window_parent(window);
    if (window && window_handle(window) != GetDesktopWindow()) {
        window_count_present(window);
        return;
    }
    DL_FOREACH (windows_all(), window) {
        if (!(window->style & WS_CHILD))
            window_count_present(window);
    }
}
