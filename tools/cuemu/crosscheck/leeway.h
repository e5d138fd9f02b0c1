/* The differences that two correct implementations may have. */
#pragma once

#include "base/util.h"

/* These two give why a difference is allowed, or NULL. */
const char *output_leeway(const char *call, const char *subject, const char *expected,
                          const char *actual);
const char *maths_leeway(const uint8_t *expected, const uint8_t *actual, size_t size);
bool ptx_is_approximate(const char *text);
