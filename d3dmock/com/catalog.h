/* Every class and exported function of the mock, as the linker gathered them. */
#pragma once

#include "com/call.h"

enum support { SUPPORT_IMPLEMENTED, SUPPORT_INERT, SUPPORT_MISSING };

enum support method_support(const struct com_method *method, const void *slots);
size_t class_face_count(const struct com_class *class);

/* Each gives NULL past its last. */
const struct com_class *catalog_class(size_t index);
const struct com_function *catalog_function(size_t index);
const char *catalog_fallible_call(size_t index);
