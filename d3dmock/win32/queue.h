/* Each thread's queue: posting to it, and taking from it. */
#pragma once

#include <windows.h>

/* Drops the messages and timers of a window that is being destroyed. */
void queue_forget_window(HWND handle);
