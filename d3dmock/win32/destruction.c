/* Destroying a window, with its children and the windows that it owns. */
#include "win32/queue.h"
#include "win32/sending.h"

static struct window *window_find_child(HWND parent)
{
    struct window *window = windows_all();

    while (window && (window->parent != parent || window->is_dying))
        window = window->next;
    return window;
}

static void window_destroy(struct window *window)
{
    struct window *child;

    if (window->is_dying)
        return;
    window->is_dying = true; /* from here on, nothing else frees it */
    window_send(window, WM_DESTROY, 0, 0);
    while ((child = window_find_child(window_handle(window))))
        window_destroy(child);
    window_send(window, WM_NCDESTROY, 0, 0);
    queue_forget_window(window_handle(window));
    window_remove(window);
}

BOOL DestroyWindow(HWND handle)
{
    LOCK_THIS_BLOCK();
    struct window *window = window_require(__func__, handle);

    if (!window)
        return FALSE;
    if (window->thread != GetCurrentThreadId())
        return win32_fail(__func__, ERROR_ACCESS_DENIED, "another thread created the window");
    window_destroy(window);
    return TRUE;
}
