/* Calls a COM method from C. */
#pragma once

#include <criterion/criterion.h>
#include <cuemu/cuemu.h>

#define COM(type, object, method, ...) \
    ((type *)(object))->lpVtbl->method((type *)(object), ##__VA_ARGS__)
#define MUST(result) cr_assert(SUCCEEDED(result), "%s", cuemu_last_reason())
