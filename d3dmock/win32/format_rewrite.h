/* Turns a printf format as Windows reads it into one for the C library. */
#pragma once

#include <stdbool.h>

/* The result has the width of `format`, and the caller frees it. NULL when out of memory. */
void *format_rewrite(const void *format, bool is_wide);
