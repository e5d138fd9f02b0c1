/* Moving, resizing and showing a window, and telling its procedure. */
#pragma once

#include <windows.h>

/* Sends WM_SIZE and WM_MOVE, unless they were sent before. It needs the lock. */
void window_tell_first_place(HWND handle);
