#include "win32/window_table.h"

#include "win32/screen.h"

#include <utlist.h>

/* Windows gives a process this many user objects. */
enum { MOST_WINDOWS = 10000 };

static struct window *windows;
static size_t window_count;
static struct window desktop = {
    .handle.key = 0x10010,
    .thread = UINT32_MAX, /* none of the program's */
    .style = WS_POPUP | WS_VISIBLE,
    .bounds = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT},
};

struct window *window_add(const char *call, size_t extra_size)
{
    if (window_count == MOST_WINDOWS) {
        win32_fail(call, ERROR_NO_MORE_USER_HANDLES, "%d windows already exist", MOST_WINDOWS);
        return NULL;
    }

    struct window *window = calloc(1, sizeof *window + extra_size);
    if (!window || registry_add(&window->handle, HANDLE_WINDOW, registry_new_key()) != STATUS_OK) {
        free(window);
        win32_fail_no_memory(call);
        return NULL;
    }
    window->thread = GetCurrentThreadId();
    window->extra_size = extra_size;
    DL_APPEND(windows, window);
    window_count++;
    return window;
}

void window_remove(struct window *window)
{
    registry_remove(&window->handle);
    DL_DELETE(windows, window);
    window_count--;
    free(window);
}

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

struct window *window_parent(const struct window *window)
{
    return window->style & WS_CHILD ? window_find(window->parent) : NULL;
}

DWORD window_receiver(const char *call, HWND handle)
{
    if (!handle)
        return GetCurrentThreadId();

    const struct window *window = window_require(call, handle);
    return window ? window->thread : 0;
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
