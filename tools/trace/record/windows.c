#include "record/windows.h"

#include "record/emit.h"
#include "win32/window.h"

#include <utlist.h>

static struct window {
    struct entry *entry;
    bool is_handle;
    UINT width, height;
    POINT corner; /* of the client area */
    struct window *next;
} * windows;

static void window_update_corner(struct window *window)
{
    RECT area;

    if (!window_client_on_screen(HANDLE_POINTER(window->entry->key), &area) ||
        (area.left == window->corner.x && area.top == window->corner.y))
        return;
    window->corner = (POINT){area.left, area.top};
    EMIT(NULL, "window_move", value_from_name(&window->entry->name),
         value_from_number((uint64_t)area.left), value_from_number((uint64_t)area.top));
}

struct entry *window_introduce(uint64_t key, const struct trace_type *type)
{
    struct window seen = {0};

    if (strcmp(type->name, "HWND") != 0 || entry_find(key) ||
        !window_client_size(HANDLE_POINTER(key), &seen.width, &seen.height))
        return NULL;

    seen.entry = entry_create(key, (struct owner){.kind = OWNER_LASTING}, "window", type);

    struct window *window = trace_needed(malloc(sizeof *window));
    *window = seen;
    LL_PREPEND(windows, window);
    EMIT(binding_from_name(&window->entry->name), "window_create", value_from_number(seen.width),
         value_from_number(seen.height));
    window_update_corner(window);
    return window->entry;
}

void handle_follow(struct entry *entry)
{
    if (!registry_find(entry->key, HANDLE_KERNEL_OBJECT))
        return;

    struct window *handle = trace_needed(malloc(sizeof *handle));
    *handle = (struct window){entry, .is_handle = true};
    entry->owner.kind = OWNER_LASTING;
    LL_PREPEND(windows, handle);
}

void windows_update(void)
{
    for (struct window **link = &windows, *window; (window = *link);) {
        struct trace_value *name = value_from_name(&window->entry->name);
        UINT width = 0, height = 0;

        if (window->is_handle
                ? !registry_find(window->entry->key, HANDLE_KERNEL_OBJECT)
                : !window_client_size(HANDLE_POINTER(window->entry->key), &width, &height)) {
            EMIT(NULL, window->is_handle ? "CloseHandle" : "window_destroy", name);
            window->entry->owner.kind = OWNER_HANDLE;
            *link = window->next;
            free(window);
            continue;
        }
        if (width != window->width || height != window->height)
            EMIT(NULL, "window_resize", name, value_from_number(width), value_from_number(height));
        window->width = width;
        window->height = height;
        window_update_corner(window);
        link = &window->next;
    }
}

void windows_forget(void)
{
    for (struct window *next; windows; windows = next) {
        next = windows->next;
        free(windows);
    }
}
