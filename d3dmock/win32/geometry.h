/* Where windows are, and how much of them is frame. */
#pragma once

#include "win32/window_table.h"

/* Keeps the place and size within 16 bits, as Windows does. */
RECT bounds_from_place(int x, int y, int width, int height);
