/* libdevice's functions (__nv_sinf, __nv_pow, ...), supplied by the host's maths library. */
#pragma once

#include "ptx/code/scalar.h"

struct libm_function {
    const char *name;
    /* The result, then each argument: f float, d double, i int, l long long. */
    const char *signature;
    void (*address)(void);
};

extern const struct libm_function libm_functions[];

/* The index of a function, named as in PTX, or -1. */
int libm_find(const char *name);

scalar_function scalar_libm; /* the mode is that index */
