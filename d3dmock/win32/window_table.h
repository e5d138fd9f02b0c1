/* The windows that exist. All of this needs the lock. */
#pragma once

#include "base/registry.h"
#include "win32/window_class.h"

struct window {
    struct handle handle;
    struct window_class *class;
    HWND parent;
    DWORD thread, style;
    RECT bounds;
    LONG_PTR user_data;
    uint64_t presents;
    bool has_menu, needs_paint, was_shown, is_closing, is_dying;
    struct window *prev, *next;
};

/* Oldest first; follow `next`. The desktop is not among them. */
struct window *windows_all(void);
HWND window_handle(const struct window *window);
struct window *window_find(HWND handle);
/* Fails `call` if there is no such window. */
struct window *window_require(const char *call, HWND handle);

/* Runs the window's procedure without the lock, so `window` may be gone afterwards. */
LRESULT window_send(const struct window *window, UINT message, WPARAM wparam, LPARAM lparam);
