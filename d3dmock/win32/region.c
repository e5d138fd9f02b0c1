#include "win32/region.h"

#include <sys/param.h>

static bool rectangle_is_empty(RECT rectangle)
{
    return rectangle.left >= rectangle.right || rectangle.top >= rectangle.bottom;
}

RECT rectangle_overlap(RECT a, RECT b)
{
    return (RECT){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                  MIN(a.bottom, b.bottom)};
}

RECT screen_region_bounds(const struct screen_region *region)
{
    RECT bounds = region->count ? region->pieces[0] : (RECT){0};

    for (const RECT *piece = region->pieces; piece < region->pieces + region->count; piece++)
        bounds = (RECT){MIN(bounds.left, piece->left), MIN(bounds.top, piece->top),
                        MAX(bounds.right, piece->right), MAX(bounds.bottom, piece->bottom)};
    return bounds;
}

static void piece_append(struct screen_region *region, RECT piece)
{
    if (rectangle_is_empty(piece))
        return;
    if (region->count == MOST_REGION_PIECES) {
        region->pieces[0] = screen_region_bounds(region);
        region->count = 1;
    }
    region->pieces[region->count++] = piece;
}

void screen_region_remove(struct screen_region *region, RECT removed)
{
    const struct screen_region old = *region;

    region->count = 0;
    for (const RECT *piece = old.pieces; piece < old.pieces + old.count; piece++) {
        const RECT hole = rectangle_overlap(*piece, removed);

        if (rectangle_is_empty(hole)) {
            piece_append(region, *piece);
            continue;
        }
        piece_append(region, (RECT){piece->left, piece->top, piece->right, hole.top});
        piece_append(region, (RECT){piece->left, hole.top, hole.left, hole.bottom});
        piece_append(region, (RECT){hole.right, hole.top, piece->right, hole.bottom});
        piece_append(region, (RECT){piece->left, hole.bottom, piece->right, piece->bottom});
    }
}

void screen_region_add(struct screen_region *region, RECT added)
{
    screen_region_remove(region, added);
    piece_append(region, added);
}
