/* Marks a place where Wine does not do what Windows does, so that a check is left out there. */
#pragma once

#include <stdbool.h>

#ifdef CUEMU_UNDER_WINE
/* Lists the reason in the run's output, and is true. */
bool wine_differs(const char *reason);
#define WINE_DIFFERS(reason) wine_differs(reason)
#else
#define WINE_DIFFERS(reason) false
#endif
