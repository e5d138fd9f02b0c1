/* The windows that exist. All of this needs the lock. */
#pragma once

#include "base/registry.h"
#include "win32/region.h"

struct window {
    struct handle handle;
    ATOM class_atom;
    WNDPROC procedure; /* the desktop has none */
    HWND parent;       /* or, without WS_CHILD, the owner */
    DWORD thread, style;
    RECT bounds;                    /* a child's are within its parent's client area */
    struct screen_region unpainted; /* of the client area */
    uint64_t presents;
    bool has_menu, knows_its_place, is_closing, is_dying;
    struct window *prev, *next;
    LONG_PTR user_data;
    size_t extra_size;
    BYTE extra[];
};

static inline bool window_needs_paint(const struct window *window)
{
    return window->unpainted.count > 0 && (window->style & WS_VISIBLE);
}

/* A zeroed window of the calling thread, or NULL when `call` has been failed. */
struct window *window_add(const char *call, size_t extra_size);
void window_remove(struct window *window);

/* Oldest first; follow `next`. The desktop is not among them. */
struct window *windows_all(void);
HWND window_handle(const struct window *window);
struct window *window_find(HWND handle);
/* Fails `call` if there is no such window. */
struct window *window_require(const char *call, HWND handle);
/* NULL unless `window` is a child. */
struct window *window_parent(const struct window *window);
/* The thread that gets the window's messages: for NULL the calling one. 0 when `call` has failed.
 */
DWORD window_receiver(const char *call, HWND handle);
