/* The one table of texel formats, with their Direct3D 9 and DXGI numbers. */
#pragma once

#include "base/util.h"

enum format_type {
    FORMAT_UNORM,
    FORMAT_SRGB,
    FORMAT_SNORM,
    FORMAT_UINT,
    FORMAT_SINT,
    FORMAT_FLOAT,
    FORMAT_DEPTH,
    FORMAT_DEPTH_FLOAT,
    /* From here on, bytes can be copied but have no values. */
    FORMAT_TYPELESS,
    FORMAT_COMPRESSED,
    FORMAT_VIDEO,
    FORMAT_PLANAR, /* rows of luma, then half as many rows of chroma */
    FORMAT_OPAQUE,
};

/* Which CUDA calls accept a texture of the format. */
enum format_interop { INTEROP_REFUSED, INTEROP_LEGACY_ONLY, INTEROP_LISTED };

struct format_channel {
    char name; /* one of RGBALDSX */
    uint8_t shift, bits;
};

struct format {
    const char *name;
    bool is_dxgi;
    uint32_t code;
    uint32_t family; /* DXGI: the code of its typeless form, or its own */
    enum format_type type;
    enum format_interop interop;
    uint32_t block_bytes, block_width, block_height;
    uint32_t channel_count;
    struct format_channel channels[4];
};

/* NULL for UNKNOWN and for codes that are no texel format. */
const struct format *format_from_d3d9(uint32_t code);
const struct format *format_from_dxgi(uint32_t code);
/* The DXGI format of 1, 2 or 4 equal UINT, SINT or FLOAT channels, or NULL. */
const struct format *format_from_channels(enum format_type type, uint32_t bits, uint32_t count);
/* All formats in turn. NULL starts and ends. */
const struct format *format_next(const struct format *previous);

static inline bool format_has_values(const struct format *format)
{
    return format->type < FORMAT_TYPELESS;
}

static inline bool format_is_depth(const struct format *format)
{
    return format->type == FORMAT_DEPTH || format->type == FORMAT_DEPTH_FLOAT;
}

/* Whether equal bytes mean equal texels. */
bool format_same_texels(const struct format *a, const struct format *b);
