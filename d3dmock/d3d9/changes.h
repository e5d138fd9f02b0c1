/* What a texture remembers of writes to its top level: dirty regions, and stale generated mips. */
#pragma once

#include "d3d9/resources.h"

/* A 2D, cube or volume texture. */
struct texture9 {
    struct resource9 resource;
    DWORD lod;
    D3DTEXTUREFILTERTYPE mip_filter;
    bool has_stale_mips;
    struct box dirty[CUBE_FACES]; /* what UpdateTexture has yet to copy, for each face */
};

/* As Direct3D shows it, which is without generated levels. */
UINT texture9_level_count(const struct texture9 *texture);

/* Notes a write to a texture, or to a level of one. Other resources are ignored. NULL is all. */
void texture9_note_write(struct resource9 *written, uint32_t index, const struct box *box);
/* Remakes the generated levels, if it has any. */
enum status texture9_generate_mips(struct texture9 *texture);
