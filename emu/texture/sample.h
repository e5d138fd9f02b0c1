/* The vectorised part of the texture unit, built for each instruction set. */
#pragma once

#include "texture/strip.h"

enum { MAX_QUADS = 4 }; /* two slices of two levels */

struct sampling_code {
    /* Returns the number of quads. Where nothing is blended, only the first corner is set. */
    unsigned (*find_quads)(const struct plan *plan, const struct strip *strip,
                           struct quad quads[MAX_QUADS]);
    void (*read_quads)(const struct plan *plan, const struct quad *quads, unsigned count,
                       uint32_t results[4][STRIP_LANES]);
};

const struct sampling_code *sampling_code_for_this_cpu(void);
