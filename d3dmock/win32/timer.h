/* Timers. All of this needs the lock. */
#pragma once

#include "win32/filter.h"

/* Makes the WM_TIMER of a timer that is due. With `removes`, that timer starts its next period. */
bool timer_take(const struct filter *filter, bool removes, MSG *message);
/* In milliseconds; INFINITE if the filter passes no timer. */
DWORD timer_time_to_next(const struct filter *filter);
/* A posted WM_TIMER could carry any address, so this gives only a living timer's procedure. */
TIMERPROC timer_procedure(const MSG *message);
void timers_forget_window(HWND handle);
