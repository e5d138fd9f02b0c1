/* Calls that share a set of result codes: the runtime, the driver, or COM. */
#pragma once

#include "base/util.h"

struct call_family {
    const char *(*code_name)(int32_t code); /* NULL for an unknown code */
    bool (*code_from_name)(const char *name, int32_t *code);
    /* The calls that use gate_inject, from index 0; NULL past the last. COM: "IFoo::Method". */
    const char *(*fallible_call)(size_t index);
    int32_t usual_failure; /* what is injected when no code is named */
    struct call_family *next;
};
