/* What a swap chain needs of a window. */
#pragma once

#include <stdbool.h>
#include <windows.h>

enum { SCREEN_WIDTH = 1920, SCREEN_HEIGHT = 1080 };

/* False, with the outputs untouched, if `handle` is not a window. */
bool window_client_size(HWND handle, UINT *width, UINT *height);

/* Counts a Present towards the option close_after_presents. `handle` may be NULL or stale. */
void window_note_present(HWND handle);
