/* Direct3D 9's rectangles and boxes, checked against a subresource. */
#pragma once

#include "d3d9/result.h"
#include "resource/transfer.h"

/* NULL is the whole subresource. Each fails on a region that is empty or not inside it. */
HRESULT box9_from_rect(struct subresource_ref ref, const RECT *rect, struct box *box);
HRESULT box9_from_box(struct subresource_ref ref, const D3DBOX *region, struct box *box);

/* Grows a box to whole blocks of the format, within the subresource. */
struct box box9_to_blocks(struct subresource_ref ref, struct box box);

static inline bool box9_is_empty(const struct box *box)
{
    return box->left >= box->right || box->top >= box->bottom;
}

static inline bool box9_same_size(const struct box *a, const struct box *b)
{
    return a->right - a->left == b->right - b->left && a->bottom - a->top == b->bottom - b->top &&
           a->back - a->front == b->back - b->front;
}

bool box9_holds(const struct box *outer, const struct box *inner);

/* The part of a flat box inside these edges, which may be empty. */
struct box box9_clip(struct box box, int64_t left, int64_t top, int64_t right, int64_t bottom);
