/* Each thread's messages and timers. */
#pragma once

#include <windows.h>

/* Drops the messages and timers of a window that is being destroyed. */
void queue_forget_window(HWND handle);
