/* Scales a block of texels and converts its format. */
#pragma once

#include "resource/box.h"

struct canvas {
    const struct format *format;
    struct rows rows;
    size_t extent[3];  /* in stored texels */
    size_t samples[3]; /* stored texels for each pixel */
};

/* Samples at pixel centres. A source pixel is the mean of its samples; a target's all get one. */
enum status canvas_resample(const struct canvas *to, const struct canvas *from, bool linear);
