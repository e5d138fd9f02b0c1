/* Every class and exported function of the mock, as the linker gathered them. */
#pragma once

#include "com/class.h"

/* An exported function, such as Direct3DCreate9. */
struct com_function {
    const char *name;
    bool is_fallible;
};

#define COM_FUNCTION(name) \
    COM_LISTED(static, com_function, name) static const struct com_function name

enum support { SUPPORT_IMPLEMENTED, SUPPORT_INERT, SUPPORT_MISSING };

enum support method_support(const struct com_method *method, const void *slots);

/* Each gives NULL past its last. */
const struct com_class *catalog_class(size_t index);
const char *catalog_fallible_call(size_t index);
