/* How cuemu-replay says that it has failed. */
#pragma once

#include "base/util.h"

enum { EXIT_NO_ANSWER = 2, EXIT_CRASHED = 3 };

/* Prints "cuemu-replay: message". */
void complain(const char *format, ...) PRINTF_LIKE(1);
