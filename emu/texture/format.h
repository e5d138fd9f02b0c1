/* Conversions between the formats of channels. */
#pragma once

#include "texture/strip.h"

/* The linear value of each sRGB code, in units of 2^-14. */
extern const uint16_t texture_srgb_table[256];

/* `to_whole` does the rounding: truncf or nearbyintf. */
uint32_t texture_half_from_float(float value, float (*to_whole)(float));
/* Writes the sampler's border colour as a texel of the image. */
void texture_encode_border(const struct texture *texture, uint8_t *texel);

STEP bool image_reads_normalized(const struct texture_image *image,
                                 const struct texture_sampler *sampler)
{
    return sampler->normalized_read && image->kind != TEXTURE_CHANNEL_FLOAT &&
           image->channel_bytes < 4;
}

/* The last of two or four channels is alpha. */
STEP bool channel_is_srgb(const struct texture_image *image, const struct texture_sampler *sampler,
                          unsigned channel)
{
    return sampler->srgb && sampler->normalized_read &&
           channel < (image->channel_count == 4 ? 3U : 1U) &&
           image->kind == TEXTURE_CHANNEL_UNSIGNED && image->channel_bytes == 1;
}

STEP uint32_t float_bits_from_srgb(uint32_t code)
{
    return bits_from_f32((float)texture_srgb_table[code] * 0x1p-14F);
}

STEP uint32_t float_bits_from_half(uint32_t half)
{
    uint32_t size = half & 0x7fff;
    uint32_t normal = (size << 13) + (size < 0x7c00 ? 0x38000000 : 0x70000000);
    uint32_t denormal = bits_from_f32((float)(int32_t)size * 0x1p-24F);

    return (half & 0x8000) << 16 | (size < 0x400 ? denormal : normal);
}
