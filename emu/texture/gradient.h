/* From gradients to a level of detail. */
#pragma once

#include "texture/strip.h"

/* The ellipse that a lane's gradients span. */
struct spread {
    float level;      /* before the sampler's bias and limits */
    float ratio;      /* the length in samples: 1 without anisotropy */
    float spacing[2]; /* between samples, in normalised coordinates */
};

struct spread spread_from_gradients(const struct plan *plan, unsigned lane);
