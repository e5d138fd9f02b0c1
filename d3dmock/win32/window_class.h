/* Registered window classes. */
#pragma once

#include "win32/call.h"

enum { CLASS_NAME_SIZE = 257 };

struct window_class {
    char name[CLASS_NAME_SIZE];
    ATOM atom;
    WNDPROC procedure;
    bool is_wide;
    size_t extra_size; /* of each window */
};

/* `name` is a narrow string, a wide one or an atom. Fails `call` with `error` if there is none. */
const struct window_class *window_class_require(const char *call, DWORD error, const void *name,
                                                bool is_wide);
