/* The part of a resource that a view shows: one form for all four kinds of description. */
#pragma once

#include "d3d1x/resource.h"

enum view_kind { VIEW_SHADER, VIEW_TARGET, VIEW_DEPTH, VIEW_UNORDERED };

struct view_range {
    DXGI_FORMAT format;
    D3D_SRV_DIMENSION shape;
    UINT first_level, levels;
    UINT first, count; /* layers; slices of a 3D target; elements of a buffer */
    UINT flags;
};

/* Every description is a row of 32-bit words. Only Direct3D 11's depth view has flags there. */
struct view_layout {
    enum view_kind kind;
    bool has_flags;
};

/* Reads and checks a description. With none, the view shows what it can of the whole resource. */
enum status view_range_read(struct view_layout layout, const void *desc,
                            const struct resource1x *resource, struct view_range *range);
void view_range_write(struct view_layout layout, struct view_range range, void *desc);

/* The bytes in one element of a buffer's view. */
UINT view_element_size(const struct view_range *range, const struct resource1x *buffer);
