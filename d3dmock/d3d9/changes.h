/* What a texture remembers of writes to its top level: dirty regions, and stale generated mips. */
#pragma once

#include "d3d9/resources.h"

/* Direct3D may copy more than is dirty. Wine keeps this many regions apart, and then takes all. */
enum { MOST_DIRTY_REGIONS = 6 };

/* What UpdateTexture has yet to copy of one face. */
struct dirt9 {
    struct box regions[MOST_DIRTY_REGIONS];
    uint32_t count;
};

/* A 2D, cube or volume texture. */
struct texture9 {
    struct resource9 resource;
    DWORD lod;
    D3DTEXTUREFILTERTYPE mip_filter;
    bool has_stale_mips;
    struct dirt9 dirt[CUBE_FACES];
};

/* As Direct3D shows it, which is without generated levels. */
UINT texture9_level_count(const struct texture9 *texture);

/* Notes a write to a texture, or to a level of one. Other resources are ignored. NULL is all. */
void texture9_note_write(struct resource9 *written, uint32_t index, const struct box *box);
/* Remakes the generated levels, if it has any. */
enum status texture9_generate_mips(struct texture9 *texture);
