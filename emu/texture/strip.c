#include "texture/strip.h"

/* In a file of its own, where no compiler can turn a copy of it back into memset. */
const uint32_t texture_zero_row[STRIP_LANES];
