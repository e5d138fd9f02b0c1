/* Creating a window, and introducing it to its procedure. */
#include "win32/geometry.h"
#include "win32/placement.h"
#include "win32/sending.h"
#include "win32/wide.h"
#include "win32/window_class.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

static const char call[] = "CreateWindow";

/* Such a window always has a title bar, has a default size, and learns its size when shown. */
static bool style_is_overlapped(LONG style)
{
    return !((DWORD)style & (WS_POPUP | WS_CHILD));
}

static bool request_complete(CREATESTRUCTA *request)
{
    if (request->hwndParent && !window_require(call, request->hwndParent))
        return false;
    if (!request->hwndParent && ((DWORD)request->style & (WS_CHILD | WS_POPUP)) == WS_CHILD)
        return win32_fail(call, ERROR_TLW_WITH_WSCHILD, "a window with WS_CHILD needs a parent");
    if (request->x == CW_USEDEFAULT)
        request->x = request->y = 0;
    if (request->cx == CW_USEDEFAULT) {
        request->cx = style_is_overlapped(request->style) ? DEFAULT_WIDTH : 0;
        request->cy = style_is_overlapped(request->style) ? DEFAULT_HEIGHT : 0;
    }
    return true;
}

static HWND window_from_request(const struct window_class *class, const CREATESTRUCTA *request)
{
    const DWORD style = (DWORD)request->style;
    struct window *window = window_add(call, class->extra_size);

    if (!window)
        return NULL;
    window->class_atom = class->atom;
    window->procedure = class->procedure;
    window->parent = request->hwndParent;
    window->style = (style & ~WS_VISIBLE) | (style_is_overlapped(request->style) ? WS_CAPTION : 0);
    window->has_menu = request->hMenu && !(style & WS_CHILD);
    window->bounds = bounds_from_place(request->x, request->y, request->cx, request->cy);
    return window_handle(window);
}

/* The two kinds of CREATESTRUCT differ only in what their strings point at. */
static bool window_announce(HWND handle, const struct window_class *class, CREATESTRUCTA request,
                            bool is_wide)
{
    const struct window *window = window_find(handle);
    wchar_t wide_title[PATH_MAX], wide_class[CLASS_NAME_SIZE];
    struct narrow_text narrow_title;

    if (class->is_wide && !is_wide) {
        wide_fill(wide_title, ARRAY_SIZE(wide_title), request.lpszName);
        wide_fill(wide_class, ARRAY_SIZE(wide_class), class->name);
        request.lpszName = (const char *)wide_title;
        request.lpszClass = (const char *)wide_class;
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
    LOCK_THIS_BLOCK();
    const struct window_class *class =
        window_class_require(call, ERROR_CANNOT_FIND_WND_CLASS, request.lpszClass, is_wide);
    HWND handle = class && request_complete(&request) ? window_from_request(class, &request) : NULL;

    if (!handle)
        return NULL;
    if (!window_announce(handle, class, request, is_wide)) {
        if (window_find(handle))
            DestroyWindow(handle);
        win32_fail(call, GetLastError(), "the window procedure refused WM_NCCREATE or WM_CREATE");
        return NULL;
    }
    if (!style_is_overlapped(request.style))
        window_tell_first_place(handle);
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
