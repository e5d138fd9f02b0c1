#include "com/catalog.h"

/* The linker defines these around the sections that COM_LISTED fills. */
#define SECTION_BOUND __attribute__((weak, visibility("hidden")))
extern SECTION_BOUND const struct com_class *__start_com_class_list[], *__stop_com_class_list[];
extern SECTION_BOUND const struct com_function *__start_com_function_list[],
    *__stop_com_function_list[];

enum support method_support(const struct com_method *method, const void *slots)
{
    const char *table = slots;
    void (*function)(void);

    if (!method->has_slot)
        return SUPPORT_IMPLEMENTED;
    memcpy(&function, table + method->slot, sizeof function);
    if (function)
        return SUPPORT_IMPLEMENTED;
    return method->inert && table[method->inert] ? SUPPORT_INERT : SUPPORT_MISSING;
}

static bool section_has(const void *start, const void *stop, size_t index)
{
    return index < ((uintptr_t)stop - (uintptr_t)start) / sizeof(void *);
}

const struct com_class *catalog_class(size_t index)
{
    if (!section_has(__start_com_class_list, __stop_com_class_list, index))
        return NULL;
    return __start_com_class_list[index];
}

static const struct com_function *catalog_function(size_t index)
{
    if (!section_has(__start_com_function_list, __stop_com_function_list, index))
        return NULL;
    return __start_com_function_list[index];
}

struct cursor {
    size_t function, class, face, method;
};

static const char *cursor_next_fallible(struct cursor *at)
{
    const struct com_function *function;
    const struct com_class *class;

    while ((function = catalog_function(at->function))) {
        at->function++;
        if (function->is_fallible)
            return function->name;
    }
    for (; (class = catalog_class(at->class)); at->class ++, at->face = 0) {
        for (; at->face < class_face_count(class); at->face++, at->method = 0) {
            const struct com_binding *face = &class->faces[at->face];

            while (at->method < face->type->method_count) {
                const struct com_method *method = &face->type->methods[at->method++];

                if (method->is_fallible && method_support(method, face->slots) != SUPPORT_MISSING)
                    return method->name;
            }
        }
    }
    return NULL;
}

const char *catalog_fallible_call(size_t index)
{
    /* Callers count upwards, so going on from the last answer keeps a search linear. */
    static struct cursor cursor;
    static size_t next_index;
    const char *name = NULL;

    if (index < next_index) {
        cursor = (struct cursor){0};
        next_index = 0;
    }
    for (; next_index <= index; next_index++)
        name = cursor_next_fallible(&cursor);
    return name;
}
