#include "win32/screen.h"

const struct screen_size screen_sizes[SCREEN_SIZE_COUNT] = {
    {640, 480},   {800, 600},  {1024, 768},  {1280, 720},
    {1280, 1024}, {1600, 900}, {1680, 1050}, {SCREEN_WIDTH, SCREEN_HEIGHT}};
