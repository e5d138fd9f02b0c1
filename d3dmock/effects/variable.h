/* Effect variables. Resources are kept; numbers are only accepted, since no shader reads them. */
#pragma once

#include "effects/effect.h"

struct variable {
    struct com_object object;
    struct effect *effect;
    const struct symbol *symbol; /* NULL in the invalid one */
    struct com_object **views;   /* of a resource variable, one for each element */
    unsigned view_count;         /* since the symbol is freed first */
};

/* A part of `effect`. A NULL `symbol` gives the invalid one. */
struct variable *variable_create(struct effect *effect, const struct symbol *symbol);
