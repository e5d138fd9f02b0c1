/* Where windows are, and how much of them is frame. */
#pragma once

#include "win32/window_table.h"

/* Keeps the place and size within 16 bits, as Windows does. */
RECT bounds_from_place(int x, int y, int width, int height);

/* In the coordinates of the window's bounds. */
RECT window_client_area(const struct window *window);
/* From those coordinates to the screen's. */
RECT window_to_screen(const struct window *window, RECT rectangle);
