#include "d3d9/region.h"

bool box9_holds(const struct box *outer, const struct box *inner)
{
    return outer->left <= inner->left && outer->top <= inner->top && outer->front <= inner->front &&
           outer->right >= inner->right && outer->bottom >= inner->bottom &&
           outer->back >= inner->back;
}

static bool box_is_within(const struct box *box, const struct box *whole)
{
    return !box9_is_empty(box) && box->front < box->back && box9_holds(whole, box);
}

HRESULT box9_from_rect(struct subresource_ref ref, const RECT *rect, struct box *box)
{
    const struct box whole = box_whole(ref.resource, ref.index);

    *box = whole;
    if (!rect)
        return D3D_OK;
    *box = (struct box){(uint32_t)rect->left,  (uint32_t)rect->top,    0,
                        (uint32_t)rect->right, (uint32_t)rect->bottom, 1};
    if (box_is_within(box, &whole))
        return D3D_OK;
    return INVALID_CALL("the rectangle from (%d, %d) to (%d, %d) is empty or leaves the %ux%u "
                        "surface",
                        rect->left, rect->top, rect->right, rect->bottom, whole.right,
                        whole.bottom);
}

HRESULT box9_from_box(struct subresource_ref ref, const D3DBOX *region, struct box *box)
{
    const struct box whole = box_whole(ref.resource, ref.index);

    *box = whole;
    if (!region)
        return D3D_OK;
    *box = (struct box){region->Left,  region->Top,    region->Front,
                        region->Right, region->Bottom, region->Back};
    if (box_is_within(box, &whole))
        return D3D_OK;
    return INVALID_CALL("the box from (%u, %u, %u) to (%u, %u, %u) is empty or leaves the %ux%ux%u "
                        "volume",
                        box->left, box->top, box->front, box->right, box->bottom, box->back,
                        whole.right, whole.bottom, whole.back);
}

struct box box9_to_blocks(struct subresource_ref ref, struct box box)
{
    const struct format *format = ref.resource->desc.format;
    const struct box whole = box_whole(ref.resource, ref.index);

    box.left -= box.left % format->block_width;
    box.top -= box.top % format->block_height;
    box.right = (uint32_t)min_u64(round_up(box.right, format->block_width), whole.right);
    box.bottom = (uint32_t)min_u64(round_up(box.bottom, format->block_height), whole.bottom);
    box.back = (uint32_t)min_u64(box.back, whole.back);
    return box;
}

static uint32_t edge_clamp(int64_t edge, uint32_t least, uint32_t most)
{
    return edge < least ? least : (uint32_t)min_u64((uint64_t)edge, most);
}

struct box box9_clip(struct box box, int64_t left, int64_t top, int64_t right, int64_t bottom)
{
    if (box9_is_empty(&box))
        return box;
    return (struct box){
        edge_clamp(left, box.left, box.right),  edge_clamp(top, box.top, box.bottom),    box.front,
        edge_clamp(right, box.left, box.right), edge_clamp(bottom, box.top, box.bottom), box.back};
}
