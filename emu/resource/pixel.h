/* Converts texels to and from numbers, for the formats that have values. */
#pragma once

#include "resource/format.h"

enum { PIXEL_RUN = 256, LARGEST_TEXEL = 16 };

/*
 * Red, green, blue and alpha of up to PIXEL_RUN texels; or depth and stencil in the first two.
 * sRGB is linear here, and integer formats keep their whole numbers.
 */
struct pixels {
    float channels[4][PIXEL_RUN];
};

void pixels_decode(const struct format *format, const uint8_t *texels, size_t count,
                   struct pixels *pixels);
/* Rounds to nearest and saturates. Padding channels become all ones. */
void pixels_encode(const struct format *format, const struct pixels *pixels, size_t count,
                   uint8_t *texels);

void texel_from_color(const struct format *format, const float color[4],
                      uint8_t texel[LARGEST_TEXEL]);
/* Puts the low bits of each value in its channel, unconverted. */
void texel_from_bits(const struct format *format, const uint32_t values[4],
                     uint8_t texel[LARGEST_TEXEL]);
