/* The simulated screen, which Win32, Direct3D 9 and DXGI all describe. */
#pragma once

#include <windows.h>

enum { SCREEN_WIDTH = 1920, SCREEN_HEIGHT = 1080, SCREEN_REFRESH_RATE = 60, SCREEN_SIZE_COUNT = 8 };

struct screen_size {
    UINT width, height;
};

/* The full-screen modes, smallest first. */
extern const struct screen_size screen_sizes[SCREEN_SIZE_COUNT];
