/* The names of HRESULT codes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* NULL for a code with no name here. */
const char *result_name(int32_t result);
bool result_from_name(const char *name, int32_t *result);
