#pragma once

#include "harness.h"

/* Prints the first few values that miss the result's bound. */
bool result_matches(const struct result *result, const char *name, const uint8_t *expected);
