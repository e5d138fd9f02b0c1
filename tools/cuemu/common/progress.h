/* A line on a terminal that says how far long work has come. */
#pragma once

#include "base/util.h"

double seconds_now(void);

/* Whether it is time to show it. The first call starts a wait, so that short work shows nothing. */
bool progress_is_due(void);
/* The cursor goes back to the start, so that a finding is printed over the line. */
void progress_show(const char *format, ...) PRINTF_LIKE(1);
void progress_erase(void);
