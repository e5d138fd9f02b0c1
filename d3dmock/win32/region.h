/* An area made of rectangles. */
#pragma once

#include "win32/call.h"

enum { MOST_REGION_PIECES = 64 };

/* Starts zeroed. One that would need more pieces grows to its bounds. */
struct screen_region {
    unsigned count;
    RECT pieces[MOST_REGION_PIECES];
};

void screen_region_add(struct screen_region *region, RECT added);
void screen_region_remove(struct screen_region *region, RECT removed);
/* All zeros if it is empty. */
RECT screen_region_bounds(const struct screen_region *region);

/* Where they do not meet, this has no width or no height. */
RECT rectangle_overlap(RECT a, RECT b);
