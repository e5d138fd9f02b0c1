#include "win32/window_class.h"

#include "win32/wide.h"

#include <stdio.h>
#include <strings.h>
#include <utlist.h>

enum { FIRST_ATOM = 0xc000, LAST_ATOM = 0xffff };

/* Tests often borrow this built-in class when any window will do. */
static struct window_class static_class = {"Static", FIRST_ATOM, DefWindowProcA, false, 0, NULL};
static struct window_class *classes = &static_class;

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

static struct window_class *class_find(const void *name, bool is_wide)
{
    const struct narrow_text wanted = name_text(name, is_wide);
    struct window_class *class;

    LL_FOREACH (classes, class) {
        if (class->atom == (uintptr_t)name || strcasecmp(class->name, wanted.text) == 0)
            break;
    }
    return class;
}

struct window_class *window_class_require(const char *call, DWORD error, const void *name,
                                          bool is_wide)
{
    struct window_class *class = class_find(name, is_wide);

    if (!class)
        win32_fail(call, error, "no window class is named \"%.256s\"",
                   name_text(name, is_wide).text);
    return class;
}

static ATOM atom_find_free(void)
{
    for (uintptr_t atom = FIRST_ATOM; atom <= LAST_ATOM; atom++) {
        const struct window_class *class;

        LL_SEARCH_SCALAR(classes, class, atom, atom);
        if (!class)
            return (ATOM)atom;
    }
    return 0;
}

static BOOL class_check(const void *name, bool is_wide, WNDPROC procedure)
{
    static const char call[] = "RegisterClass";
    const struct narrow_text narrow = name_text(name, is_wide);

    if (name_is_atom(name) || !procedure)
        return win32_fail(call, ERROR_INVALID_PARAMETER, "a class needs a name and a procedure");
    if (strlen(narrow.text) >= CLASS_NAME_SIZE)
        return win32_fail(call, ERROR_INVALID_PARAMETER, "a class name has at most %d bytes",
                          CLASS_NAME_SIZE - 1);
    if (class_find(name, is_wide))
        return win32_fail(call, ERROR_CLASS_ALREADY_EXISTS, "the class \"%.256s\" already exists",
                          narrow.text);
    return TRUE;
}

static ATOM class_register(const void *name, bool is_wide, WNDPROC procedure)
{
    LOCK_THIS_BLOCK();
    const ATOM atom = atom_find_free();
    struct window_class *class;

    if (!class_check(name, is_wide, procedure))
        return 0;
    class = atom ? malloc(sizeof *class) : NULL;
    if (!class)
        return (ATOM)win32_fail_no_memory("RegisterClass");
    *class = (struct window_class){.atom = atom, .procedure = procedure, .is_wide = is_wide};
    snprintf(class->name, sizeof class->name, "%.256s", name_text(name, is_wide).text);
    LL_PREPEND(classes, class);
    return atom;
}

static BOOL class_unregister(const void *name, bool is_wide)
{
    static const char call[] = "UnregisterClass";
    LOCK_THIS_BLOCK();
    struct window_class *class =
        window_class_require(call, ERROR_CLASS_DOES_NOT_EXIST, name, is_wide);

    if (!class)
        return FALSE;
    if (class == &static_class)
        return win32_fail(call, ERROR_CLASS_DOES_NOT_EXIST, "\"Static\" belongs to the system");
    if (class->window_count)
        return win32_fail(call, ERROR_CLASS_HAS_WINDOWS, "the class \"%s\" still has %u window(s)",
                          class->name, class->window_count);
    LL_DELETE(classes, class);
    free(class);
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
    return class_register(description->lpszClassName, false, description->lpfnWndProc);
}

ATOM RegisterClassW(const WNDCLASSW *description)
{
    if (!description)
        return description_refuse();
    return class_register(description->lpszClassName, true, description->lpfnWndProc);
}

ATOM RegisterClassExA(const WNDCLASSEXA *description)
{
    if (!description || description->cbSize != sizeof *description)
        return description_refuse();
    return class_register(description->lpszClassName, false, description->lpfnWndProc);
}

ATOM RegisterClassExW(const WNDCLASSEXW *description)
{
    if (!description || description->cbSize != sizeof *description)
        return description_refuse();
    return class_register(description->lpszClassName, true, description->lpfnWndProc);
}

BOOL UnregisterClassA(LPCSTR name, HINSTANCE instance UNUSED)
{
    return class_unregister(name, false);
}

BOOL UnregisterClassW(LPCWSTR name, HINSTANCE instance UNUSED)
{
    return class_unregister(name, true);
}
