/* A technique is a list of passes. */
#pragma once

#include "effects/effect.h"

struct technique {
    struct com_object object;
    struct effect *effect;
    const struct outline_technique *outline; /* NULL in the invalid one */
};

/* A part of `effect`. A NULL `outline` gives the invalid one. */
struct technique *technique_create(struct effect *effect, const struct outline_technique *outline);
