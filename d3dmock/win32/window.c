/* Creating and destroying windows. */
#include "win32/window.h"

#include "base/options.h"
#include "win32/geometry.h"
#include "win32/queue.h"
#include "win32/wide.h"

#include <utlist.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

static struct window *windows;
static struct window desktop = {
    .handle.key = 0x10010,
    .style = WS_POPUP | WS_VISIBLE,
    .bounds = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT},
};

struct window *windows_all(void)
{
    return windows;
}

HWND window_handle(const struct window *window)
{
    return HANDLE_POINTER(window->handle.key);
}

struct window *window_find(HWND handle)
{
    struct handle *found = registry_find(HANDLE_KEY(handle), HANDLE_WINDOW);

    if (handle == window_handle(&desktop))
        return &desktop;
    return found ? CONTAINER_OF(found, struct window, handle) : NULL;
}

struct window *window_require(const char *call, HWND handle)
{
    struct window *window = window_find(handle);

    if (!window)
        win32_fail(call, ERROR_INVALID_WINDOW_HANDLE, "%p is not a window", (void *)handle);
    return window;
}

LRESULT window_send(const struct window *window, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (window == &desktop)
        return 0;

    const WNDPROC procedure = window->class->procedure;
    HWND handle = window_handle(window);
    const unsigned depth = lock_suspend();
    const LRESULT result = procedure(handle, message, wparam, lparam);

    lock_resume(depth);
    return result;
}

static struct window *window_find_child(HWND parent)
{
    struct window *window = windows;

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
    window->class->window_count--;
    registry_remove(&window->handle);
    DL_DELETE(windows, window);
    free(window);
}

static struct window *window_add(struct window_class *class, const CREATESTRUCTA *request)
{
    const DWORD style = (DWORD)request->style;
    struct window *window = calloc(1, sizeof *window);

    if (!window || registry_add(&window->handle, HANDLE_WINDOW, registry_new_key()) != STATUS_OK) {
        free(window);
        win32_fail_no_memory("CreateWindow");
        return NULL;
    }
    window->class = class;
    window->parent = request->hwndParent;
    window->thread = GetCurrentThreadId();
    /* A window that is neither a pop-up nor a child always has a title bar. */
    window->style = (style & ~WS_VISIBLE) | (style & (WS_POPUP | WS_CHILD) ? 0 : WS_CAPTION);
    window->has_menu = request->hMenu && !(style & WS_CHILD);
    window->bounds = bounds_from_place(request->x, request->y, request->cx, request->cy);
    class->window_count++;
    DL_APPEND(windows, window);
    return window;
}

/* The two kinds of CREATESTRUCT differ only in what their strings point at. */
static bool window_announce(HWND handle, CREATESTRUCTA request, bool is_wide)
{
    const struct window *window = window_find(handle);
    const struct window_class *class = window->class;
    struct wide_text wide_title, wide_class;
    struct narrow_text narrow_title;

    if (class->is_wide && !is_wide) {
        wide_title = wide_from_narrow(request.lpszName);
        wide_class = wide_from_narrow(class->name);
        request.lpszName = (const char *)wide_title.text;
        request.lpszClass = (const char *)wide_class.text;
    } else if (!class->is_wide && is_wide) {
        narrow_title = narrow_from_wide((const void *)request.lpszName);
        request.lpszName = narrow_title.text;
        request.lpszClass = class->name;
    }
    return window_send(window, WM_NCCREATE, 0, (LPARAM)&request) &&
           (window = window_find(handle)) &&
           window_send(window, WM_CREATE, 0, (LPARAM)&request) != -1 && window_find(handle);
}

static HWND window_create(CREATESTRUCTA request, bool is_wide)
{
    static const char call[] = "CreateWindow";
    LOCK_THIS_BLOCK();
    struct window_class *class =
        window_class_require(call, ERROR_CANNOT_FIND_WND_CLASS, request.lpszClass, is_wide);
    struct window *window;

    if (!class || (request.hwndParent && !window_require(call, request.hwndParent)))
        return NULL;
    if (request.x == CW_USEDEFAULT)
        request.x = request.y = 0;
    if (request.cx == CW_USEDEFAULT) {
        request.cx = DEFAULT_WIDTH;
        request.cy = DEFAULT_HEIGHT;
    }
    window = window_add(class, &request);
    if (!window)
        return NULL;

    HWND handle = window_handle(window);
    if (!window_announce(handle, request, is_wide)) {
        if ((window = window_find(handle)))
            window_destroy(window);
        win32_fail(call, GetLastError(), "the window procedure refused WM_NCCREATE or WM_CREATE");
        return NULL;
    }
    if ((DWORD)request.style & WS_VISIBLE)
        ShowWindow(handle, SW_SHOW);
    return handle;
}

HWND CreateWindowExA(DWORD extended_style, LPCSTR class_name, LPCSTR title, DWORD style, int x,
                     int y, int width, int height, HWND parent, HMENU menu, HINSTANCE instance,
                     LPVOID parameter)
{
    return window_create((CREATESTRUCTA){parameter, instance, menu, parent, height, width, y, x,
                                         (LONG)style, title, class_name, extended_style},
                         false);
}

HWND CreateWindowExW(DWORD extended_style, LPCWSTR class_name, LPCWSTR title, DWORD style, int x,
                     int y, int width, int height, HWND parent, HMENU menu, HINSTANCE instance,
                     LPVOID parameter)
{
    return window_create((CREATESTRUCTA){parameter, instance, menu, parent, height, width, y, x,
                                         (LONG)style, (LPCSTR)title, (LPCSTR)class_name,
                                         extended_style},
                         true);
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

BOOL IsWindow(HWND handle)
{
    LOCK_THIS_BLOCK();

    return window_find(handle) != NULL;
}

HWND GetDesktopWindow(void)
{
    return window_handle(&desktop);
}

static LONG_PTR *window_find_long(const char *call, HWND handle, int index)
{
    struct window *window = window_require(call, handle);

    if (window && index != GWLP_USERDATA)
        win32_fail(call, ERROR_INVALID_INDEX, "only GWLP_USERDATA is kept, not index %d", index);
    return window && index == GWLP_USERDATA ? &window->user_data : NULL;
}

LONG_PTR GetWindowLongPtrA(HWND handle, int index)
{
    LOCK_THIS_BLOCK();
    const LONG_PTR *stored = window_find_long("GetWindowLongPtr", handle, index);

    return stored ? *stored : 0;
}

LONG_PTR SetWindowLongPtrA(HWND handle, int index, LONG_PTR value)
{
    LOCK_THIS_BLOCK();
    LONG_PTR *stored = window_find_long("SetWindowLongPtr", handle, index);
    const LONG_PTR previous = stored ? *stored : 0;

    if (stored)
        *stored = value;
    return previous;
}

SAME_WHEN_WIDE(GetWindowLongPtr);
SAME_WHEN_WIDE(SetWindowLongPtr);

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
        window = window_find(window->parent);
    if (window && window != &desktop) {
        window_count_present(window);
        return;
    }
    DL_FOREACH (windows, window) {
        if (!(window->style & WS_CHILD))
            window_count_present(window);
    }
}
