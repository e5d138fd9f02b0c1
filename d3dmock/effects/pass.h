/* A pass binds its shaders, and the resources that those shaders name. */
#pragma once

#include "effects/effect.h"

struct pass_stage {
    bool is_set;
    struct com_object *shader;
    struct com_object *const *sources[RESOURCE_SLOT_COUNT]; /* into variables' views, by slot */
};

struct pass {
    struct com_object object;
    struct effect *effect;
    const struct outline_pass *outline; /* NULL in the invalid one */
    struct pass_stage stages[EFFECT_STAGE_COUNT];
};

/* A part of `effect`, which has its variables by now. A NULL `outline` gives the invalid one. */
HRESULT pass_create(struct effect *effect, const struct outline_pass *outline,
                    struct pass **created);
