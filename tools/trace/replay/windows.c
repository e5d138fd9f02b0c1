/* Windows for swap chains. They have no frame, so their size is that of the client area. */
#include "replay/built_in.h"
#include "replay/state.h"

static const char class_name[] = "cuemu trace";

HWND window_create(unsigned width, unsigned height)
{
    __typeof__(&RegisterClassA) add_class = BACKEND_FUNCTION(TRACE_WINDOWS, RegisterClassA);
    __typeof__(&CreateWindowExA) create = BACKEND_FUNCTION(TRACE_WINDOWS, CreateWindowExA);
    const WNDCLASSA class = {.lpfnWndProc = BACKEND_FUNCTION(TRACE_WINDOWS, DefWindowProcA),
                             .lpszClassName = class_name};

    if (!add_class || !create || !class.lpfnWndProc)
        return NULL;
    add_class(&class);
    return create(0, class_name, class_name, WS_POPUP, 0, 0, (int)width, (int)height, NULL, NULL,
                  NULL, NULL);
}

static void window_place(HWND window, int x, int y, int width, int height, UINT kept)
{
    __typeof__(&SetWindowPos) place = BACKEND_FUNCTION(TRACE_WINDOWS, SetWindowPos);

    if (place)
        place(window, NULL, x, y, width, height, kept | SWP_NOZORDER | SWP_NOACTIVATE);
}

void window_resize(HWND window, unsigned width, unsigned height)
{
    window_place(window, 0, 0, (int)width, (int)height, SWP_NOMOVE);
}

void window_move(HWND window, int x, int y)
{
    window_place(window, x, y, 0, 0, SWP_NOSIZE);
}

void window_destroy(HWND window)
{
    __typeof__(&DestroyWindow) destroy = BACKEND_FUNCTION(TRACE_WINDOWS, DestroyWindow);

    if (destroy)
        destroy(window);
}
