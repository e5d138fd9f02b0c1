/* What a swap chain needs of a window. */
#pragma once

#include "win32/screen.h"

#include <stdbool.h>

/* Both are false, with the outputs untouched, if `handle` is not a window. */
bool window_client_size(HWND handle, UINT *width, UINT *height);
bool window_client_on_screen(HWND handle, RECT *area);

/* Counts a Present towards the option close_after_presents. `handle` may be NULL or stale. */
void window_note_present(HWND handle);
