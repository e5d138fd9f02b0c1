#include "win32/window_class.h"

#include "win32/wide.h"
#include "win32/window_table.h"

#include <stdio.h>
#include <strings.h>

enum { FIRST_ATOM = 0xc000, LAST_ATOM = 0xffff, MOST_CLASSES = 1024, MOST_EXTRA_BYTES = 4096 };

/* Tests often borrow this built-in class when any window will do. */
static const struct window_class static_class = {
    .name = "Static", .atom = FIRST_ATOM + MOST_CLASSES, .procedure = DefWindowProcA};
/* The program's own, each at its atom less FIRST_ATOM. */
static struct window_class *classes[MOST_CLASSES];

static bool name_is_atom(const void *name)
{
    return (uintptr_t)name <= LAST_ATOM;
}

static struct narrow_text name_text(const void *name, bool is_wide)
{
    struct narrow_text narrow;

    if (name_is_atom(name))
        snprintf(narrow.text, sizeof narrow.text, "#%u", (unsigned)(uintptr_t)name);
    else if (is_wide)
        narrow = narrow_from_wide(name);
    else
        snprintf(narrow.text, sizeof narrow.text, "%s", (const char *)name);
    return narrow;
}

static const struct window_class *class_find(const void *name, bool is_wide)
{
    const struct narrow_text wanted = name_text(name, is_wide);

    for (size_t i = 0; i <= MOST_CLASSES; i++) {
        const struct window_class *class = i < MOST_CLASSES ? classes[i] : &static_class;

        if (class && (class->atom == (uintptr_t)name || strcasecmp(class->name, wanted.text) == 0))
            return class;
    }
    return NULL;
}

const struct window_class *window_class_require(const char *call, DWORD error, const void *name,
                                                bool is_wide)
{
    const struct window_class *class = class_find(name, is_wide);

    if (!class)
        win32_fail(call, error, "no window class is named \"%.256s\"",
                   name_text(name, is_wide).text);
    return class;
}

static BOOL class_check(const void *name, bool is_wide, WNDPROC procedure, int extra_size)
{
    static const char call[] = "RegisterClass";
    const struct narrow_text narrow = name_text(name, is_wide);

    if (name_is_atom(name) || !procedure)
        return win32_fail(call, ERROR_INVALID_PARAMETER, "a class needs a name and a procedure");
    if (strlen(narrow.text) >= CLASS_NAME_SIZE)
        return win32_fail(call, ERROR_INVALID_PARAMETER, "a class name has at most %d bytes",
                          CLASS_NAME_SIZE - 1);
    if (extra_size < 0 || extra_size > MOST_EXTRA_BYTES)
        return win32_fail(call, ERROR_INVALID_PARAMETER, "cbWndExtra is %d, outside 0 to %d",
                          extra_size, MOST_EXTRA_BYTES);
    if (class_find(name, is_wide))
        return win32_fail(call, ERROR_CLASS_ALREADY_EXISTS, "the class \"%.256s\" already exists",
                          narrow.text);
    return TRUE;
}

static ATOM class_register(const void *name, bool is_wide, WNDPROC procedure, int extra_size)
{
    LOCK_THIS_BLOCK();
    size_t place = 0;

    if (!class_check(name, is_wide, procedure, extra_size))
        return 0;
    while (place < MOST_CLASSES && classes[place])
        place++;
    if (place == MOST_CLASSES)
        return (ATOM)win32_fail("RegisterClass", ERROR_NOT_ENOUGH_MEMORY,
                                "%d classes are already registered", MOST_CLASSES);

    struct window_class *class = malloc(sizeof *class);
    if (!class)
        return (ATOM)win32_fail_no_memory("RegisterClass");
    *class = (struct window_class){.atom = (ATOM)(FIRST_ATOM + place),
                                   .procedure = procedure,
                                   .is_wide = is_wide,
                                   .extra_size = (size_t)extra_size};
    snprintf(class->name, sizeof class->name, "%.256s", name_text(name, is_wide).text);
    classes[place] = class;
    return class->atom;
}

static unsigned class_count_windows(const struct window_class *class)
{
    unsigned count = 0;

    for (const struct window *window = windows_all(); window; window = window->next)
        count += window->class_atom == class->atom;
    return count;
}

static BOOL class_unregister(const void *name, bool is_wide)
{
    static const char call[] = "UnregisterClass";
    LOCK_THIS_BLOCK();
    const struct window_class *class =
        window_class_require(call, ERROR_CLASS_DOES_NOT_EXIST, name, is_wide);

    if (!class)
        return FALSE;
    if (class == &static_class)
        return win32_fail(call, ERROR_CLASS_DOES_NOT_EXIST, "\"Static\" belongs to the system");

    const unsigned window_count = class_count_windows(class);
    if (window_count)
        return win32_fail(call, ERROR_CLASS_HAS_WINDOWS, "the class \"%s\" still has %u window(s)",
                          class->name, window_count);

    struct window_class **place = &classes[class->atom - FIRST_ATOM];
    free(*place);
    *place = NULL;
    return TRUE;
}

static ATOM description_refuse(void)
{
    return (ATOM)win32_fail("RegisterClass", ERROR_INVALID_PARAMETER,
                            "the description is NULL, or its cbSize is not its size");
}

ATOM RegisterClassA(const WNDCLASSA *description)
{
    if (!description)
        return description_refuse();
    return class_register(description->lpszClassName, false, description->lpfnWndProc,
                          description->cbWndExtra);
}

ATOM RegisterClassW(const WNDCLASSW *description)
{
    if (!description)
        return description_refuse();
    return class_register(description->lpszClassName, true, description->lpfnWndProc,
                          description->cbWndExtra);
}

ATOM RegisterClassExA(const WNDCLASSEXA *description)
{
    if (!description || description->cbSize != sizeof *description)
        return description_refuse();
    return class_register(description->lpszClassName, false, description->lpfnWndProc,
                          description->cbWndExtra);
}

ATOM RegisterClassExW(const WNDCLASSEXW *description)
{
    if (!description || description->cbSize != sizeof *description)
        return description_refuse();
    return class_register(description->lpszClassName, true, description->lpfnWndProc,
                          description->cbWndExtra);
}

BOOL UnregisterClassA(LPCSTR name, HINSTANCE instance UNUSED)
{
    return class_unregister(name, false);
}

BOOL UnregisterClassW(LPCWSTR name, HINSTANCE instance UNUSED)
{
    return class_unregister(name, true);
}
